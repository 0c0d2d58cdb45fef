mod outline;
mod run;
mod typeface;

use std::{fmt, sync::Arc};

pub use outline::GlyphOutline;
pub use run::{ShapedGlyph, TextRun};
pub use typeface::{GlyphKind, GlyphPicture, Typeface};

/// A font: its glyphs, with its name and metrics.
///
/// The metrics are in ems, so multiply them by the size of the text.
#[derive(Clone)]
pub struct Font {
    /// The whole file. Of a collection, the font is the first.
    pub file: Arc<[u8]>,
    /// The full name, such as `Fira Mono Medium`. It is empty if the file gives none.
    pub name: String,
    /// How far a line reaches above its baseline.
    pub ascent: f32,
    /// How far a line reaches below its baseline.
    pub descent: f32,
    /// The space between one line's descent and the next one's ascent.
    pub line_gap: f32,
    /// Shapes text and gives glyphs. The loader brings that code, so a game without fonts of its own
    /// is built without it.
    pub face: Arc<dyn Typeface>,
}

impl Font {
    /// The weight of text that asks for none, on the scale of CSS.
    pub const REGULAR: u16 = 400;

    /// From one baseline to the next.
    pub fn line_height(&self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }

    /// Whether it can draw a character.
    pub fn has(&self, character: char) -> bool {
        self.face.covers(&[character])
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        let metrics = |font: &Self| [font.ascent, font.descent, font.line_gap];
        self.name == other.name && metrics(self) == metrics(other) && self.file == other.file
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?})", self.name)
    }
}
