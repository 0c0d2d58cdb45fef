use std::num::NonZeroU32;

use super::TableId;
use crate::{Entity, EntityError};

/// Where an entity's components are.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub(crate) table: TableId,
    pub(crate) row: u32,
}

/// Gives out ids, and finds the living ones.
#[derive(Default)]
pub(crate) struct Slots {
    /// By an entity's index: its generation and its location.
    slots: Vec<Option<(NonZeroU32, Location)>>,
    /// The next id of each vacant slot. The last is given out first.
    free: Vec<Entity>,
}

/// A slot that has used up its generations stays at the front of the free list for good.
fn is_usable(next: &Entity) -> bool {
    next.generation != NonZeroU32::MAX
}

impl Slots {
    /// `None` unless the ids have each index from 0 up exactly once.
    pub(crate) fn restore(living: &[(Entity, Location)], free: Vec<Entity>) -> Option<Self> {
        let mut slots = vec![None; living.len() + free.len()];
        let mut is_taken = vec![false; slots.len()];
        for id in living.iter().map(|(id, _)| id).chain(&free) {
            if std::mem::replace(is_taken.get_mut(id.index as usize)?, true) {
                return None;
            }
        }
        for &(id, location) in living {
            slots[id.index as usize] = Some((id.generation, location));
        }
        Some(Self { slots, free })
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(crate) fn free(&self) -> &[Entity] {
        &self.free
    }

    /// The ids that will be given out next, in order.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Entity> {
        self.free.iter().rev().copied().take_while(is_usable).chain((self.slots.len()..).map(first))
    }

    #[inline]
    pub(crate) fn occupy(&mut self, location: Location) -> Entity {
        let entity = self.free.pop_if(|next| is_usable(next)).unwrap_or_else(|| {
            self.slots.push(None);
            first(self.slots.len() - 1)
        });
        self.set(entity, location);
        entity
    }

    #[inline]
    pub(crate) fn vacate(&mut self, Entity { index, generation }: Entity) {
        self.slots[index as usize] = None;
        let next = Entity { index, generation: generation.saturating_add(1) };
        if is_usable(&next) { self.free.push(next) } else { self.free.insert(0, next) }
    }

    #[inline]
    pub(crate) fn set(&mut self, entity: Entity, location: Location) {
        self.slots[entity.index as usize] = Some((entity.generation, location));
    }

    #[inline]
    pub(crate) fn find(&self, entity: Entity) -> Result<Location, EntityError> {
        match self.slots.get(entity.index as usize) {
            Some(&Some((generation, location))) if generation == entity.generation => Ok(location),
            _ => Err(EntityError::Gone(entity)),
        }
    }
}

fn first(index: usize) -> Entity {
    let index = index.try_into().expect("memory runs out before the indices do");
    Entity { index, generation: NonZeroU32::MIN }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_has_used_up_its_generations_is_never_given_out_again() {
        let location = Location { table: TableId::BARE, row: 0 };
        let last = Entity::from_bits(u64::from(u32::MAX - 1) << 32).expect("it is an id");
        let mut slots = Slots::restore(&[(last, location)], vec![first(1)]).expect("it is whole");
        slots.vacate(last);
        assert_eq!(Vec::from_iter(slots.upcoming().take(2)), [first(1), first(2)]);
        assert_eq!([slots.occupy(location), slots.occupy(location)], [first(1), first(2)]);
        assert_eq!(slots.len(), 2);
    }
}
