//! The encoding of many values of one type: a body whose value is `pieces leaves`.
//!
//! The rows of a column nearly always have the same structs and tuples, so their brackets and field
//! names are written once, as the *pieces* that go around the leaves. A *leaf* is any other value, in
//! the usual encoding. If the rows differ, there are two empty pieces and each row is one leaf.

mod packer;
mod rows;
mod shape;

use serde::Serialize;

pub(crate) use rows::{Rows, unpack};

use super::Encoder;
use crate::fault::Fault;
use packer::Packer;
use shape::{Shape, Trace};

impl Encoder<'static> {
    /// Appends the body of a column.
    pub(crate) fn column<T: Serialize>(&mut self, rows: &[T]) -> Result<(), Fault> {
        let start = self.out.len();
        self.body(&|encoder| encoder.packed(rows)).or_else(|_| {
            self.out.truncate(start);
            self.body(&|encoder| {
                encoder.out.put([2, 0, 0]);
                rows.iter().try_for_each(|row| row.serialize(&mut *encoder))
            })
        })
    }

    /// Fails if the rows differ in shape.
    fn packed<T: Serialize>(&mut self, rows: &[T]) -> Result<(), Fault> {
        let (mut shape, start) = (Shape::default(), self.out.len());
        // The brackets that are left out count towards the limit on nesting too.
        self.reserve_depth(Trace::MAX_STEPS / 2);
        for row in rows {
            let mut packer = Packer { encoder: self, shape: &mut shape, trace: Trace::default() };
            row.serialize(&mut packer)?;
            let trace = packer.trace;
            if shape.trace != Some(trace) {
                shape.adopt(trace, self, start)?;
            }
        }
        if shape.trace.is_some() && !shape.has_other_names { Ok(()) } else { Err(shape::uneven()) }
    }
}
