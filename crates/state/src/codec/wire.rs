//! The tags and limits of the format, and how its numbers and text are read.

use crate::fault::Fault;

pub(super) const MAX_DEPTH: usize = 256;
pub(crate) const MAX_NAME: usize = 255;

pub(super) mod tag {
    pub(crate) const END: u8 = 0;
    pub(crate) const UNIT: u8 = 1;
    pub(crate) const FALSE: u8 = 2;
    pub(crate) const TRUE: u8 = 3;
    pub(crate) const UNSIGNED: u8 = 4;
    /// Followed by the number's complement, which is never negative.
    pub(crate) const NEGATIVE: u8 = 5;
    pub(crate) const F32: u8 = 6;
    pub(crate) const F64: u8 = 7;
    pub(crate) const CHAR: u8 = 8;
    pub(crate) const TEXT: u8 = 9;
    pub(crate) const BYTES: u8 = 10;
    pub(crate) const NONE: u8 = 11;
    pub(crate) const SOME: u8 = 12;
    pub(crate) const LIST: u8 = 13;
    pub(crate) const MAP: u8 = 14;
    pub(crate) const STRUCT: u8 = 15;
    pub(crate) const UNIT_VARIANT: u8 = 16;
    pub(crate) const VARIANT: u8 = 17;
    /// From here up, a tag is itself one of the numbers 0 to 127.
    pub(crate) const SMALL: u8 = 128;
}

/// Takes things from the front of some bytes.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(&'a [u8]);

#[cold]
fn ends_early() -> Fault {
    Fault::damaged("a value runs past the end of its section")
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(crate) fn rest(self) -> &'a [u8] {
        self.0
    }

    /// Takes the next byte if it is this one.
    #[inline]
    pub(crate) fn eat(&mut self, byte: u8) -> bool {
        match self.0 {
            [first, rest @ ..] if *first == byte => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8, Fault> {
        let [first, rest @ ..] = self.0 else { return Err(ends_early()) };
        self.0 = rest;
        Ok(*first)
    }

    #[inline]
    pub(crate) fn u32(&mut self) -> Result<u32, Fault> {
        let [a, b, c, d, rest @ ..] = self.0 else { return Err(ends_early()) };
        self.0 = rest;
        Ok(u32::from_le_bytes([*a, *b, *c, *d]))
    }

    #[inline]
    pub(super) fn u64(&mut self) -> Result<u64, Fault> {
        Ok(u64::from(self.u32()?) | u64::from(self.u32()?) << 32)
    }

    #[inline]
    pub(super) fn number(&mut self) -> Result<u128, Fault> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            if shift == 126 && byte > 0b11 {
                return Err(Fault::damaged("a number has more than 128 bits"));
            }
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
            shift += 7;
        }
    }

    #[inline]
    pub(super) fn index(&mut self) -> Result<usize, Fault> {
        match self.0 {
            [small @ ..0x80, rest @ ..] => {
                self.0 = rest;
                Ok(usize::from(*small))
            }
            _ => usize::try_from(self.number()?).map_err(|_| ends_early()),
        }
    }

    #[inline]
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(taken)
    }

    #[inline]
    pub(super) fn bytes(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.index()?;
        self.take(length)
    }

    #[inline]
    pub(crate) fn text(&mut self) -> Result<&'a str, Fault> {
        str::from_utf8(self.bytes()?).map_err(|_| Fault::damaged("some text is not UTF-8"))
    }
}
