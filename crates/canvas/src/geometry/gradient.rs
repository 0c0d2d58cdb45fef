use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};
use greenroom_media::{Color, Filter, FlatVertex, Image, Rect};

use super::quad;
use crate::{Blend, Canvas};

/// How many texels a gradient's image has from one end to the other.
const TEXELS: u32 = 256;
/// How many of those images are kept.
const MAX_KEPT: usize = 64;

/// Colours that change across a shape. Beyond its ends, the end colours go on.
///
/// ```
/// # use glam::vec2;
/// # use greenroom_canvas::Gradient;
/// # use greenroom_media::Color;
/// const DUSK: &[(f32, Color)] =
///     &[(0.0, Color::hex(0x202060)), (0.7, Color::hex(0xD06040)), (1.0, Color::hex(0xFFD080))];
/// let sky = Gradient::linear(vec2(0.0, 0.0), vec2(0.0, 180.0), DUSK);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Gradient<'a> {
    /// From the shape's coordinates to the image's, from 0 to 1.
    pub(super) to_uv: Affine2,
    is_radial: bool,
    stops: &'a [(f32, Color)],
}

/// The images of the gradients that were drawn last, with the latest at the end.
#[derive(Default)]
struct Ramps(Vec<Ramp>);

struct Ramp {
    is_radial: bool,
    stops: Vec<(f32, Color)>,
    image: Arc<Image>,
}

impl<'a> Gradient<'a> {
    /// Along a line. Each stop is a place from 0 to 1 and the colour there, in order.
    pub fn linear(from: Vec2, to: Vec2, stops: &'a [(f32, Color)]) -> Self {
        let along = (to - from) / from.distance_squared(to).max(1e-12);
        let matrix = Mat2::from_cols(Vec2::X * along.x, Vec2::X * along.y);
        Self::new(Affine2::from_mat2(matrix) * Affine2::from_translation(-from), false, stops)
    }

    /// Outwards from a point.
    pub fn radial(center: Vec2, radius: f32, stops: &'a [(f32, Color)]) -> Self {
        let radius = radius.max(1e-6);
        let scale = Affine2::from_scale(Vec2::splat(0.5 / radius));
        Self::new(scale * Affine2::from_translation(radius - center), true, stops)
    }

    /// The ends lie in the middles of the outermost texels.
    fn new(to_unit: Affine2, is_radial: bool, stops: &'a [(f32, Color)]) -> Self {
        let texel = Vec2::splat(1.0 / TEXELS as f32);
        let inset = Affine2::from_scale_angle_translation(1.0 - texel, 0.0, texel / 2.0);
        Self { to_uv: inset * to_unit, is_radial, stops }
    }

    pub(super) fn image(&self, canvas: &Canvas) -> Arc<Image> {
        let ramps = canvas.cache().part::<Ramps>();
        let ramps = &mut ramps.borrow_mut().0;
        let known =
            ramps.iter().rposition(|it| it.is_radial == self.is_radial && it.stops == self.stops);
        let ramp = known.map_or_else(|| self.ramp(), |index| ramps.remove(index));
        ramps.drain(..(ramps.len() + 1).saturating_sub(MAX_KEPT));
        ramps.push_mut(ramp).image.clone()
    }

    fn ramp(&self) -> Ramp {
        let Self { is_radial, stops, .. } = *self;
        let image = Image::from_fn([TEXELS, if is_radial { TEXELS } else { 1 }], |texel| {
            let at = texel.as_vec2() / (TEXELS - 1) as f32;
            color_at(stops, if is_radial { (at * 2.0 - 1.0).length().min(1.0) } else { at.x })
        });
        Ramp { is_radial, stops: stops.into(), image: image.expect("the size is fixed").into() }
    }
}

/// Colours are mixed by their alphas, so that a fade to nothing has no dark band.
fn color_at(stops: &[(f32, Color)], place: f32) -> Color {
    let next = stops.partition_point(|stop| stop.0 <= place);
    match (stops[..next].last(), stops.get(next)) {
        (Some(&(start, from)), Some(&(end, to))) => {
            let share = (place - start) / (end - start);
            let alpha = from.a.blend(to.a, share);
            from.blend(to, share * to.a / alpha.max(1e-6)).with_alpha(alpha)
        }
        (Some(only), None) | (None, Some(only)) => only.1,
        (None, None) => Color::TRANSPARENT,
    }
}

impl Canvas<'_> {
    /// Fills a rectangle with a gradient. For another shape, see [`polygon`](Self::polygon).
    pub fn gradient(&mut self, Rect { min, max }: Rect, gradient: Gradient) {
        self.open_triangles(&gradient.image(self), Filter::Linear, false);
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)].map(|at| {
            let uv = gradient.to_uv.transform_point2(at);
            FlatVertex::new(self.transform.transform_point2(at), uv, Color::WHITE)
        });
        self.list.vertices.extend(quad(corners));
    }
}
