//! The part of a lamp's square that an edge may darken.

use glam::Vec2;
use greenroom_media::Rect;

use super::outline::Edge;

/// A square with up to three cuts.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    corners: [Vec2; 8],
    count: usize,
}

impl Shadow {
    /// Both the edge and the square are measured from the lamp.
    ///
    /// An edge darkens only its outer side, so what casts a shadow is itself lit.
    pub(super) fn new([a, b]: Edge, radius: f32, Rect { min, max }: Rect) -> Self {
        let mut shadow = Self { corners: [Vec2::ZERO; 8], count: 4 };
        shadow.corners[..4].copy_from_slice(&[min, min.with_x(max.x), max, min.with_y(max.y)]);
        let outward = -(b - a).normalize_or_zero().perp();
        let depth = a.dot(outward);
        if depth <= -radius || outward == Vec2::ZERO {
            shadow.count = 0;
        }
        shadow.keep(a, outward);
        if depth > radius {
            // The penumbra ends at the rays from the lamp's far sides.
            for (end, side) in [(a, -1.0), (b, 1.0)] {
                let sine = radius / end.length() * side;
                let ray = Vec2::new((1.0 - sine * sine).sqrt(), sine).rotate(end);
                shadow.keep(end, -ray.perp() * side);
            }
        }
        shadow
    }

    /// Three corners for each of its triangles.
    pub(super) fn triangles(&self) -> impl Iterator<Item = Vec2> {
        (2..self.count).flat_map(|last| [0, last - 1, last].map(|index| self.corners[index]))
    }

    /// Cuts away what lies behind a line.
    fn keep(&mut self, point: Vec2, forward: Vec2) {
        let (Self { corners, count }, height) = (*self, |at: Vec2| (at - point).dot(forward));
        self.count = 0;
        for index in 0..count {
            let (from, to) = (corners[index], corners[(index + 1) % count]);
            let (start, end) = (height(from), height(to));
            let crossing = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
            for corner in (start >= 0.0).then_some(from).into_iter().chain(crossing) {
                if let Some(slot) = self.corners.get_mut(self.count) {
                    (*slot, self.count) = (corner, self.count + 1);
                }
            }
        }
    }
}
