mod family;
mod parents;
mod queries;
mod saved;

use std::{any::type_name, cell::RefCell, fmt};

use family::Family;
use greenroom_state::TableWriter;

use crate::{
    Component, Components, Entity, EntityError,
    storage::{Location, Slots, TableId, Tables},
};

/// Entities and their components, as a field of a scene or a model.
///
/// A restored copy iterates in the same order and gives out the same ids as the original would have.
#[derive(Default)]
pub struct Entities {
    slots: Slots,
    tables: Tables,
    family: Family,
    /// Keeps its memory from one capture to the next.
    writer: RefCell<TableWriter>,
}

impl Entities {
    /// No entities yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the entity exists.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.slots.find(entity).is_ok()
    }

    /// Makes an entity from a component, or from a tuple of them.
    pub fn spawn<C: Components>(&mut self, components: C) -> Entity {
        let id = self.tables.with::<C>(TableId::BARE);
        let table = &mut self.tables[id];
        let row = table.ids.len();
        let entity = self.slots.occupy(Location { table: id, row: row as u32 });
        table.ids.push(entity);
        components.put(table, row);
        entity
    }

    /// Ends an entity and all its descendants. Gives `false` if it was gone already.
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let existed = self.despawn_alone(entity);
        if existed && self.family.has_relatives(entity) {
            for descendant in self.family.remove_tree(entity) {
                self.despawn_alone(descendant);
            }
        }
        existed
    }

    /// Despawns every entity. Their ids stay stale, which they would not in a new `Entities`.
    pub fn clear(&mut self) {
        for entity in Vec::from_iter(self.query::<Entity>()) {
            self.despawn(entity);
        }
    }

    /// Gives an entity a component, or a tuple of them, in place of any that it has of those types.
    pub fn insert<C: Components>(
        &mut self,
        entity: Entity,
        components: C,
    ) -> Result<(), EntityError> {
        let from = self.slots.find(entity)?;
        let table = self.tables.with::<C>(from.table);
        let row = if table == from.table { from.row } else { self.relocate(entity, from, table) };
        components.put(&mut self.tables[table], row as usize);
        Ok(())
    }

    /// Takes a component from an entity, if it exists and has one.
    pub fn remove<C: Component>(&mut self, entity: Entity) -> Option<C> {
        let from = self.slots.find(entity).ok()?;
        let component = self.tables[from.table].values_mut::<C>()?.swap_remove(from.row as usize);
        let table = self.tables.without::<C>(from.table);
        self.relocate(entity, from, table);
        Some(component)
    }

    /// Whether the entity exists and has a `C`.
    #[inline]
    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.get::<C>(entity).is_ok()
    }

    /// One component of an entity.
    #[inline]
    pub fn get<C: Component>(&self, entity: Entity) -> Result<&C, EntityError> {
        let Location { table, row } = self.slots.find(entity)?;
        Ok(&self.tables[table].values().ok_or(missing::<C>(entity))?[row as usize])
    }

    /// One component of an entity, to change.
    #[inline]
    pub fn get_mut<C: Component>(&mut self, entity: Entity) -> Result<&mut C, EntityError> {
        let Location { table, row } = self.slots.find(entity)?;
        Ok(&mut self.tables[table].values_mut().ok_or(missing::<C>(entity))?[row as usize])
    }

    /// The ids that `spawn` will give next, in order.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Entity> {
        self.slots.upcoming()
    }

    #[inline]
    fn despawn_alone(&mut self, entity: Entity) -> bool {
        let Ok(location) = self.slots.find(entity) else { return false };
        if let Some(filler) = self.tables[location.table].drop_row(location.row as usize) {
            self.slots.set(filler, location);
        }
        self.slots.vacate(entity);
        true
    }

    /// Moves an entity to another table, and gives its row there.
    fn relocate(&mut self, entity: Entity, from: Location, table: TableId) -> u32 {
        let [old, new] = self.tables.pair_mut([from.table, table]);
        let row = new.ids.len() as u32;
        if let Some(filler) = old.move_row(from.row as usize, new) {
            self.slots.set(filler, from);
        }
        self.slots.set(entity, Location { table, row });
        row
    }
}

#[inline]
fn missing<T>(entity: Entity) -> EntityError {
    EntityError::Missing { entity, component: type_name::<T>() }
}

/// Each entity, with the names of its components.
impl fmt::Debug for Entities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for table in &self.tables.sorted {
            let names = Vec::from_iter(table.kinds().map(|kind| kind.name));
            map.entries(table.ids.iter().map(|id| (id, &names)));
        }
        map.finish()
    }
}
