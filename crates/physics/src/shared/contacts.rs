use greenroom_entities::Entity;
use serde::{Deserialize, Serialize};

/// A contact, as far as its list needs to know it.
pub(crate) trait Pair: Copy {
    /// What an entity may touch.
    type Other: Ord;

    fn pair(&self) -> (Entity, Self::Other);

    /// The same contact as the other side has it, if that is an entity.
    fn reversed(&self) -> Option<Self>;

    fn with_is_new(self, is_new: bool) -> Self;
}

/// Both lists are in the order of their pairs.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "C: Deserialize<'de>"))]
pub(crate) struct Contacts<C> {
    touching: Vec<C>,
    ended: Vec<C>,
    // These two only keep their room from one step to the next.
    #[serde(skip)]
    found: Vec<C>,
    #[serde(skip)]
    numbered: Vec<(C, usize)>,
}

impl<C: Pair> Contacts<C> {
    pub(crate) fn touching(&self) -> &[C] {
        &self.touching
    }

    /// Those that are one entity's.
    pub(crate) fn of(&self, entity: Entity) -> &[C] {
        let from = &self.touching[self.touching.partition_point(|it| it.pair().0 < entity)..];
        &from[..from.partition_point(|it| it.pair().0 == entity)]
    }

    pub(crate) fn ended(&self) -> &[C] {
        &self.ended
    }

    /// Takes the contacts of a step, which `find` lists. Of several for one pair, the first counts.
    pub(crate) fn replace(&mut self, find: impl FnOnce(&mut Vec<C>)) {
        let Self { touching, ended, found, numbered } = self;
        find(found);
        let both_ways = found.drain(..).flat_map(|contact| [Some(contact), contact.reversed()]);
        numbered.extend(both_ways.flatten().zip(0..));
        numbered.sort_unstable_by_key(|(contact, number)| (contact.pair(), *number));
        numbered.dedup_by_key(|(contact, _)| contact.pair());

        let lacks = |list: &[C], it: &C| list.binary_search_by_key(&it.pair(), C::pair).is_err();
        ended.clear();
        ended.append(touching);
        let now = numbered.drain(..).map(|(it, _)| it.with_is_new(lacks(ended, &it)));
        touching.extend(now);
        ended.retain(|contact| lacks(touching, contact));
    }

    pub(crate) fn hold_still(&mut self) {
        self.touching.iter_mut().for_each(|contact| *contact = contact.with_is_new(false));
        self.ended.clear();
    }
}

impl<C> Default for Contacts<C> {
    fn default() -> Self {
        Self { touching: Vec::new(), ended: Vec::new(), found: Vec::new(), numbered: Vec::new() }
    }
}
