use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Value,
    codec::{Body, Output, decoder::Decoder},
    fault::Fault,
    value,
};

/// More than the pieces of any shape take.
const MAX_PIECE_BYTES: usize = 512;

/// Makes a body of a column's rows, one after another in the usual encoding.
pub(crate) fn unpack(column: Body<'_>, rows: usize) -> Result<Output, Fault> {
    let mut decoder = column.decoder()?;
    let names = &column.0[4 + decoder.input.rest().len()..];
    let count = decoder.input.byte()?;
    let pieces = (0..count).map(|_| decoder.input.bytes()).collect::<Result<Vec<_>, _>>()?;
    let size: usize = pieces.iter().map(|piece| piece.len()).sum();
    let ([first, rest @ ..], 2.., ..=MAX_PIECE_BYTES) = (&pieces[..], count, size) else {
        return Err(Fault::damaged("a column has no shape"));
    };

    let mut out = Output::default();
    // A damaged table may claim any number of rows.
    out.reserve(4 + column.0.len() + size * rows.min(1024));
    out.put([0; 4]);
    for _ in 0..rows {
        out.extend(first);
        for piece in rest {
            let before = decoder.input.rest();
            decoder.pass()?;
            out.extend(&before[..before.len() - decoder.input.rest().len()]);
            out.extend(piece);
        }
        out.patch_length(0, out.len() - 4)?;
    }
    decoder.finish().map_err(|_| Fault::damaged("a column has too many rows"))?;
    out.extend(names);
    Ok(out)
}

/// Reads the values of a body, one after another.
pub(crate) struct Rows<'a>(Decoder<'a>);

impl<'a> Rows<'a> {
    pub(crate) fn new(body: Body<'a>) -> Result<Self, Fault> {
        body.decoder().map(Self)
    }

    pub(crate) fn tree(&mut self) -> Result<Value, Fault> {
        self.0.tree()
    }

    /// Reads the next value, and where serde read from a copy, checks that nothing was lost.
    pub(crate) fn read<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, Fault> {
        let start = self.0.input;
        let value = T::deserialize(&mut self.0)?;
        if std::mem::take(&mut self.0.unchecked) {
            self.0.input = start;
            value::verify_tree(&self.0.tree()?, &value)?;
        }
        Ok(value)
    }

    pub(crate) fn finish(&self) -> Result<(), Fault> {
        self.0.finish()
    }
}
