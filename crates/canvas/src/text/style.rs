use glam::Vec2;
use greenroom_abstractions::Handle;
use greenroom_media::{Color, Font};

/// Where a line lies among the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

impl Align {
    /// How much of the spare room goes before a line.
    pub(super) fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Where and how text is drawn. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle<'a> {
    pub(super) position: Vec2,
    pub(super) anchor: Vec2,
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) fonts: &'a [Handle<Font>],
    pub(super) wrap: f32,
    pub(super) align: Align,
    pub(super) line_spacing: f32,
}

impl<'a> TextStyle<'a> {
    /// White text of size 16 in the built-in font, with its top left corner at `position`.
    pub const fn at(position: Vec2) -> Self {
        Self {
            position,
            anchor: Vec2::ZERO,
            size: 16.0,
            color: Color::WHITE,
            fonts: &[],
            wrap: f32::INFINITY,
            align: Align::Left,
            line_spacing: 1.0,
        }
    }

    /// The same style at another position.
    pub const fn moved_to(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the size of an em, as CSS does.
    pub const fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Takes each character from the first of these fonts that has it, or else from the built-in
    /// one. The first font decides the height of a line.
    pub const fn fonts(self, fonts: &'a [Handle<Font>]) -> Self {
        Self { fonts, ..self }
    }

    /// Breaks lines to fit this width. Alignment and the anchor then refer to the whole width.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: width, ..self }
    }

    /// Aligns the lines with one another.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Chooses the point that lies at the position: (0, 0) is the text's top left and (1, 1) its
    /// bottom right.
    pub const fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Centres each line, and anchors the text by its middle.
    pub const fn centered(self) -> Self {
        self.align(Align::Center).anchor(Vec2::splat(0.5))
    }

    /// Multiplies the distance from one line to the next.
    pub const fn line_spacing(self, factor: f32) -> Self {
        Self { line_spacing: factor, ..self }
    }

    /// Whether such text takes any room.
    pub(super) fn is_usable(&self) -> bool {
        let is_positive = |number: f32| number.is_finite() && number > 0.0;
        is_positive(self.size) && is_positive(self.line_spacing)
    }

    /// The width to wrap at, in ems.
    pub(super) fn wrap_ems(&self) -> f32 {
        if self.wrap.is_nan() { f32::INFINITY } else { (self.wrap / self.size).max(0.0) }
    }
}

impl Default for TextStyle<'_> {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl From<Vec2> for TextStyle<'_> {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}
