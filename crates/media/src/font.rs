use std::{fmt, sync::Arc};

/// A TrueType or OpenType font: its file, which has been checked, with its name and metrics.
///
/// The metrics are in ems, so multiply them by the size of the text.
#[derive(Clone, PartialEq)]
pub struct Font {
    /// The whole file. The font is its first face.
    pub file: Arc<[u8]>,
    /// The full name, such as `Fira Mono Medium`. It is empty if the file gives none.
    pub name: String,
    /// How far a line reaches above its baseline.
    pub ascent: f32,
    /// How far a line reaches below its baseline.
    pub descent: f32,
    /// The space between one line's descent and the next one's ascent.
    pub line_gap: f32,
}

impl Font {
    /// From one baseline to the next.
    pub fn line_height(&self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?})", self.name)
    }
}
