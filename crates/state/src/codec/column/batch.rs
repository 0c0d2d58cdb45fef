use crate::codec::Output;

/// How many bytes it holds before it wraps around.
const ROOM: usize = 4096;

/// Collects the bytes of plain numbers on their way to the output.
///
/// Adding some cannot fail or branch, so a derived `Serialize` stays small enough to be inlined. It
/// is emptied when half full, and only a row that is too long to be packed can fill the other half.
pub(super) struct Batch {
    bytes: [u8; ROOM + 8],
    len: usize,
}

impl Batch {
    pub(super) const EMPTY: Self = Self { bytes: [0; _], len: 0 };

    #[inline]
    pub(super) fn put<const N: usize>(&mut self, tag: u8, bytes: [u8; N]) {
        let start = self.len % ROOM;
        self.bytes[start] = tag;
        self.bytes[start + 1..][..N].copy_from_slice(&bytes);
        self.len += 1 + N;
    }

    #[inline]
    pub(super) fn is_half_full(&self) -> bool {
        self.len > ROOM / 2
    }

    pub(super) fn flush(&mut self, out: &mut Output) {
        out.extend(&self.bytes[..std::mem::take(&mut self.len).min(ROOM)]);
    }
}
