use std::fmt;

/// Names a row of [`SavedTables`](crate::SavedTables). As text it is `12v1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId {
    /// Its slot, which a later row may have again.
    pub index: u32,
    /// Which of that slot's rows it is.
    pub generation: u32,
}

impl RowId {
    pub(crate) const BYTES: usize = 8;

    /// Reads what its `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (index, generation) = text.split_once('v')?;
        Some(Self { index: index.parse().ok()?, generation: generation.parse().ok()? })
    }

    #[inline]
    pub(super) fn to_bytes(self) -> [u8; Self::BYTES] {
        (u64::from(self.generation) << 32 | u64::from(self.index)).to_le_bytes()
    }

    pub(crate) fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let bits = u64::from_le_bytes(bytes);
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl fmt::Display for RowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}
