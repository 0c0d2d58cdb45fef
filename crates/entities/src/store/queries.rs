use super::{Entities, missing};
use crate::{Entity, EntityError, Fetch, Matches, MatchesMut, ReadOnly, storage::Location};

impl Entities {
    /// Goes through the entities that have all that `Q` asks for.
    ///
    /// Entities with the same components come together. The order is the same in every run and after
    /// a restore, but a despawn, an insert or a remove may change it.
    ///
    /// ```
    /// # use greenroom_entities::*;
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Bat; impl Component for Bat {}
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Asleep; impl Component for Asleep {}
    /// let mut world = Entities::new();
    /// let awake = world.spawn((Transform::IDENTITY, Bat));
    /// world.spawn((Transform::IDENTITY, Bat, Asleep));
    ///
    /// let bats = world.query::<(Entity, &Transform)>().with::<Bat>().without::<Asleep>();
    /// assert!(bats.eq([(awake, &Transform::IDENTITY)]));
    /// ```
    #[inline]
    pub fn query<Q: ReadOnly>(&self) -> Matches<'_, Q> {
        Matches::new(self.tables.sorted.iter())
    }

    /// A [`query`](Self::query) that may ask for `&mut`.
    ///
    /// # Panics
    ///
    /// If `Q` names a component twice.
    #[inline]
    #[track_caller]
    pub fn query_mut<Q: Fetch>(&mut self) -> MatchesMut<'_, Q> {
        assert_distinct::<Q>();
        MatchesMut::new(self.tables.sorted.iter_mut())
    }

    /// Several components of one entity: `world.fetch::<(&Transform, Option<&Health>)>(hero)`.
    #[inline]
    pub fn fetch<Q: ReadOnly>(&self, entity: Entity) -> Result<Q::Item<'_>, EntityError> {
        let Location { table, row } = self.slots.find(entity)?;
        Q::next(&mut self.tables[table].cursor::<Q>(row as usize)).ok_or(missing::<Q>(entity))
    }

    /// A [`fetch`](Self::fetch) that may ask for `&mut`.
    ///
    /// # Panics
    ///
    /// If `Q` names a component twice.
    #[inline]
    #[track_caller]
    pub fn fetch_mut<Q: Fetch>(&mut self, entity: Entity) -> Result<Q::Item<'_>, EntityError> {
        assert_distinct::<Q>();
        let Location { table, row } = self.slots.find(entity)?;
        Q::next(&mut self.tables[table].cursor_mut::<Q>(row as usize)).ok_or(missing::<Q>(entity))
    }
}

/// Only the first term would get the column, and the query would quietly match nothing.
#[inline]
#[track_caller]
fn assert_distinct<Q: Fetch>() {
    let mut repeated = None;
    Q::visit_types(&mut |type_id, name| {
        let mut count = 0;
        Q::visit_types(&mut |other, _| count += usize::from(other == type_id));
        if count > 1 {
            repeated = Some(name);
        }
    });
    if let Some(name) = repeated {
        panic!("a query that may change components asks for `{name}` twice");
    }
}
