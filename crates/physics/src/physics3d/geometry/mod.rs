//! Distances and casts between shapes, for characters, sensors and queries.
//!
//! rapier's own casts search for their normals, so a flat floor comes out slightly tilted and a
//! character drifts on it. Here a ball or a capsule gets the normal of a face, exactly.
//!
//! All of this is in rapier's version of glam, which does its sums in one order on every platform.

mod face;
mod gap;
mod piece;
mod solid;

use glam::{Quat, Vec3};
use rapier3d::{
    math::{Rotation, Vector},
    parry::bounding_volume::{Aabb, BoundingVolume},
};

pub(crate) use gap::{Gap, Impact};
pub(crate) use piece::{Piece, crosses};
pub(crate) use solid::{Geometry, Solid};

/// How far a character or a cast may sink into something before it counts as a hit.
pub(crate) const SLOP: f32 = 1.0 / 1024.0;
/// How close a character must be to touch something.
pub(crate) const TOUCH: f32 = 1.5 * SLOP;
/// How close a dynamic body must be. The solver makes a contact at the same distance.
pub(crate) const PREDICTION: f32 = 0.02;
/// Lengths that differ by less count as equal.
pub(crate) const PRECISION: f32 = 1e-4;

/// Between the game's version of glam and rapier's.
pub(crate) trait Convert {
    type Twin;

    fn convert(self) -> Self::Twin;
}

macro_rules! convert {
    ($($from:ty => $to:ty),*) => {$(
        impl Convert for $from {
            type Twin = $to;

            fn convert(self) -> $to {
                <$to>::from_array(self.to_array())
            }
        }
    )*};
}
convert!(Vec3 => Vector, Vector => Vec3, Quat => Rotation, Rotation => Quat);

/// All that a box covers on its way, and a margin.
pub(crate) fn swept(area: Aabb, motion: Vector, margin: f32) -> Aabb {
    area.merged(&area.translated(motion)).loosened(margin)
}

/// The point of a segment that is nearest to another point.
fn nearest_on(from: Vector, to: Vector, point: Vector) -> Vector {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    from + along * share.clamp(0.0, 1.0)
}
