use glam::{Vec2, vec2};
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::physics2d::{
    check::{self, Flaw, MIN_SIZE},
    geometry::{Hull, chain, convex_parts},
};

/// The form of a [`Collider`](crate::physics2d::Collider), or of a query. The first three lie around their middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A box of this width and height.
    Rect(Vec2),
    /// A circle of this radius.
    Circle(f32),
    /// A box of this width and height, whose shorter sides are half circles.
    Capsule(Vec2),
    /// A closed outline, which may be concave but must not cross itself.
    Polygon(Vec<Vec2>),
    /// An open path with no thickness, for ground and walls.
    Chain(Vec<Vec2>),
}

impl Shape {
    /// Checks it, and gives its convex parts.
    pub(crate) fn hulls(&self) -> Result<Vec<Hull>, Flaw> {
        if let Self::Rect(size) | Self::Capsule(size) = self {
            check::size("the shape's width", size.x)?;
            check::size("the shape's height", size.y)?;
        }
        let hull = match *self {
            Self::Polygon(ref points) => return convex_parts(points),
            Self::Chain(ref points) => return chain(points),
            Self::Rect(size) => Hull::rect(Rect { min: size / -2.0, max: size / 2.0 }),
            Self::Circle(radius) => {
                check::size("the shape's radius", radius)?;
                Hull::new([Vec2::ZERO], radius)
            }
            Self::Capsule(size) => {
                let radius = size.min_element() / 2.0;
                let end = vec2(size.x / 2.0 - radius, size.y / 2.0 - radius);
                if end.max_element() < MIN_SIZE {
                    Hull::new([Vec2::ZERO], radius)
                } else {
                    Hull::new([-end, end], radius)
                }
            }
        };
        Ok(vec![hull])
    }
}
