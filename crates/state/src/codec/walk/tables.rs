use super::{
    Field, Leaf, Segment,
    field::hash,
    values::{Done, Walk, too_deep},
};
use crate::{
    RowId,
    codec::{
        Reader,
        wire::{MAX_DEPTH, tag},
    },
    fault::Fault,
    table::{COLUMN, FORMAT, MAGIC, TABLE},
};

/// A row of a column, whose brackets and names come from the pieces between its leaves.
struct Row<'a, 'r> {
    piece: Reader<'a>,
    later_pieces: Reader<'a>,
    leaves: &'r mut Reader<'a>,
}

impl<'a> Walk<'a, '_> {
    /// Visits a byte string: row by row, a column at a time, if it holds tables.
    pub(super) fn bytes(&mut self, bytes: &'a [u8], at: &Field, depth: usize) -> Done {
        let tables =
            bytes.strip_prefix(MAGIC).and_then(|it| it.strip_prefix(&FORMAT.to_le_bytes()));
        let Some(mut input) = tables.map(Reader::new) else {
            (self.visit)(at, Leaf::Bytes(bytes));
            return Ok(());
        };
        let (_spare, _links, mut rows) = (ids(&mut input)?, ids(&mut input)?, 0);
        while input.eat(TABLE) {
            let ids = ids(&mut input)?;
            rows += ids.len();
            while input.eat(COLUMN) {
                let (name, _version, length) = (input.text()?, input.u32()?, input.u32()?);
                let name = (name, hash(name.as_bytes()));
                self.body(input.take(length as usize)?, &mut |walk, leaves| {
                    let (count, pieces) = (leaves.byte()?, *leaves);
                    (0..count).try_for_each(|_| leaves.bytes().map(drop))?;
                    ids.iter().try_for_each(|&id| {
                        let (id, mut later_pieces) = (RowId::from_bytes(id), pieces);
                        let piece = Reader::new(later_pieces.bytes()?);
                        let entity = at.item(Segment::Row(id), id.index.into());
                        let mut row = Row { piece, later_pieces, leaves };
                        walk.row(&mut row, &entity.named(name), depth + 1)
                    })
                })?;
            }
        }
        (self.visit)(at, Leaf::Length(rows));
        Ok(())
    }

    fn row(&mut self, row: &mut Row<'a, '_>, at: &Field, depth: usize) -> Done {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if row.piece.rest().is_empty() {
            row.piece = Reader::new(row.later_pieces.bytes()?);
            return self.value(row.leaves, at, depth);
        }
        let (is_struct, mut length) = (row.piece.byte()? == tag::STRUCT, 0);
        while !row.piece.eat(tag::END) {
            let field = match is_struct {
                true => at.named(self.name(&mut row.piece)?),
                false => at.item(Segment::Index(length), length as u64),
            };
            self.row(row, &field, depth + 1)?;
            length += 1;
        }
        if !is_struct {
            (self.visit)(at, Leaf::Length(length));
        }
        Ok(())
    }
}

fn ids<'a>(input: &mut Reader<'a>) -> Result<&'a [[u8; RowId::BYTES]], Fault> {
    let length = (input.u32()? as usize).saturating_mul(RowId::BYTES);
    Ok(input.take(length)?.as_chunks().0)
}
