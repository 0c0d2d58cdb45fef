use std::{
    any::TypeId,
    ops::{Index, IndexMut},
};

use super::{Kind, Table};
use crate::{Component, Components};

/// Names a table until the next restore. Nothing that a game can see depends on it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TableId(u32);

impl TableId {
    /// The table of the entities that have no components.
    pub(crate) const BARE: Self = Self(0);
}

/// Every table, in the order of its components' names. So the order of a query does not depend on
/// which table was made first, or on the empty ones, which a snapshot leaves out.
pub(crate) struct Tables {
    pub(crate) sorted: Vec<Table>,
    /// By [`TableId`].
    entries: Vec<Entry>,
}

#[derive(Default)]
struct Entry {
    position: usize,
    /// Where an entity goes from this table, for each change that has been seen.
    edges: Vec<(TypeId, TableId)>,
}

impl Tables {
    /// The table for an entity of `from` that gains the components `C`.
    #[inline]
    pub(crate) fn with<C: Components>(&mut self, from: TableId) -> TableId {
        self.follow(from, TypeId::of::<C>(), C::kinds)
    }

    /// The table for an entity of `from` that loses the component `C`.
    pub(crate) fn without<C: Component>(&mut self, from: TableId) -> TableId {
        // No set of components is an `Option`, so this cannot be the key of a gain.
        self.follow(from, TypeId::of::<Option<C>>(), |kinds| {
            kinds.retain(|kind| kind.type_id != TypeId::of::<C>());
        })
    }

    #[inline]
    fn follow(&mut self, from: TableId, edge: TypeId, change: fn(&mut Vec<Kind>)) -> TableId {
        let known = self.entries[from.0 as usize].edges.iter().find(|(other, _)| *other == edge);
        known.map(|&(_, to)| to).unwrap_or_else(|| self.add_edge(from, edge, change))
    }

    #[cold]
    fn add_edge(&mut self, from: TableId, edge: TypeId, change: fn(&mut Vec<Kind>)) -> TableId {
        let mut kinds = self[from].kinds().copied().collect();
        change(&mut kinds);
        let to = self.of_kinds(kinds);
        self.entries[from.0 as usize].edges.push((edge, to));
        to
    }

    /// Finds or makes the table with exactly these components.
    pub(crate) fn of_kinds(&mut self, mut kinds: Vec<Kind>) -> TableId {
        kinds.sort_by_key(Kind::key);
        kinds.dedup_by_key(|kind| kind.type_id);
        let compare = |table: &Table| table.kinds().map(Kind::key).cmp(kinds.iter().map(Kind::key));
        let position = self.sorted.binary_search_by(compare).unwrap_or_else(|position| {
            for entry in &mut self.entries {
                entry.position += usize::from(entry.position >= position);
            }
            self.entries.push(Entry { position, edges: Vec::new() });
            self.sorted.insert(position, Table::new(&kinds));
            position
        });
        let id = self.entries.iter().rposition(|entry| entry.position == position);
        TableId(id.expect("every table has an entry") as u32)
    }

    pub(crate) fn pair_mut(&mut self, ids: [TableId; 2]) -> [&mut Table; 2] {
        let positions = ids.map(|id| self.entries[id.0 as usize].position);
        self.sorted.get_disjoint_mut(positions).expect("the tables are two")
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self { sorted: vec![Table::new(&[])], entries: vec![Entry::default()] }
    }
}

impl Index<TableId> for Tables {
    type Output = Table;

    #[inline]
    fn index(&self, id: TableId) -> &Table {
        &self.sorted[self.entries[id.0 as usize].position]
    }
}

impl IndexMut<TableId> for Tables {
    #[inline]
    fn index_mut(&mut self, id: TableId) -> &mut Table {
        &mut self.sorted[self.entries[id.0 as usize].position]
    }
}
