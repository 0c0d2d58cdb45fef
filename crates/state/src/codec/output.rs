use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use crate::fault::Fault;

const MAX_LENGTH: usize = 1 << 30;

/// Growing bytes. With a `Vec`, a development build would spend most of a capture in unoptimised
/// calls to `push`; indexing a slice is built into the language.
#[derive(Default)]
pub(crate) struct Output {
    room: Box<[u8]>,
    len: usize,
}

impl Output {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    // Always, or a development build would call this crate's unoptimised instance of it.
    #[inline(always)]
    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        self.reserve(N);
        let (room, start, mut index) = (&mut *self.room, self.len, 0);
        while index < N {
            room[start + index] = bytes[index];
            index += 1;
        }
        self.len += N;
    }

    #[inline]
    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len());
        self.room[self.len..self.len + bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Adds bytes, all of which the caller must fill.
    pub(crate) fn append(&mut self, count: usize) -> &mut [u8] {
        self.reserve(count);
        self.len += count;
        &mut self.room[self.len - count..self.len]
    }

    /// Seven bits a byte, lowest first.
    #[inline]
    pub(super) fn number(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.put([number as u8 | 0x80]);
            number >>= 7;
        }
        self.put([number as u8]);
    }

    /// Bytes after their length.
    #[inline]
    pub(crate) fn counted(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u128);
        self.extend(bytes);
    }

    /// Fills in the four bytes that were left for a length.
    pub(crate) fn patch_length(&mut self, at: usize, length: usize) -> Result<(), Fault> {
        if length > MAX_LENGTH {
            return Err(Fault::other("a snapshot holds at most 1 GiB"));
        }
        self[at..at + 4].copy_from_slice(&(length as u32).to_le_bytes());
        Ok(())
    }

    #[inline]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.len + more > self.room.len() {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let mut room = vec![0; (self.len + more).max(2 * self.len)];
        room[..self.len].copy_from_slice(self);
        self.room = room.into();
    }
}

impl From<Vec<u8>> for Output {
    fn from(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len(), room: bytes.into() }
    }
}

impl Deref for Output {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.room[..self.len]
    }
}

impl DerefMut for Output {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.room[..self.len]
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.extend(text.as_bytes());
        Ok(())
    }
}
