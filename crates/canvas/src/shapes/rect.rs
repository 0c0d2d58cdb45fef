use glam::{Affine2, UVec2, Vec2};
use greenroom_abstractions::AssetRef;
use greenroom_media::{Image, Rect};

use super::{Paint, covered};
use crate::{
    Canvas,
    glyph_atlas::{Bitmap, Key, PixelGrid},
};

/// A corner of more pixels than this is enlarged from a smaller one.
const MAX_CORNER: f32 = 128.0;

impl Canvas<'_> {
    /// Draws a rectangle, with its edges on whole pixels.
    pub fn rect(&mut self, area: Rect, paint: impl Into<Paint>) {
        let Paint { color, radius, stroke } = paint.into();
        let Some((grid, area)) = self.snapped(area) else { return };
        if color.a <= 0.0 || !stroke.is_none_or(|width| width > 0.0) {
            return;
        }
        let half = (area.size().min_element() / 2.0).floor();
        let radius = (radius * grid.scale).round().max(0.0).min(half);
        let stroke = stroke.map(|width| (width * grid.scale).round().max(1.0));
        let stroke = stroke.filter(|&width| width <= half).unwrap_or(0.0);

        let corner = radius.max(stroke);
        let shrink = (MAX_CORNER / corner).min(1.0);
        let [radius, stroke] = [radius, stroke].map(|length| (length * shrink).ceil() as u16);
        let key = Key::Corners { radius, stroke };
        let Some(source) = self.open_shape(key, || corners(radius, stroke)) else { return };
        let tint = color.premultiplied().to_bytes();
        let slices = slices(area, corner, source, radius.max(stroke).into());
        self.list.sprites.extend(slices.map(|(area, source)| grid.sprite(area, source, tint)));
    }

    /// Fills an area with an image, of which a border of `border` pixels keeps its shape and is
    /// drawn `scale` times its size. The edges and the middle stretch. For borders that a sheet
    /// gives, see [`nine_slice_from`](Self::nine_slice_from).
    pub fn nine_slice<'r>(
        &mut self,
        image: impl Into<AssetRef<'r, Image>>,
        area: Rect,
        border: u32,
        scale: f32,
    ) {
        let Some(image) = self.find(image.into()) else { return };
        let Some((grid, area)) = self.snapped(area) else { return };
        let border = border.min((image.size().min_element() - 1) / 2) as f32;
        let half = (area.size().min_element() / 2.0).floor();
        let corner = (border * scale * grid.scale).round().max(0.0).min(half);
        self.open_run_with(image, self.filter, Affine2::IDENTITY);
        let slices = slices(area, corner, Rect::new(Vec2::ZERO, image.size().as_vec2()), border);
        self.list.sprites.extend(slices.map(|(area, source)| grid.sprite(area, source, [255; 4])));
    }

    /// An area in whole pixels, unless it has none. What is thinner than a pixel gets one.
    pub(crate) fn snapped(&self, area: Rect) -> Option<(PixelGrid, Rect)> {
        let grid = PixelGrid::new(self.transform)?;
        let (min, max) = (grid.snap(area.min), grid.snap(area.max));
        let is_real = area.min.cmplt(area.max).all() && (max - min).is_finite();
        is_real.then(|| (grid, Rect { min, max: max.max(min + 1.0) }))
    }
}

/// The parts of an area that are not empty, each with its part of a source.
fn slices(
    area: Rect,
    corner: f32,
    source: Rect,
    border: f32,
) -> impl Iterator<Item = (Rect, Rect)> {
    let slice = |whole: Rect, inset: f32, index: usize| {
        let cuts = [whole.min, whole.min + inset, whole.max - inset, whole.max];
        let (column, row) = (index % 3, index / 3);
        Rect {
            min: cuts[column].with_y(cuts[row].y),
            max: cuts[column + 1].with_y(cuts[row + 1].y),
        }
    };
    let all = (0..9).map(move |index| (slice(area, corner, index), slice(source, border, index)));
    all.filter(|(area, _)| area.size().min_element() > 0.0)
}

/// The smallest such rectangle that has a straight pixel between its corners.
fn corners(radius: u16, stroke: u16) -> Bitmap {
    let side = 2 * u32::from(radius.max(stroke)) + 1;
    let (radius, stroke, half) = (f32::from(radius), f32::from(stroke), side as f32 / 2.0);
    Bitmap::from_fn(UVec2::splat(side), |from_middle| {
        let past = from_middle.abs() - (half - radius);
        let depth = radius - past.max(Vec2::ZERO).length() - past.max_element().min(0.0);
        covered(depth) - if stroke > 0.0 { covered(depth - stroke) } else { 0.0 }
    })
}
