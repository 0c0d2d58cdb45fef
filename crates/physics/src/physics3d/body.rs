use glam::Vec3;
use greenroom_entities::Component;
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use crate::shared::{
    BodyKind,
    check::{self, Flaw, MAX_FORCE, MAX_VALUE},
};

/// The component that makes an entity a rigid body. Its colliders give it shape and mass.
///
/// Each step writes its velocity and its entity's `Transform3d`, and the game may write both. A new
/// `Transform3d` is a teleport.
///
/// ```
/// # use greenroom_physics::physics3d::Body;
/// let barrel = Body::dynamic();
/// let bullet = Body::dynamic().velocity([90.0, 0.0, 0.0]).gravity_scale(0.0).fast();
/// let lift = Body::kinematic().velocity([0.0, 1.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// In metres a second.
    pub velocity: Vec3,
    /// The axis that it turns about, as long as its radians a second.
    pub spin: Vec3,
    /// Multiplies the gravity that it feels. The default is 1.
    pub gravity_scale: f32,
    /// How quickly it loses velocity and spin, as to the air or to water. At 1 it loses
    /// about two thirds in a second. The default is 0.
    pub damping: f32,
    /// Whether contacts and joints cannot turn it.
    pub is_upright: bool,
    /// Whether it is kept from tunnelling through other bodies. No body tunnels through what is fixed.
    pub is_fast: bool,
    pub(crate) is_asleep: bool,
    pub(crate) impulse: Vec3,
    pub(crate) angular_impulse: Vec3,
    pub(crate) target: Option<Vec3>,
}

impl Component for Body {
    fn schema() -> Schema {
        Schema::new("physics3d.body", 1)
    }
}

impl Body {
    /// A body that falls, slides and tumbles.
    pub const fn dynamic() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            gravity_scale: 1.0,
            damping: 0.0,
            is_upright: false,
            is_fast: false,
            is_asleep: false,
            impulse: Vec3::ZERO,
            angular_impulse: Vec3::ZERO,
            target: None,
        }
    }

    /// A body that the game steers, such as a moving platform.
    pub const fn kinematic() -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic() }
    }

    /// A body that stays where it is.
    pub const fn fixed() -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic() }
    }

    /// Sets [`velocity`](field@Self::velocity).
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets [`spin`](field@Self::spin).
    #[must_use]
    pub fn spin(self, spin: impl Into<Vec3>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// Sets [`gravity_scale`](field@Self::gravity_scale).
    #[must_use]
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets [`damping`](field@Self::damping).
    #[must_use]
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Keeps it [upright](Self::is_upright).
    #[must_use]
    pub const fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    /// Makes it [fast](Self::is_fast).
    #[must_use]
    pub const fn fast(self) -> Self {
        Self { is_fast: true, ..self }
    }

    /// Whether it has come to rest, and is left out of the simulation until something disturbs it.
    pub const fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// Adds this, divided by its mass, to a dynamic body's velocity in the next step. For a force,
    /// apply it times `dt` in each tick.
    pub fn apply_impulse(&mut self, impulse: Vec3) {
        self.impulse += impulse;
    }

    /// Applies an impulse at some distance from its centre of mass, so that it also spins.
    pub fn apply_impulse_at(&mut self, impulse: Vec3, from_center: Vec3) {
        self.impulse += impulse;
        self.angular_impulse += from_center.cross(impulse);
    }

    /// Has a kinematic body arrive here in the next step, with whatever rides on it, and then stop.
    pub fn move_to(&mut self, position: Vec3) {
        self.target = Some(position);
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("the body's `velocity`", self.velocity, MAX_VALUE)?;
        check::vector("the body's `spin`", self.spin, MAX_VALUE)?;
        check::number("the body's `gravity_scale`", self.gravity_scale, 1e6)?;
        check::within("the body's `damping`", self.damping, 0.0..=1e6)?;
        check::vector("the body's impulse", self.impulse, MAX_FORCE)?;
        check::vector("the body's angular impulse", self.angular_impulse, MAX_FORCE)?;
        if self.target.is_some() && self.kind != BodyKind::Kinematic {
            let help = "set its `velocity`, or its `Transform3d` to teleport it";
            return Err(Flaw::new("`move_to` is only for a kinematic body", help));
        }
        check::vector("the position for `move_to`", self.target.unwrap_or_default(), MAX_VALUE)
    }
}
