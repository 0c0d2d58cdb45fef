//! A level's background image. A map's image layer is neither cropped nor scaled, so the image is
//! drawn here at the level's own pixels, as LDtk exports it.

use std::sync::Arc;

use glam::{BVec2, UVec2, uvec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Image, Layer, LayerContent};

use super::{
    Reader,
    files::{self, Source},
    schema::{BackgroundPlace, Level},
};
use crate::problem::{Budget, Problem};

const SIDE: Budget =
    Budget::new(Image::MAX_SIDE as u64, "pixels along a side of a scaled or repeated background");

/// An image, and the columns and the rows of it that are shown. Levels that agree in these share one.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Backdrop(String, [Vec<u32>; 2]);

impl Reader<'_> {
    pub(super) fn background(&mut self, source: &Source) -> Result<Option<Layer>, LoadError> {
        let level = &source.level;
        let (Some(raw), Some(place)) = (level.bg_rel_path, &level.bg_place) else {
            return Ok(None);
        };
        let Some(path) = files::path(source.text, Some(raw))? else { return Ok(None) };
        self.backdrop(level, place, path).map_err(|problem| source.error_at(raw, problem))
    }

    fn backdrop(
        &mut self,
        level: &Level,
        place: &BackgroundPlace,
        path: String,
    ) -> Result<Option<Layer>, Problem> {
        let original = self.images[&path].clone();
        let [x, y] = [0, 1].map(|axis| samples(level, place, original.size(), axis));
        let ((left, columns), (top, rows)) = (x?, y?);
        let size = uvec2(columns.len() as u32, rows.len() as u32);
        if size.min_element() == 0 {
            return Ok(None);
        }
        let is_all = |picked: &[u32], side| picked.iter().copied().eq(0..side);
        let is_plain = is_all(&columns, original.size().x) && is_all(&rows, original.size().y);
        let key = Backdrop(path, [columns, rows]);
        let image = match self.backdrops.get(&key) {
            Some(image) => image.clone(),
            None if is_plain => original,
            None => {
                self.copies.spend(u64::from(size.element_product()) * 4)?;
                let ([columns, rows], width) = (&key.1, original.size().x);
                let mut pixels = Vec::with_capacity(size.element_product() as usize);
                for y in rows {
                    pixels.extend(
                        columns.iter().map(|x| original.pixels()[(y * width + x) as usize]),
                    );
                }
                let image = Image::new(size, pixels.into_flattened()).map_err(Problem::damaged)?;
                self.backdrops.entry(key).or_insert(Arc::new(image)).clone()
            }
        };
        let content = LayerContent::Image { image: Some(image), repeat: BVec2::FALSE };
        // No identifier in LDtk has a slash.
        let mut layer = Layer::new("/background", content);
        layer.offset = uvec2(left, top).as_vec2();
        Ok(Some(layer))
    }
}

/// Along one axis: the first pixel of the level that is covered, and which of the image's is shown
/// at each from there on.
fn samples(
    level: &Level,
    place: &BackgroundPlace,
    image: UVec2,
    axis: usize,
) -> Result<(u32, Vec<u32>), Problem> {
    let room = f64::from([level.px_wid, level.px_hei][axis]);
    let (from, length) = (place.crop_rect[axis], place.crop_rect[axis + 2]);
    let (scale, repeats) = (place.scale[axis], level.bg_pos.as_deref() == Some("Repeat"));
    if scale <= 0.0 || length <= 0.0 {
        return Ok((0, Vec::new()));
    }
    let (origin, first, end) = if repeats {
        let pivot = [level.bg_pivot_x, level.bg_pivot_y][axis].unwrap_or(0.5);
        ((pivot * (room - length * scale)).round(), 0.0, room)
    } else {
        let origin = place.top_left_px[axis];
        (origin, origin, origin + length * scale)
    };
    let [first, end] = [first, end].map(|at| at.clamp(0.0, room).round() as u32);
    SIDE.check(end.saturating_sub(first).into())?;
    let sample = |at: u32| {
        let inside = (f64::from(at) + 0.5 - origin) / scale;
        let inside = if repeats { inside.rem_euclid(length) } else { inside };
        ((from + inside) as u32).min(image[axis] - 1)
    };
    Ok((first, (first..end).map(sample).collect()))
}
