//! Distances and casts between convex shapes, for characters, sensors and queries.
//!
//! rapier's own casts search for their normals, so a flat floor comes out slightly tilted and a
//! character drifts on it. Here a normal is that of a face, exactly.

mod gap;
mod hull;
mod polygon;
mod pose;

use glam::Vec2;
use greenroom_media::Rect;

pub(crate) use gap::{Gap, Impact};
pub(crate) use hull::{Face, Hull};
pub(crate) use polygon::{chain, convex_parts};
pub(crate) use pose::{Pose, direction, from_solver, to_solver};

/// Towards the top of the screen.
pub(crate) const UP: Vec2 = Vec2::NEG_Y;

/// The rectangle with a margin on every side.
pub(crate) fn grown(area: Rect, margin: f32) -> Rect {
    Rect { min: area.min - margin, max: area.max + margin }
}

/// The rectangle, moved.
pub(crate) fn moved(area: Rect, by: Vec2) -> Rect {
    Rect { min: area.min + by, max: area.max + by }
}

/// All that the rectangle covers on its way.
pub(crate) fn swept(area: Rect, motion: Vec2) -> Rect {
    area.union(moved(area, motion))
}

/// The point of a segment that is nearest to another point.
pub(crate) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    from + along * share.clamp(0.0, 1.0)
}
