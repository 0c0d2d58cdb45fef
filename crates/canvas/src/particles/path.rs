use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Where an emitter is, and how it is turned. A `Vec2` or a `Vec3` converts into one, and so does
/// either in a pair with its angle or its `Quat`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub(super) position: Vec3,
    /// Clockwise, in 2D. It is not made a `Quat`, as a sine differs from one platform to the next.
    pub(super) angle: f32,
    pub(super) turn: Quat,
}

impl From<Vec2> for Place {
    fn from(position: Vec2) -> Self {
        position.extend(0.0).into()
    }
}

impl From<(Vec2, f32)> for Place {
    fn from((position, angle): (Vec2, f32)) -> Self {
        Self { angle, ..position.into() }
    }
}

impl From<Vec3> for Place {
    fn from(position: Vec3) -> Self {
        (position, Quat::IDENTITY).into()
    }
}

impl From<(Vec3, Quat)> for Place {
    fn from((position, turn): (Vec3, Quat)) -> Self {
        Self { position, angle: 0.0, turn }
    }
}

impl Place {
    pub(super) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.angle.is_finite() && self.turn.is_finite()
    }
}

/// Where an emitter was at some times, from the earliest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Path(Vec<(f64, Place)>);

impl Path {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Leads on to a place, and forgets what came before `oldest`.
    pub(super) fn extend(&mut self, time: f64, place: Place, oldest: f64) {
        let stale = self.0.partition_point(|point| point.0 <= oldest).saturating_sub(1);
        self.0.drain(..stale);
        // Standing still takes two points, however long it lasts.
        if matches!(self.0[..], [.., (_, before), (_, last)] if before == place && last == place) {
            self.0.pop();
        }
        self.0.push((time, place));
    }

    /// The place at a time.
    #[inline]
    pub(super) fn at(&self, time: f64) -> Place {
        let points = &self.0;
        let next = points.partition_point(|point| point.0 <= time);
        match (points[..next].last(), points.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) if from != to => {
                let share = ((time - start) / (end - start)) as f32;
                let turn =
                    if from.turn == to.turn { from.turn } else { from.turn.lerp(to.turn, share) };
                let angle =
                    from.angle + ((to.angle - from.angle + PI).rem_euclid(TAU) - PI) * share;
                Place { position: from.position.lerp(to.position, share), angle, turn }
            }
            (Some(only), _) | (None, Some(only)) => only.1,
            (None, None) => Vec3::ZERO.into(),
        }
    }
}
