use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Stroke;
use crate::Canvas;

/// Past this many points, the oldest go.
const MAX_POINTS: usize = 4096;

/// Where something has been lately, to draw as a ribbon that thins and fades. It is plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    seconds: f32,
    /// Each with its age, from the oldest.
    points: VecDeque<(Vec2, f32)>,
    /// The length of the last tick.
    dt: f32,
}

impl Trail {
    /// A trail that reaches this many seconds back.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, points: VecDeque::new(), dt: 0.0 }
    }

    /// Lets time pass, and leads on to a point. Call it once in every tick.
    pub fn follow(&mut self, point: Vec2, dt: f32) {
        self.dt = dt;
        if dt > 0.0 {
            self.points.iter_mut().for_each(|(_, age)| *age += dt);
            let is_old = |points: &VecDeque<_>| {
                points.get(1).is_some_and(|&(_, age)| age > self.seconds + dt)
            };
            while self.points.len() >= MAX_POINTS || is_old(&self.points) {
                self.points.pop_front();
            }
            self.points.push_back((point, 0.0));
        }
    }

    /// Forgets where it has been, as after a jump to another place.
    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// Its points with their strengths, cut at both ends to what shows at this moment.
    fn shown(&self, between: f32) -> impl Iterator<Item = (Vec2, f32)> {
        let lag = self.dt * (1.0 - between);
        let points =
            self.points.iter().map(move |&(at, age)| (at, 1.0 - (age - lag) / self.seconds));
        let segments = points.clone().zip(points.skip(1));
        let seen = segments.filter(|&((_, older), (_, newer))| newer > 0.0 && older < 1.0);
        seen.flat_map(|((from, older), (to, newer))| {
            [older.max(0.0), newer.min(1.0)]
                .map(|strength| (from.lerp(to, (strength - older) / (newer - older)), strength))
        })
    }
}

impl Canvas<'_> {
    /// Draws a trail, which has the stroke's full width and colour at its head. `between` is
    /// `ctx.between()`.
    pub fn trail(&mut self, trail: &Trail, stroke: Stroke, between: f32) {
        self.stroke(&mut trail.shown(between), stroke);
    }
}
