use greenroom::{Input, math::FloatExt, media::Projection, prelude::*};
use serde::{Deserialize, Serialize};

/// In metres a second.
const SPEED: f32 = 3.5;
/// In radians for each logical pixel that the mouse is dragged.
const TURN: f32 = 0.004;
const MAX_PITCH: f32 = 1.3;
const EYE_HEIGHT: f32 = 1.6;

/// How far from the middle the walker may go, and how near: short of the pots, clear of the pool.
const OUTER: Vec2 = vec2(6.0, 9.6);
const INNER: Vec2 = vec2(3.5, 6.5);

/// Where the player stands and looks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Walker {
    /// East and south of the pool's middle, in metres.
    pub(crate) position: Vec2,
    /// Clockwise from north, in radians.
    pub(crate) heading: f32,
    /// Up from level, in radians.
    pitch: f32,
}

impl Default for Walker {
    /// The opening view.
    fn default() -> Self {
        Self { position: vec2(1.6, 7.9), heading: -0.18, pitch: 0.075 }
    }
}

impl Walker {
    /// Looks and walks for one tick.
    pub(crate) fn steer(&mut self, input: &Input, dt: f32) {
        if input.held("look") {
            let turn = input.pointer_motion() * TURN;
            self.heading += turn.x;
            self.pitch = (self.pitch - turn.y).clamp(-MAX_PITCH, MAX_PITCH);
        }
        self.walk(Vec2::from_angle(self.heading).rotate(input.direction()) * SPEED * dt);
    }

    fn walk(&mut self, step: Vec2) {
        // Taking one axis at a time slides the walker along whatever is in the way.
        for axis in Vec2::AXES {
            let next = self.position + step * axis;
            if next.abs().cmple(OUTER).all() && next.abs().cmpge(INNER).any() {
                self.position = next;
            }
        }
    }

    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            heading: FloatExt::lerp(self.heading, other.heading, share),
            pitch: FloatExt::lerp(self.pitch, other.pitch, share),
        }
    }

    pub(crate) fn camera(self) -> Camera {
        let eye = vec3(self.position.x, EYE_HEIGHT, self.position.y);
        let turn = Quat::from_rotation_y(-self.heading) * Quat::from_rotation_x(self.pitch);
        Camera {
            transform: Affine3A::from_rotation_translation(turn, eye),
            projection: Projection::Perspective { fov_y: 1.05, near: 0.2, far: 150.0 },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walker_stops_at_the_pool_and_slides_along_it_into_a_corner() {
        let mut walker = Walker::default();
        (0..600).for_each(|_| walker.walk(vec2(0.0, -0.05)));
        assert!((INNER.y..INNER.y + 0.06).contains(&walker.position.y));
        (0..600).for_each(|_| walker.walk(vec2(-0.05, -0.05)));
        assert!(walker.position.abs_diff_eq(-OUTER, 0.06));
    }
}
