//! Tables with some of their columns changed.

use super::{SavedColumn, SavedTable, SavedTables, TableWriter};
use crate::{StateError, Value, codec::column_of_trees};

/// What becomes of a column when its tables are [rewritten](SavedTables::rewrite).
#[derive(Debug)]
pub enum ColumnEdit {
    /// It stays, byte for byte.
    Keep,
    /// It is left out.
    Drop,
    /// It gets this version, and these values, one for each row.
    Replace(u32, Vec<Value>),
}

impl SavedColumn<'_> {
    /// Each row's value, as the tree that a migration step would get.
    pub fn values(&self) -> Result<Vec<Value>, StateError> {
        self.trees().map_err(StateError::damaged)
    }
}

impl SavedTables<'_> {
    /// The bytes of tables with the same rows, whose columns are as `edit` says.
    pub fn rewrite<E: From<StateError>>(
        &self,
        mut edit: impl FnMut(&SavedTable, &SavedColumn) -> Result<ColumnEdit, E>,
    ) -> Result<Vec<u8>, E> {
        let mut writer = TableWriter::default();
        writer.begin(self.spare.iter().copied(), self.links.iter().copied());
        for table in &self.tables {
            writer.table(table.ids.iter().copied());
            for column in &table.columns {
                match edit(table, column)? {
                    ColumnEdit::Drop => {}
                    ColumnEdit::Keep => writer.framed(column.name, column.version, &|encoder| {
                        encoder.out.extend(column.body);
                        Ok(())
                    })?,
                    ColumnEdit::Replace(version, rows) => {
                        writer.framed(column.name, version, &|encoder| {
                            column_of_trees(&rows).map(|body| encoder.out.extend(&body))
                        })?
                    }
                }
            }
        }
        Ok(writer.finish().to_vec())
    }
}
