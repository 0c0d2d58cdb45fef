use std::{
    f32::consts::{PI, TAU},
    sync::LazyLock,
};

use glam::{Affine3A, Vec2, Vec3, vec3};
use greenroom_media::{Camera, Projection};
use rapier3d::math::Pose;
use serde::{Deserialize, Serialize};

use super::{
    Physics, PhysicsError, Shape, Targets,
    geometry::{Convert, Geometry, Piece},
};
use crate::shared::check::{self, Flaw, MAX_SIZE, MAX_VALUE};

/// A little short of straight up or down.
const MAX_PITCH: f32 = 1.5;
/// About how many seconds it takes to back out, once a wall is out of the way.
const RECOVERY: f32 = 0.25;

/// What it keeps clear around its eye. That covers the near plane of a wide lens.
static CLEARANCE: LazyLock<Geometry> =
    LazyLock::new(|| Geometry::new(&Shape::Ball(0.2)).expect("the radius is valid"));

/// A camera that circles a point, and comes closer when something is in the way. It is plain data:
/// keep it in a field of the scene.
///
/// ```
/// # use glam::{Vec2, Vec3};
/// # use greenroom_physics::physics3d::{FollowCamera, Physics, Targets};
/// # let (physics, head, stick, dt) = (Physics::default(), Vec3::Y, Vec2::X, 1.0 / 60.0);
/// let mut camera = FollowCamera::new(5.0).lag(0.1);
///
/// // In every tick, after the step.
/// camera.turn(stick * 2.0 * dt);
/// camera.follow(&physics, head, Targets::SOLID, dt)?;
///
/// // In `draw`, with `ctx.between()`.
/// let view = camera.camera(0.5);
/// # Ok::<(), greenroom_physics::physics3d::PhysicsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowCamera {
    /// In radians. At 0 it looks along -Z, and more turns it to the left.
    pub yaw: f32,
    /// In radians above the level. The default of -0.35 looks down a little.
    pub pitch: f32,
    /// How far behind its point it stays, when it has the room.
    pub distance: f32,
    /// About how many seconds it trails its point by. The default is 0.
    pub lag: f32,
    /// Its lens. The default is that of [`Camera::looking_at`].
    pub projection: Projection,
    /// After the last tick but one, and after the last.
    shots: Option<[Shot; 2]>,
}

/// Where the camera is after one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Shot {
    focus: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl FollowCamera {
    /// A camera that stays this far behind what it follows.
    pub fn new(distance: f32) -> Self {
        let projection = Camera::default().projection;
        Self { yaw: 0.0, pitch: -0.35, distance, lag: 0.0, projection, shots: None }
    }

    /// Sets [`yaw`](field@Self::yaw).
    #[must_use]
    pub const fn yaw(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    /// Sets [`pitch`](field@Self::pitch).
    #[must_use]
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets [`lag`](field@Self::lag).
    #[must_use]
    pub const fn lag(self, lag: f32) -> Self {
        Self { lag, ..self }
    }

    /// Looks further right and further down, by so many radians: the way that a stick or a mouse goes.
    pub fn turn(&mut self, by: Vec2) {
        if by.is_finite() && by != Vec2::ZERO {
            self.yaw = wrapped(self.yaw - by.x);
            self.pitch = (self.pitch - by.y).clamp(-MAX_PITCH, MAX_PITCH);
        }
    }

    /// The level direction in the world that a stick means, at most 1 long. Up on the stick, which
    /// is -y, leads away from the camera.
    pub fn heading(&self, stick: Vec2) -> Vec3 {
        let (Vec2 { x, y }, (sine, cosine)) =
            (stick.clamp_length_max(1.0), libm::sincosf(self.yaw));
        vec3(x * cosine + y * sine, 0.0, y * cosine - x * sine)
    }

    /// Has the next [`follow`](Self::follow) jump to its point, as after a teleport.
    pub const fn cut(&mut self) {
        self.shots = None;
    }

    /// Moves after a point, such as a character's head, and stays out of the `walls`. Leave that
    /// character out of them. Call it once in every tick, after the step.
    pub fn follow(
        &mut self,
        physics: &Physics,
        point: Vec3,
        walls: Targets,
        dt: f32,
    ) -> Result<(), PhysicsError> {
        self.check(point, dt).map_err(Flaw::in_camera)?;
        let room = |from: Vec3, way: Vec3| {
            let ball = Piece::Whole(&CLEARANCE, Pose::from_translation(from.convert()));
            let hit = physics.first_in_way(ball, way.convert(), walls, &|_| true);
            hit.map_or(way.length(), |hit| hit.distance)
        };
        let left = |seconds: f32| if seconds > 0.0 { seconds / (seconds + dt) } else { 0.0 };
        let last = self.shots.map(|[_, last]| last);

        // The trail may cut a corner that the point went round.
        let trail = last.map_or(Vec3::ZERO, |it| (it.focus - point) * left(self.lag));
        let focus = point + trail.normalize_or_zero() * room(point, trail);
        let mut shot = Shot { focus, yaw: self.yaw, pitch: self.pitch, distance: 0.0 };
        let free = room(focus, shot.axes()[2] * self.distance);
        let eased = last.map_or(free, |it| free + (it.distance - free) * left(RECOVERY));
        shot.distance = eased.min(free);
        self.shots = Some([last.unwrap_or(shot), shot]);
        Ok(())
    }

    /// The camera to draw with, given `ctx.between()`. Until it has followed a point, it looks at
    /// the origin.
    pub fn camera(&self, between: f32) -> Camera {
        let Self { yaw, pitch, distance, projection, .. } = *self;
        let [from, to] =
            self.shots.unwrap_or([Shot { focus: Vec3::ZERO, yaw, pitch, distance }; 2]);
        let behind = 1.0 - between;
        let shot = Shot {
            focus: to.focus - (to.focus - from.focus) * behind,
            yaw: to.yaw - wrapped(to.yaw - from.yaw) * behind,
            pitch: to.pitch - (to.pitch - from.pitch) * behind,
            // On its way in, it would show the inside of the wall.
            distance: to.distance - (to.distance - from.distance).max(0.0) * behind,
        };
        let [right, up, back] = shot.axes();
        let eye = shot.focus + back * shot.distance;
        let transform = Affine3A::from_cols(right.into(), up.into(), back.into(), eye.into());
        Camera { transform, projection }
    }

    fn check(&self, point: Vec3, dt: f32) -> Result<(), Flaw> {
        check::vector("the point", point, MAX_VALUE)?;
        check::within("`dt`", dt, 0.0..=10.0)?;
        check::number("the `yaw`", self.yaw, MAX_VALUE)?;
        check::number("the `pitch`", self.pitch, PI / 2.0)?;
        check::within("the `distance`", self.distance, 0.0..=MAX_SIZE)?;
        check::within("the `lag`", self.lag, 0.0..=MAX_SIZE)
    }
}

impl Shot {
    /// Its right, its up and its back.
    fn axes(self) -> [Vec3; 3] {
        let ((across, along), (rise, run)) = (libm::sincosf(self.yaw), libm::sincosf(self.pitch));
        let (right, back) = (vec3(along, 0.0, -across), vec3(across * run, -rise, along * run));
        [right, back.cross(right), back]
    }
}

/// The same angle, from -π to π.
fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
