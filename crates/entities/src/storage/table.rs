use std::any::TypeId;

use super::{Column, Kind};
use crate::{Component, Entity};

/// The entities that have exactly one set of components, a row each.
pub struct Table {
    pub(crate) ids: Vec<Entity>,
    /// In the order of their names.
    pub(crate) columns: Vec<Column>,
}

impl Table {
    pub(super) fn new(kinds: &[Kind]) -> Self {
        Self { ids: Vec::new(), columns: kinds.iter().copied().map(Column::new).collect() }
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.columns.iter().map(|column| &column.kind)
    }

    pub(crate) fn has(&self, type_id: TypeId) -> bool {
        self.kinds().any(|kind| kind.type_id == type_id)
    }

    #[inline]
    pub(crate) fn values<C: Component>(&self) -> Option<&Vec<C>> {
        self.columns.iter().find(|column| column.holds::<C>()).map(Column::typed)
    }

    #[inline]
    pub(crate) fn values_mut<C: Component>(&mut self) -> Option<&mut Vec<C>> {
        self.columns.iter_mut().find(|column| column.holds::<C>()).map(Column::typed_mut)
    }

    /// Drops a row, and gives the entity that has taken its place.
    #[inline]
    pub(crate) fn drop_row(&mut self, row: usize) -> Option<Entity> {
        self.columns.iter_mut().for_each(|column| column.values.drop_row(row));
        self.ids.swap_remove(row);
        self.ids.get(row).copied()
    }

    /// Moves a row to the end of another table, and gives the entity that has taken its place.
    /// The caller takes out any component that `to` lacks, and adds any that this table lacks.
    pub(crate) fn move_row(&mut self, row: usize, to: &mut Self) -> Option<Entity> {
        for Column { kind, values } in &mut self.columns {
            if let Some(target) = to.columns.iter_mut().find(|it| it.kind.type_id == kind.type_id) {
                values.move_row(row, target);
            }
        }
        to.ids.push(self.ids.swap_remove(row));
        self.ids.get(row).copied()
    }
}
