use earcut::Earcut;
use glam::{Affine2, Vec2};
use greenroom_media::{Color, Filter, FlatVertex, Rect};

use super::{Gradient, quad, white};
use crate::{Canvas, DrawError};

/// What a polygon is filled with. A colour or a gradient converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill<'a> {
    /// One colour.
    Color(Color),
    /// Colours that change across it.
    Gradient(Gradient<'a>),
}

impl From<Color> for Fill<'_> {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl<'a> From<Gradient<'a>> for Fill<'a> {
    fn from(gradient: Gradient<'a>) -> Self {
        Self::Gradient(gradient)
    }
}

/// Memory that is kept from one polygon to the next.
#[derive(Default)]
struct Cutter {
    earcut: Earcut<f32>,
    /// In the target's pixels.
    corners: Vec<Vec2>,
    indices: Vec<usize>,
}

impl Canvas<'_> {
    /// Draws a smooth polygon. It may be concave and wind either way, but should not cross itself.
    pub fn polygon<'f>(&mut self, corners: &[Vec2], fill: impl Into<Fill<'f>>) {
        self.fill_polygon(corners, fill.into());
    }

    fn fill_polygon(&mut self, given: &[Vec2], fill: Fill) {
        let cutter = self.cache().part::<Cutter>();
        let Cutter { earcut, corners, indices } = &mut *cutter.borrow_mut();
        corners.clear();
        corners.extend(given.iter().map(|&corner| self.transform.transform_point2(corner)));
        if !corners.iter().all(|corner| corner.is_finite()) {
            return self.fail(|| DrawError::not_finite("a polygon's corner"));
        }
        corners.dedup();
        corners.truncate(
            corners.len() - usize::from(corners.len() > 1 && corners.first() == corners.last()),
        );
        let bounds = Rect::around(corners.iter().copied());
        if corners.len() < 3 || !bounds.overlaps(self.visible()) {
            return;
        }
        earcut.earcut(corners.iter().map(|corner| corner.to_array()), &[], indices);

        let (image, to_uv, color) = match fill {
            Fill::Gradient(it) => {
                (it.image(self), it.to_uv * self.transform.inverse(), Color::WHITE)
            }
            // A shader's `uv` runs across the polygon's box.
            Fill::Color(color) => {
                let from_uv = Affine2::from_scale_angle_translation(bounds.size(), 0.0, bounds.min);
                (white(self), from_uv.inverse(), color)
            }
        };
        self.open_triangles(&image, Filter::Linear, false);

        let count = corners.len();
        let edge = |index: usize| corners[(index + 1) % count] - corners[index];
        let area: f32 = (0..count).map(|it| (corners[it] - corners[0]).perp_dot(edge(it))).sum();
        let vertex = |index: usize, outward: f32, color| {
            let [before, after] =
                [index + count - 1, index].map(|it| edge(it % count).normalize().perp());
            // A sharp corner's fringe would otherwise reach far beyond it.
            let miter =
                ((before + after) / (1.0 + before.dot(after)).max(1e-3)).clamp_length_max(4.0);
            let at = corners[index % count] - miter * area.signum() * outward;
            FlatVertex::new(at, to_uv.transform_point2(at), color)
        };
        let inner = |index| vertex(index, -0.5, color);
        let outer = |index| vertex(index, 0.5, Color::TRANSPARENT);
        self.list.vertices.extend(indices.iter().map(|&index| inner(index)));
        let fringe = |it| quad([inner(it), inner(it + 1), outer(it + 1), outer(it)]);
        self.list.vertices.extend((0..count).flat_map(fringe));
    }
}
