use std::{collections::HashSet, fmt, ops::Range};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Restored, Schema, StateError, Value,
    codec::{Body, Encoder, Reader},
    fault::Fault,
    section::{Section, WriteValue},
    value,
};

const FORMAT: u32 = 1;
const MAGIC: &[u8] = b"GRST";
/// The magic, the format and the length of the whole.
const EMPTY: &[u8] = b"GRST\x01\0\0\0\x0c\0\0\0";
const LENGTH_AT: usize = 8;
const MAX_SECTIONS: usize = 4096;

/// Captured state: keyed sections of flat, self-describing bytes. Equal states give equal bytes.
///
/// Keep one and [`clear`](Self::clear) it: once its buffers have grown, capturing allocates nothing.
#[derive(Default)]
pub struct Snapshot {
    /// Its output counts only to the last section's end, so a write that fails or panics is unseen.
    encoder: Encoder<'static>,
    sections: Vec<Section>,
}

impl Snapshot {
    /// Reads what [`as_bytes`](Self::as_bytes) gave, and checks every section's checksum.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, StateError> {
        let (bytes, mut snapshot) = (bytes.into(), Self::default());
        check_header(&bytes)?;
        let mut end = EMPTY.len();
        while end < bytes.len() {
            if snapshot.sections.len() == MAX_SECTIONS {
                return Err(StateError::damaged("it has too many sections"));
            }
            let section = Section::parse(&bytes, end).map_err(StateError::damaged)?;
            end = section.body.end;
            snapshot.sections.push(section);
        }
        snapshot.encoder.out = bytes.into();
        if snapshot.keys().collect::<HashSet<_>>().len() < snapshot.sections.len() {
            return Err(StateError::damaged("two sections have the same key"));
        }
        Ok(snapshot)
    }

    /// The whole snapshot, ready to be stored.
    pub fn as_bytes(&self) -> &[u8] {
        self.sections.last().map_or(EMPTY, |last| &self.encoder.out[..last.body.end])
    }

    /// Removes every section, and keeps the memory.
    pub fn clear(&mut self) {
        self.sections.clear();
    }

    /// The keys, in the order they were written.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.sections.iter().map(|section| self.text(&section.key))
    }

    /// The CRC-32 of a section: a cheap way to find where two runs of a game part.
    pub fn checksum(&self, key: &str) -> Option<u32> {
        self.section(key).map(|section| section.checksum)
    }

    /// Captures a value under a new key. On failure the snapshot is as it was.
    pub fn write<T: Serialize + ?Sized>(
        &mut self,
        key: &str,
        schema: &Schema,
        value: &T,
    ) -> Result<(), StateError> {
        self.add(key, schema, &|encoder| value.serialize(encoder))
    }

    fn add(&mut self, key: &str, schema: &Schema, value: &WriteValue) -> Result<(), StateError> {
        let failed =
            |fault: Fault| StateError::Capture { key: key.into(), reason: fault.to_string() };
        if self.section(key).is_some() {
            return Err(StateError::DuplicateSection { key: key.into() });
        }
        if self.sections.len() == MAX_SECTIONS {
            return Err(failed(Fault::other(format!("the limit is {MAX_SECTIONS} sections"))));
        }
        self.encoder.out.truncate(self.sections.last().map_or(0, |last| last.body.end));
        if self.sections.is_empty() {
            self.encoder.out.extend(EMPTY);
        }
        let section = Section::write(&mut self.encoder, key, schema, value);
        let section = section.map_err(failed)?;
        self.encoder.out.patch_length(LENGTH_AT, section.body.end).map_err(failed)?;
        self.sections.push(section);
        Ok(())
    }

    /// Restores a section, migrating it if it is older than `schema`. `None` if there is none.
    ///
    /// serde reads flattened fields, and internally tagged and untagged enums, from a copy of its
    /// own, where a dropped field cannot be seen. [`read_verified`](Self::read_verified) covers
    /// those too, so prefer it when `T` is also `Serialize`.
    pub fn read<T: DeserializeOwned>(
        &self,
        key: &str,
        schema: &Schema,
    ) -> Result<Option<Restored<T>>, StateError> {
        self.restore(key, schema, |body| Ok(body.decode()?.value))
    }

    /// Like [`read`](Self::read), and where serde read from a copy, captures the result again to
    /// check that nothing was lost. For other types it costs nothing more.
    pub fn read_verified<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        schema: &Schema,
    ) -> Result<Option<Restored<T>>, StateError> {
        self.restore(key, schema, |body| {
            let decoded = body.decode::<T>()?;
            if decoded.unchecked {
                value::verify(body, &decoded.value)?;
            }
            Ok(decoded.value)
        })
    }

    /// A section as a tree, at the version it was saved with.
    pub fn value(&self, key: &str) -> Result<Option<Value>, StateError> {
        self.section(key).map(|section| self.tree(section)).transpose()
    }

    fn restore<T>(
        &self,
        key: &str,
        schema: &Schema,
        decode: fn(Body<'_>) -> Result<T, Fault>,
    ) -> Result<Option<Restored<T>>, StateError> {
        let mut value = None;
        let applied =
            self.upgraded(key, schema, &mut |body| decode(body).map(|it| value = Some(it)))?;
        Ok(value.map(|value| Restored { value, applied }))
    }

    /// Hands `read` a section at the schema's version, if there is one, and gives the steps taken.
    fn upgraded(
        &self,
        key: &str,
        schema: &Schema,
        read: &mut dyn FnMut(Body<'_>) -> Result<(), Fault>,
    ) -> Result<Vec<String>, StateError> {
        let Some(section) = self.section(key) else { return Ok(Vec::new()) };
        let (name, version, saved) = (schema.name(), schema.version(), section.version);
        if self.text(&section.schema) != name {
            let (key, saved_name) = (key.into(), self.text(&section.schema).into());
            return Err(StateError::WrongSchema { key, saved_name, saved, name, version });
        }
        let (outcome, applied) = if saved == version {
            schema.validate()?;
            (read(self.body(section)), Vec::new())
        } else {
            let Restored { value, applied } = schema.upgrade(saved, self.tree(section)?)?;
            (value.encode().and_then(|bytes| read(Body(&bytes))), applied)
        };
        outcome.map(|()| applied).map_err(|fault| fault.refusal(schema))
    }

    fn section(&self, key: &str) -> Option<&Section> {
        self.sections
            .iter()
            .find(|section| self.encoder.out[section.key.clone()] == *key.as_bytes())
    }

    fn body(&self, section: &Section) -> Body<'_> {
        Body(&self.encoder.out[section.body.clone()])
    }

    fn tree(&self, section: &Section) -> Result<Value, StateError> {
        self.body(section).tree().map_err(StateError::damaged)
    }

    fn text(&self, range: &Range<usize>) -> &str {
        str::from_utf8(&self.encoder.out[range.clone()])
            .expect("checked when the section was added")
    }
}

fn check_header(bytes: &[u8]) -> Result<(), StateError> {
    let found = bytes.len();
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(StateError::NotASnapshot);
    }
    let mut header = Reader::new(bytes.get(MAGIC.len()..).unwrap_or_default());
    let (Ok(format), Ok(length)) = (header.u32(), header.u32()) else {
        return Err(StateError::Truncated { found, expected: EMPTY.len() });
    };
    match (format, length as usize) {
        (0, _) => Err(StateError::damaged("its format is 0")),
        (found, _) if found > FORMAT => Err(StateError::NewerFormat { found, supported: FORMAT }),
        (_, expected) if found < expected => Err(StateError::Truncated { found, expected }),
        (_, expected) if found > expected => Err(StateError::damaged("bytes follow its end")),
        _ => Ok(()),
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.encoder.out.truncate(0);
        self.encoder.out.extend(source.as_bytes());
        self.sections.clone_from(&source.sections);
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Snapshot {}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<_> = self.keys().collect();
        f.debug_struct("Snapshot")
            .field("keys", &keys)
            .field("len", &self.as_bytes().len())
            .finish()
    }
}
