use serde::{Serialize, de::DeserializeOwned};

use super::{COLUMN, END, FORMAT, MAGIC, RowId, TABLE};
use crate::{
    Restored, Schema, StateError, Value,
    codec::{Body, Reader, Rows, unpack},
    fault::Fault,
};

/// Tables of rows, whose columns each have a schema of their own. An entity store is saved so.
///
/// A snapshot holds them as one byte string, which the steps of the section around them leave alone.
/// [`Snapshot::value`](crate::Snapshot::value) shows each row under its id.
#[derive(Debug)]
#[non_exhaustive]
pub struct SavedTables<'a> {
    /// The ids that no row has yet.
    pub spare: Vec<RowId>,
    /// Each parent with each of its children.
    pub links: Vec<[RowId; 2]>,
    /// The tables, in the order written.
    pub tables: Vec<SavedTable<'a>>,
}

/// One of [`SavedTables`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SavedTable<'a> {
    /// The id of each row.
    pub ids: Vec<RowId>,
    /// The columns, in the order written.
    pub columns: Vec<SavedColumn<'a>>,
}

/// A value for each row of a [`SavedTable`].
#[derive(Debug)]
pub struct SavedColumn<'a> {
    /// The name of their schema.
    pub name: &'a str,
    /// The version that they were saved at.
    pub version: u32,
    rows: usize,
    pub(super) body: &'a [u8],
}

impl<'a> SavedTables<'a> {
    /// Reads what a [`TableWriter`](crate::TableWriter) wrote, all but the values.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, StateError> {
        let mut input = Reader::new(bytes.strip_prefix(MAGIC).unwrap_or_default());
        match input.u32() {
            Ok(FORMAT) => Self::read(input).map_err(StateError::damaged),
            Ok(found @ 1..) => Err(StateError::NewerFormat { found, supported: FORMAT }),
            _ => Err(StateError::damaged("some bytes are not the tables that they should be")),
        }
    }

    fn read(mut input: Reader<'a>) -> Result<Self, Fault> {
        let (spare, links) = (ids(&mut input)?, ids(&mut input)?.as_chunks().0.to_vec());
        let mut tables = Vec::new();
        while input.eat(TABLE) {
            let (ids, mut columns) = (ids(&mut input)?, Vec::new());
            while input.eat(COLUMN) {
                let (name, version, length) = (input.text()?, input.u32()?, input.u32()?);
                let body = input.take(length as usize)?;
                columns.push(SavedColumn { name, version, rows: ids.len(), body });
            }
            tables.push(SavedTable { ids, columns });
        }
        match input.rest() {
            [END] => Ok(Self { spare, links, tables }),
            _ => Err(Fault::damaged("the tables are cut short, or bytes follow them")),
        }
    }
}

fn ids(input: &mut Reader) -> Result<Vec<RowId>, Fault> {
    let length = (input.u32()? as usize).saturating_mul(RowId::BYTES);
    Ok(input.take(length)?.as_chunks().0.iter().copied().map(RowId::from_bytes).collect())
}

impl SavedColumn<'_> {
    /// Appends the values, each read by the rules of
    /// [`Snapshot::read_verified`](crate::Snapshot::read_verified). Gives the steps that ran.
    pub fn read_into<T: Serialize + DeserializeOwned>(
        &self,
        schema: &Schema,
        values: &mut Vec<T>,
    ) -> Result<Vec<String>, StateError> {
        self.upgraded(schema, &mut |rows| rows.read().map(|value| values.push(value)))
    }

    pub(super) fn trees(&self) -> Result<Vec<Value>, Fault> {
        let unpacked = unpack(Body(self.body), self.rows)?;
        let mut rows = Rows::new(Body(&unpacked))?;
        (0..self.rows).map(|_| rows.tree()).collect()
    }

    /// Has `read` take each row at the schema's version.
    fn upgraded(
        &self,
        schema: &Schema,
        read: &mut dyn FnMut(&mut Rows) -> Result<(), Fault>,
    ) -> Result<Vec<String>, StateError> {
        let mut read_all = |body: &[u8], count| {
            let mut rows = Rows::new(Body(body))?;
            (0..count).try_for_each(|_| read(&mut rows)).and_then(|()| rows.finish())
        };
        let refused = |fault: Fault| fault.refusal(schema);
        let mut steps = Vec::new();
        if self.version == schema.version() {
            let unpacked = unpack(Body(self.body), self.rows).map_err(StateError::damaged)?;
            read_all(&unpacked, self.rows).map_err(refused)?;
        } else {
            for tree in self.trees().map_err(StateError::damaged)? {
                let Restored { value, applied } = schema.upgrade(self.version, tree)?;
                value.encode().and_then(|bytes| read_all(&bytes, 1)).map_err(refused)?;
                steps = applied;
            }
        }
        Ok(steps)
    }
}
