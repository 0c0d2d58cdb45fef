use glam::Vec2;

use crate::{Color, MapObject, ObjectShape, Rect};

/// No glyph is taken to be wider, and no line higher, than this many ems.
const LARGEST_GLYPH: f32 = 3.0;

/// How the words of a text object are set in its box. They are not cut off at its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapTextStyle {
    /// The size of an em, in the map's pixels.
    pub size: f32,
    /// The colour, before the object's opacity and the layer's tint.
    pub color: Color,
    /// Where the words lie in the box: (0, 0) is its top left and (1, 1) its bottom right.
    pub align: Vec2,
    /// Whether lines are broken to fit the box.
    pub wrap: bool,
}

/// As in Tiled: black, of size 16, at the top left and not wrapped.
impl Default for MapTextStyle {
    fn default() -> Self {
        Self { size: 16.0, color: Color::BLACK, align: Vec2::ZERO, wrap: false }
    }
}

impl MapTextStyle {
    /// All that an object's words could cover in any font, in the map's pixels, if it shows any.
    pub(super) fn reach(self, object: &MapObject) -> Option<Rect> {
        let (ObjectShape::Text(words), true) = (&object.shape, object.visible) else { return None };
        let overhang = (words.chars().count() + 1) as f32 * self.size * LARGEST_GLYPH;
        let Rect { min, max } = object.area();
        Some(Rect { min: min - overhang, max: max + overhang })
    }
}
