//! From a decoder's bytes to RGBA.

/// How a decoder gives its pixels.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Grey, grey and alpha, RGB or RGBA.
    pub(super) channels: u8,
    /// Whether each has 16 bits, the high byte first, and not 8.
    pub(super) is_wide: bool,
}

impl Layout {
    pub(super) fn bytes_per_pixel(self) -> u64 {
        u64::from(self.channels) * if self.is_wide { 2 } else { 1 }
    }

    pub(super) fn to_rgba(self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.is_wide {
            let narrow = |&wide| ((u32::from(u16::from_be_bytes(wide)) + 128) / 257) as u8;
            bytes = bytes.as_chunks().0.iter().map(narrow).collect();
        }
        let pixels: Vec<_> = match self.channels {
            1 => bytes.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
            2 => bytes.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
            3 => bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
            _ => return bytes,
        };
        pixels.into_flattened()
    }
}
