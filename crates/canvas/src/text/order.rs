use std::{
    fmt::{self, Display, Write},
    ops::Range,
};

use super::{FontId, TextDirection};
use crate::CanvasCache;

/// Everything that a layout depends on. Colours and the size of the whole are not among it.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Order {
    pub(super) text: String,
    /// The first is the style's own. It holds all of a plain text, and none of one made of spans.
    pub(super) parts: Vec<Part>,
    pub(super) fonts: Vec<FontId>,
    pub(super) wrap: Bits,
    /// None if it is set without Unicode's tables.
    pub(super) direction: Option<TextDirection>,
}

/// A stretch of text in one style.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Part {
    /// In the text's bytes.
    pub(super) end: usize,
    /// Its own fonts, which those of the first part follow.
    pub(super) fonts: Range<usize>,
    /// Its em, in those of the style.
    pub(super) scale: Bits,
    pub(super) weight: u16,
    /// If it is an icon, that one's width over its height.
    pub(super) icon: Option<Bits>,
}

/// A number that can be part of a key.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Bits(u32);

impl Bits {
    pub(super) fn new(number: f32) -> Self {
        Self(number.to_bits())
    }

    pub(super) fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl Order {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.parts.clear();
        self.fonts.clear();
    }

    /// Adds text until it is full.
    pub(super) fn push(&mut self, text: &dyn Display) {
        _ = write!(self, "{text}");
    }

    /// Becomes like another, in the buffers that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.parts.clone_from(&other.parts);
        self.fonts.clone_from(&other.fonts);
        (self.wrap, self.direction) = (other.wrap, other.direction);
    }

    /// The places in `fonts` of those that a part may use, the best first.
    pub(super) fn fonts_of(&self, part: usize) -> impl Iterator<Item = usize> + Clone {
        let shared = if part == 0 { 0..0 } else { self.parts[0].fonts.clone() };
        self.parts[part].fonts.clone().chain(shared)
    }
}

impl Write for Order {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(CanvasCache::MAX_TEXT - self.text.len());
        self.text.push_str(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
