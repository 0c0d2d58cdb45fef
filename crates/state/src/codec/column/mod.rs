//! The encoding of many values of one type: a body whose value is `pieces leaves`.
//!
//! The rows of a column nearly always have the same structs and tuples, so their brackets and field
//! names are written once, as the *pieces* that go around the leaves. A *leaf* is any other value, in
//! the usual encoding. If the rows differ, or have over 32 brackets and leaves, there are two empty
//! pieces and each row is one leaf.

mod batch;
mod packer;
mod rows;
mod shape;

use serde::Serialize;

pub(crate) use rows::{Rows, unpack};

use super::{Encoder, Output};
use crate::{Value, fault::Fault};
use packer::Packer;

/// Two empty pieces.
const NO_SHAPE: [u8; 3] = [2, 0, 0];

/// The body of a column that has these rows.
pub(crate) fn column_of_trees(rows: &[Value]) -> Result<Output, Fault> {
    let mut encoder = Encoder::default();
    encoder.body(&|encoder| {
        encoder.out.put(NO_SHAPE);
        rows.iter().try_for_each(|row| encoder.tree(row))
    })?;
    Ok(encoder.out)
}

impl Encoder<'static> {
    /// Appends the body of a column.
    pub(crate) fn column<T: Serialize>(&mut self, rows: &[T]) -> Result<(), Fault> {
        let start = self.out.len();
        self.body(&|encoder| Packer::new(encoder).pack(rows)).or_else(|_| {
            self.out.truncate(start);
            self.body(&|encoder| {
                encoder.out.put(NO_SHAPE);
                rows.iter().try_for_each(|row| row.serialize(&mut *encoder))
            })
        })
    }
}
