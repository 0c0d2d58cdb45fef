//! The store as one byte string: its tables and its free ids, each in order.

use std::fmt;

use greenroom_state::{RowId, SavedTable, SavedTables, StateError, TableWriter};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Entities;
use crate::{
    Entity, Registry, RegistryError,
    storage::{Location, Slots},
};

impl Entities {
    fn write(
        &self,
        writer: &mut TableWriter,
        registry: Option<Registry>,
    ) -> Result<(), RegistryError> {
        let links = self.family.links().map(|(parent, child)| [parent.to_row(), child.to_row()]);
        writer.begin(self.slots.free().iter().map(|id| id.to_row()), links);
        for table in &self.tables.sorted {
            // An empty table is checked too, or a component that came and went between two captures
            // would first be refused by a player's save.
            if let Some(registry) = &registry {
                table.kinds().try_for_each(|kind| registry.require(kind))?;
            }
            if !table.ids.is_empty() {
                writer.table(table.ids.iter().map(|id| id.to_row()));
                table.columns.iter().try_for_each(|it| it.values.write(&it.kind, writer))?;
            }
        }
        Ok(())
    }

    fn read(bytes: &[u8], registry: &Registry) -> Result<Self, RegistryError> {
        let saved = SavedTables::parse(bytes)?;
        let (mut entities, mut living) = (Self::new(), Vec::new());
        for table in &saved.tables {
            entities.read_table(table, registry, &mut living)?;
        }
        let free = saved.spare.into_iter().map(entity).collect::<Result<_, _>>()?;
        entities.slots = Slots::restore(&living, free)
            .ok_or_else(|| damaged("the ids of its entities repeat, or leave a gap"))?;

        for [parent, child] in saved.links {
            let (parent, child) = (entity(parent)?, entity(child)?);
            if !entities.contains(parent) || !entities.contains(child) {
                return Err(damaged("a parent or a child does not exist"));
            }
            entities.family.link(child, parent);
        }
        match entities.family.is_forest() {
            true => Ok(entities),
            false => Err(damaged("an entity is its own ancestor")),
        }
    }

    /// Appends, because two saved tables become one when a component is removed from the game.
    fn read_table(
        &mut self,
        saved: &SavedTable,
        registry: &Registry,
        living: &mut Vec<(Entity, Location)>,
    ) -> Result<(), RegistryError> {
        if !saved.columns.is_sorted_by(|one, next| one.name < next.name) {
            return Err(damaged("an entity's components repeat, or are out of order"));
        }
        let (mut kinds, mut kept) = (Vec::new(), Vec::new());
        for column in &saved.columns {
            if let Some(kind) = registry.claim(column.name, column.version)? {
                kinds.push(kind);
                kept.push(column);
            }
        }
        let id = self.tables.of_kinds(kinds);
        let table = &mut self.tables[id];
        for (column, saved) in table.columns.iter_mut().zip(kept) {
            Registry::note_steps(saved.name, column.values.read(saved)?);
        }
        for &row in &saved.ids {
            let entity = entity(row)?;
            living.push((entity, Location { table: id, row: table.ids.len() as u32 }));
            table.ids.push(entity);
        }
        Ok(())
    }
}

fn entity(row: RowId) -> Result<Entity, RegistryError> {
    Entity::from_row(row).ok_or_else(|| damaged("an entity's generation is 0"))
}

fn damaged(reason: &str) -> RegistryError {
    StateError::Damaged { reason: reason.into() }.into()
}

impl Serialize for Entities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let writer = &mut *self.writer.borrow_mut();
        Registry::with_current(|it| self.write(writer, it)).map_err(ser::Error::custom)?;
        serializer.serialize_bytes(writer.finish())
    }
}

impl<'de> Deserialize<'de> for Entities {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(BytesVisitor)
    }
}

struct BytesVisitor;

impl<'de> de::Visitor<'de> for BytesVisitor {
    type Value = Entities;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("entities")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Entities, E> {
        Registry::with_current(|it| Entities::read(bytes, &it.unwrap_or_default()))
            .map_err(E::custom)
    }

    /// JSON has bytes as a list.
    fn visit_seq<A: de::SeqAccess<'de>>(self, bytes: A) -> Result<Entities, A::Error> {
        self.visit_bytes(&Vec::deserialize(de::value::SeqAccessDeserializer::new(bytes))?)
    }
}
