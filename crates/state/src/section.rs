//! One keyed value of a snapshot: `length checksum key schema version body`.

use std::ops::Range;

use crate::{
    Schema,
    codec::{Encoder, Reader},
    fault::Fault,
};

/// The length and the checksum, which both cover what follows them.
const FRAME: usize = 8;

/// Only this is compiled for each type of state, which keeps a game's rebuilds short.
pub(crate) type WriteValue<'a> = dyn Fn(&mut Encoder<'static>) -> Result<(), Fault> + 'a;

/// Where the parts of a section lie in its snapshot's bytes.
#[derive(Clone)]
pub(crate) struct Section {
    pub(crate) start: usize,
    pub(crate) checksum: u32,
    pub(crate) key: Range<usize>,
    pub(crate) schema: Range<usize>,
    pub(crate) version: u32,
    pub(crate) body: Range<usize>,
}

impl Section {
    /// Appends a section to the encoder's output.
    pub(crate) fn write(
        encoder: &mut Encoder<'static>,
        key: &str,
        schema: &Schema,
        write_body: &WriteValue,
    ) -> Result<Self, Fault> {
        let out = &mut encoder.out;
        let start = out.len();
        out.put([0; FRAME]);
        let [key, name] = [key, schema.name()].map(|text| {
            out.counted(text.as_bytes());
            out.len() - text.len()..out.len()
        });
        out.put(schema.version().to_le_bytes());
        let body = out.len();
        write_body(encoder)?;

        let out = &mut encoder.out;
        let content = &out[start + FRAME..];
        let (length, checksum) = (content.len(), crc32fast::hash(content));
        out.patch_length(start, length)?;
        out[start + 4..start + FRAME].copy_from_slice(&checksum.to_le_bytes());
        let (version, body) = (schema.version(), body..out.len());
        Ok(Self { start, checksum, key, schema: name, version, body })
    }

    /// Lets `mask` change the body in place, and mends the checksum.
    pub(crate) fn mask(&mut self, bytes: &mut [u8], mask: &dyn Fn(&mut [u8])) {
        mask(&mut bytes[self.body.clone()]);
        self.checksum = crc32fast::hash(&bytes[self.start + FRAME..self.body.end]);
        bytes[self.start + 4..self.start + FRAME].copy_from_slice(&self.checksum.to_le_bytes());
    }

    /// Finds and checks the section that begins at `start`.
    pub(crate) fn parse(bytes: &[u8], start: usize) -> Result<Self, Fault> {
        let mut frame = Reader::new(&bytes[start..]);
        let (length, checksum) = (frame.u32()?, frame.u32()?);
        let content = frame.take(length as usize)?;
        if crc32fast::hash(content) != checksum {
            return Err(Fault::damaged("a section does not match its checksum"));
        }

        let end = start + FRAME + content.len();
        let mut reader = Reader::new(content);
        let mut text = || {
            let length = reader.text()?.len();
            let end = end - reader.rest().len();
            Ok::<_, Fault>(end - length..end)
        };
        let (key, schema) = (text()?, text()?);
        let version = reader.u32()?;
        Ok(Self { start, checksum, key, schema, version, body: end - reader.rest().len()..end })
    }
}
