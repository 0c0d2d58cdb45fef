use glam::Vec3;
use greenroom_entities::Component;
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use super::Touch;
use crate::shared::check::{self, Flaw, MAX_SIZE, MAX_VALUE};

/// The component for something that walks: it goes where it is steered, and slides along what is in
/// its way. It takes the place of a [`Body`](super::Body), and needs a [`Collider`](super::Collider)
/// that is a capsule or a ball. Its up is +Y.
///
/// ```
/// # use greenroom_physics::physics3d::Character;
/// # let (heading, wants_to_jump) = (glam::Vec3::X, true);
/// let mut hero = Character::new();
///
/// // In each tick, before the step:
/// hero.walk(heading * 4.0);
/// if wants_to_jump && hero.is_on_ground() {
///     hero.velocity.y = 5.0;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// In metres a second, and relative to the ground that it stands on. Each step adds gravity, and
    /// takes away what runs into a floor, a wall or a ceiling. On a slope it stays level.
    pub velocity: Vec3,
    /// Multiplies the gravity that it feels.
    pub gravity_scale: f32,
    /// The steepest floor, in radians. It slides down anything steeper. The default is 50°.
    pub max_slope: f32,
    /// The highest step that it walks up or down without leaving the ground. The default is 0.35.
    pub step_height: f32,
    /// How hard it pushes dynamic bodies, as the acceleration that this force would give its own
    /// mass. On Earth, the default of 40 moves about eight times that mass. At 0 it moves nothing.
    pub strength: f32,
    /// Two characters stop one another if both are solid, as they are by default. Otherwise they
    /// pass, and are in contact meanwhile.
    pub is_solid: bool,
    pub(crate) ground: Option<Touch>,
    pub(crate) wall: Option<Touch>,
    pub(crate) ceiling: Option<Touch>,
    pub(crate) is_crushed: bool,
}

impl Component for Character {
    fn schema() -> Schema {
        Schema::new("physics3d.character", 1)
    }
}

impl Character {
    /// A character of about a person's size, at rest.
    pub const fn new() -> Self {
        Self {
            velocity: Vec3::ZERO,
            gravity_scale: 1.0,
            max_slope: 50_f32.to_radians(),
            step_height: 0.35,
            strength: 40.0,
            is_solid: true,
            ground: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
        }
    }

    /// Sets [`max_slope`](field@Self::max_slope).
    #[must_use]
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets [`step_height`](field@Self::step_height).
    #[must_use]
    pub const fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets [`strength`](field@Self::strength).
    #[must_use]
    pub const fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Lets it [pass](Self::is_solid) other characters.
    #[must_use]
    pub const fn pass_characters(self) -> Self {
        Self { is_solid: false, ..self }
    }

    /// Sets the level part of its [`velocity`](Self::velocity), and leaves a jump or a fall alone.
    pub fn walk(&mut self, velocity: impl Into<Vec3>) {
        self.velocity = velocity.into().with_y(self.velocity.y);
    }

    /// What it stood on after the last step.
    pub const fn ground(&self) -> Option<Touch> {
        self.ground
    }

    /// The wall that it ran into in the last step, or else one that it is against.
    pub const fn wall(&self) -> Option<Touch> {
        self.wall
    }

    /// The ceiling that it ran into in the last step.
    pub const fn ceiling(&self) -> Option<Touch> {
        self.ceiling
    }

    /// Whether it has [`ground`](Self::ground).
    pub const fn is_on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it has a [`wall`](Self::wall).
    pub const fn is_on_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// Whether it has a [`ceiling`](Self::ceiling).
    pub const fn is_on_ceiling(&self) -> bool {
        self.ceiling.is_some()
    }

    /// Whether a kinematic body has pressed into it, and it has nowhere to go.
    pub const fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("the character's `velocity`", self.velocity, MAX_VALUE)?;
        check::number("the character's `gravity_scale`", self.gravity_scale, 1e6)?;
        check::within("the character's `max_slope`", self.max_slope, 0.0..=1.5)?;
        check::within("the character's `step_height`", self.step_height, 0.0..=MAX_SIZE)?;
        check::within("the character's `strength`", self.strength, 0.0..=MAX_VALUE)
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}
