use std::{fmt, ops::Range};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Place, Restored, Schema, StateError, Value,
    codec::{Body, Encoder, Reader},
    fault::Fault,
    index::Index,
    section::{Section, WriteValue},
    table, value,
};

const FORMAT: u32 = 1;
const MAGIC: &[u8] = b"GRST";
/// The magic, the format and the length of the whole.
const EMPTY: &[u8] = b"GRST\x01\0\0\0\x0c\0\0\0";
const LENGTH_AT: usize = 8;
const MAX_SECTIONS: usize = 1 << 22;

/// Captured state: keyed sections of flat, self-describing bytes. Equal states give equal bytes.
///
/// Keep one and [`clear`](Self::clear) it: once its buffers have grown, capturing allocates nothing.
#[derive(Default)]
pub struct Snapshot {
    /// The output counts only to the last section's end, so a failed or panicking write is unseen.
    encoder: Encoder<'static>,
    index: Index,
    /// The key that is being written, which a panic leaves here.
    open_key: String,
}

impl Snapshot {
    /// Reads what [`as_bytes`](Self::as_bytes) gave, and checks every section's checksum.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, StateError> {
        let (bytes, mut snapshot) = (bytes.into(), Self::default());
        check_header(&bytes)?;
        let mut end = EMPTY.len();
        while end < bytes.len() {
            if snapshot.keys().len() == MAX_SECTIONS {
                return Err(StateError::damaged("it has too many sections"));
            }
            let section = Section::parse(&bytes, end).map_err(StateError::damaged)?;
            end = section.body.end;
            if !snapshot.index.push(&bytes, section) {
                return Err(StateError::damaged("two sections have the same key"));
            }
        }
        snapshot.encoder.out = bytes.into();
        Ok(snapshot)
    }

    /// The whole snapshot, ready to be stored.
    pub fn as_bytes(&self) -> &[u8] {
        self.index.sections().last().map_or(EMPTY, |last| &self.encoder.out[..last.body.end])
    }

    /// Removes every section, and keeps the memory.
    pub fn clear(&mut self) {
        self.index.clear();
        self.open_key.clear();
    }

    /// The keys, in the order they were written.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.index.sections().iter().map(|section| self.text(&section.key))
    }

    /// The CRC-32 of a section: a cheap way to find where two runs of a game part.
    pub fn checksum(&self, key: &str) -> Option<u32> {
        self.section(key).map(|section| section.checksum)
    }

    /// The version of its schema that a section was saved at.
    pub fn version(&self, key: &str) -> Option<u32> {
        self.section(key).map(|section| section.version)
    }

    /// The first place where the two hold different data.
    pub fn difference(&self, other: &Self) -> Option<Place> {
        let mut keys = self.keys().chain(other.keys());
        let key = keys.find(|key| self.checksum(key) != other.checksum(key))?;
        // Tables may differ in what people are not shown, such as the next ids.
        let fault = [Self::value, Self::exact_value].into_iter().find_map(|tree| {
            value::compare(&tree(self, key).ok()??, &tree(other, key).ok()??).err()
        });
        Some(Place { key: key.into(), path: fault.map(|it| it.path()).unwrap_or_default() })
    }

    /// Where the last [`write`](Self::write) had come to, if it panicked.
    pub fn interrupted_at(&self) -> Option<Place> {
        let key = Some(&self.open_key).filter(|key| !key.is_empty())?;
        Some(Place { key: key.clone(), path: self.encoder.unfinished_path() })
    }

    /// A snapshot with the sections of both. Of two with one key, it has the one from `newer`.
    pub fn merged(&self, newer: &Self) -> Result<Self, StateError> {
        let replaced = self.index.sections().iter().map(|section| {
            newer.section(self.text(&section.key)).map_or((self, section), |it| (newer, it))
        });
        Self::copy_of(replaced.chain(newer.sections_where(|key| self.section(key).is_none())))
    }

    /// Lets `mask` overwrite text in each section's encoded value, where it stands as plain UTF-8. A
    /// section in which anything else is changed may no longer be readable.
    pub fn mask(&mut self, mask: &dyn Fn(&mut [u8])) {
        for section in self.index.sections_mut() {
            section.mask(&mut self.encoder.out, mask);
        }
    }

    /// A snapshot with those sections whose keys match.
    pub fn only(&self, matches: impl Fn(&str) -> bool) -> Result<Self, StateError> {
        Self::copy_of(self.sections_where(matches))
    }

    fn sections_where(
        &self,
        matches: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&Self, &Section)> {
        self.index
            .sections()
            .iter()
            .filter(move |it| matches(self.text(&it.key)))
            .map(move |it| (self, it))
    }

    fn copy_of<'a>(
        sections: impl Iterator<Item = (&'a Self, &'a Section)>,
    ) -> Result<Self, StateError> {
        let mut copy = Self::default();
        for (from, section) in sections {
            copy.add(from.text(&section.key), |encoder| {
                let start = encoder.out.len();
                encoder.out.extend(&from.encoder.out[section.start..section.body.end]);
                Section::parse(&encoder.out, start)
            })?;
        }
        Ok(copy)
    }

    /// Captures a value under a new key. On failure the snapshot is as it was.
    pub fn write<T: Serialize + ?Sized>(
        &mut self,
        key: &str,
        schema: &Schema,
        value: &T,
    ) -> Result<(), StateError> {
        self.capture(key, schema, &|encoder| value.serialize(encoder))
    }

    /// Adds a section that has exactly this tree, as [`exact_value`](Self::exact_value) gives it.
    pub fn write_tree(
        &mut self,
        key: &str,
        schema: &Schema,
        tree: &Value,
    ) -> Result<(), StateError> {
        let copy = |encoder: &mut Encoder| tree.encode().map(|body| encoder.out.extend(&body));
        self.add(key, |encoder| Section::write(encoder, key, schema, &copy))
    }

    fn capture(
        &mut self,
        key: &str,
        schema: &Schema,
        value: &WriteValue,
    ) -> Result<(), StateError> {
        key.clone_into(&mut self.open_key);
        let added = self.add(key, |encoder| {
            Section::write(encoder, key, schema, &|encoder| encoder.body(value)).map_err(|fault| {
                match encoder.unfinished_path() {
                    path if path.is_empty() => fault,
                    path => fault.inside(path),
                }
            })
        });
        self.open_key.clear();
        added
    }

    fn add(
        &mut self,
        key: &str,
        append: impl FnOnce(&mut Encoder<'static>) -> Result<Section, Fault>,
    ) -> Result<(), StateError> {
        let failed =
            |fault: Fault| StateError::Capture { key: key.into(), reason: fault.to_string() };
        if self.section(key).is_some() {
            return Err(StateError::DuplicateSection { key: key.into() });
        }
        let sections = self.index.sections();
        if sections.len() == MAX_SECTIONS {
            return Err(failed(Fault::other(format!("the limit is {MAX_SECTIONS} sections"))));
        }
        self.encoder.out.truncate(sections.last().map_or(0, |last| last.body.end));
        if sections.is_empty() {
            self.encoder.out.extend(EMPTY);
        }
        let section = append(&mut self.encoder).map_err(failed)?;
        self.encoder.out.patch_length(LENGTH_AT, section.body.end).map_err(failed)?;
        self.index.push(&self.encoder.out, section);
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

    /// A section as a tree for people, at the version it was saved with. [Tables](crate::SavedTables),
    /// such as an entity store's, are shown row by row, and cannot be read back from that.
    pub fn value(&self, key: &str) -> Result<Option<Value>, StateError> {
        let mut value = self.exact_value(key)?;
        value.iter_mut().for_each(table::show_tables);
        Ok(value)
    }

    /// A section as the tree that a migration step would get, in which tables are bytes.
    pub fn exact_value(&self, key: &str) -> Result<Option<Value>, StateError> {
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
        self.index.find(&self.encoder.out, key.as_bytes())
    }

    pub(crate) fn body_of(&self, key: &str) -> Option<Body<'_>> {
        self.section(key).map(|section| self.body(section))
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
        self.index.clone_from(&source.index);
        self.open_key.clear();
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
