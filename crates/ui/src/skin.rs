use greenroom_abstractions::Handle;
use greenroom_canvas::{Canvas, Paint};
use greenroom_media::{Atlas, Color, Image, Rect};

use crate::SheetSkin;

/// The background of a widget.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Skin {
    /// A rectangle of one colour.
    Plain {
        /// Its colour.
        fill: Color,
        /// The colour of the thin line around it.
        edge: Color,
        /// The radius of its corners.
        radius: f32,
    },
    /// An image whose border keeps its shape while the rest stretches. The scene has to load it.
    NineSlice {
        /// The image.
        image: Handle<Image>,
        /// The width of its border, in its own pixels.
        border: u32,
        /// How many times their size those pixels are drawn.
        scale: f32,
    },
    /// A nine-slice from a sprite sheet, which [`Skin::sheet`] makes.
    Sheet(SheetSkin),
}

impl Skin {
    /// Nothing at all.
    pub const NONE: Self = Self::flat(Color::TRANSPARENT, 0.0);

    /// A rounded rectangle with no edge.
    pub const fn flat(fill: Color, radius: f32) -> Self {
        Self::Plain { fill, edge: Color::TRANSPARENT, radius }
    }

    /// A frame or an Aseprite slice of a sheet, with the borders that the artist set, which are drawn
    /// `scale` times their size. The scene has to load the sheet.
    pub const fn sheet(atlas: Handle<Atlas>, name: &'static str, scale: f32) -> Self {
        Self::Sheet(SheetSkin::new(atlas, name, scale))
    }

    pub(crate) const fn scaled(mut self, factor: f32) -> Self {
        if let Self::Plain { radius, .. } = &mut self {
            *radius *= factor;
        }
        self
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Plain { fill, edge, radius } => {
                canvas.rect(area, Paint::fill(fill).rounded(radius));
                canvas.rect(area, Paint::outline(edge, 1.0).rounded(radius));
            }
            Self::NineSlice { image, border, scale } => {
                canvas.nine_slice(image, area, border, scale)
            }
            Self::Sheet(skin) => skin.draw(canvas, area),
        }
    }
}
