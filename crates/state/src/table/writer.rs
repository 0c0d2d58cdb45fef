use serde::Serialize;

use super::{COLUMN, END, FORMAT, MAGIC, RowId, TABLE};
use crate::{StateError, codec::Encoder, fault::Fault};

/// Writes [`SavedTables`](crate::SavedTables), for a `Serialize` to hand to `serialize_bytes`.
///
/// Keep one: once its buffers have grown, writing allocates nothing.
#[derive(Default)]
pub struct TableWriter {
    encoder: Encoder<'static>,
}

impl TableWriter {
    /// Starts afresh, with the ids that no row has yet, and each parent with each of its children.
    pub fn begin(
        &mut self,
        spare: impl ExactSizeIterator<Item = RowId>,
        links: impl ExactSizeIterator<Item = [RowId; 2]>,
    ) {
        let out = &mut self.encoder.out;
        out.truncate(0);
        out.extend(MAGIC);
        out.put(FORMAT.to_le_bytes());
        self.ids(spare.len(), spare);
        self.ids(2 * links.len(), links.flatten());
    }

    /// Begins a table with these rows.
    pub fn table(&mut self, ids: impl ExactSizeIterator<Item = RowId>) {
        self.encoder.out.put([TABLE]);
        self.ids(ids.len(), ids);
    }

    /// Adds a value to each row of the last table, under the name and version of their schema.
    pub fn column<T: Serialize>(
        &mut self,
        name: &str,
        version: u32,
        values: &[T],
    ) -> Result<(), StateError> {
        self.framed(name, version, &|encoder| encoder.column(values))
    }

    /// Ends the last table, and gives all that has been written.
    pub fn finish(&mut self) -> &[u8] {
        self.encoder.out.put([END]);
        &self.encoder.out
    }

    pub(super) fn framed(
        &mut self,
        name: &str,
        version: u32,
        write: &dyn Fn(&mut Encoder<'static>) -> Result<(), Fault>,
    ) -> Result<(), StateError> {
        let out = &mut self.encoder.out;
        out.put([COLUMN]);
        out.counted(name.as_bytes());
        out.put(version.to_le_bytes());
        out.put([0; 4]);
        let start = out.len();
        let written = write(&mut self.encoder);
        let out = &mut self.encoder.out;
        written
            .and_then(|()| out.patch_length(start - 4, out.len() - start))
            .map_err(|fault| StateError::Capture { key: name.into(), reason: fault.to_string() })
    }

    fn ids(&mut self, count: usize, ids: impl Iterator<Item = RowId>) {
        self.encoder.out.put((count as u32).to_le_bytes());
        let places = self.encoder.out.append(count * RowId::BYTES).as_chunks_mut().0;
        places.iter_mut().zip(ids).for_each(|(place, id)| *place = id.to_bytes());
    }
}
