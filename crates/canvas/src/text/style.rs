use glam::Vec2;
use greenroom_abstractions::Handle;
use greenroom_media::{Color, Font};

use super::unicode::Unicode;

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

/// The way in which a paragraph is read. Words of other scripts within it keep their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextDirection {
    /// That of its first letter, or else from left to right.
    #[default]
    Auto,
    /// As English is.
    LeftToRight,
    /// As Arabic and Hebrew are.
    RightToLeft,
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
    pub(super) align: Option<Align>,
    pub(super) line_spacing: f32,
    pub(super) weight: u16,
    pub(super) direction: TextDirection,
    pub(super) unicode: Option<&'static Unicode>,
    pub(super) outline: Option<(f32, Color)>,
    pub(super) shadow: Option<(Vec2, Color)>,
    pub(super) revealed: usize,
    pub(super) is_crisp: bool,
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
            align: None,
            line_spacing: 1.0,
            weight: Font::REGULAR,
            direction: TextDirection::Auto,
            unicode: None,
            outline: None,
            shadow: None,
            revealed: usize::MAX,
            is_crisp: false,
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

    /// Takes each grapheme cluster from the first of these fonts that has it, or else from the
    /// built-in one, or else from the game's fallback fonts. The first font decides the height of a
    /// line.
    pub const fn fonts(self, fonts: &'a [Handle<Font>]) -> Self {
        Self { fonts, unicode: Some(Unicode::FULL), ..self }
    }

    /// Sets the weight of variable fonts, as CSS does: 400 is regular, and 700 bold. Any other font
    /// has only its own.
    pub const fn weight(self, weight: u16) -> Self {
        Self { weight, ..self }
    }

    /// Sets the direction of each paragraph.
    pub const fn direction(self, direction: TextDirection) -> Self {
        Self { direction, unicode: Some(Unicode::FULL), ..self }
    }

    /// Breaks lines to fit this width. Alignment and the anchor then refer to the whole width.
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: width, unicode: Some(Unicode::FULL), ..self }
    }

    /// Aligns the lines with one another. Without this, each lies at the side that it is read from.
    pub const fn align(self, align: Align) -> Self {
        Self { align: Some(align), ..self }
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

    /// Draws a border of this width around the glyphs. It takes no room, and fades with the text.
    pub const fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// Draws a copy of the glyphs and their outline behind them. It takes no room, and fades with
    /// the text.
    pub const fn shadow(self, offset: Vec2, color: Color) -> Self {
        Self { shadow: Some((offset, color)), ..self }
    }

    /// Shows only the first grapheme clusters, each where it is in the whole text. See
    /// [`count_clusters`](crate::count_clusters).
    pub const fn reveal(self, clusters: usize) -> Self {
        Self { revealed: clusters, unicode: Some(Unicode::FULL), ..self }
    }

    /// Draws glyphs as pixel art: in whole units of the view, with no smoothing.
    pub const fn crisp(self) -> Self {
        Self { is_crisp: true, ..self }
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
