use glam::Vec2;
use greenroom_entities::Component;
use greenroom_state::Schema;
use serde::{Deserialize, Serialize};

use crate::physics2d::{
    Touch,
    check::{self, Flaw, MAX_SIZE, MAX_VALUE},
    geometry::UP,
};

/// The component for something that walks: it goes where it is steered, and slides along what is in
/// its way. It takes the place of a [`Body`](crate::physics2d::Body), and needs a convex
/// [`Collider`](crate::physics2d::Collider).
///
/// ```
/// # use greenroom_physics::physics2d::Character;
/// # let (run, wants_to_jump) = (1.0, true);
/// let mut hero = Character::platformer();
///
/// // In each tick, before the step:
/// hero.velocity.x = run * 90.0;
/// if wants_to_jump && hero.is_on_ground() {
///     hero.velocity.y = -280.0;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// In units a second, and relative to the ground that it stands on. Each step adds gravity, and
    /// takes away what runs into a floor, a wall or a ceiling. On a slope it stays level.
    pub velocity: Vec2,
    /// Tells floors from walls and ceilings. If it is zero, everything is a wall.
    pub up: Vec2,
    /// Multiplies the gravity that it feels.
    pub gravity_scale: f32,
    /// The steepest floor, in radians. It slides down anything steeper. The default is 50°.
    pub max_slope: f32,
    /// The highest step that it walks up or down without leaving the ground. The default is 4.
    pub step_height: f32,
    /// How hard it pushes dynamic bodies, as the acceleration that this force would give its own
    /// mass. The default of 2,000 moves about four crates of its size, and 0 moves none.
    pub strength: f32,
    /// Two characters stop one another if both are solid, as they are by default. Otherwise they
    /// pass, and are in contact meanwhile.
    pub is_solid: bool,
    pub(crate) ground: Option<Touch>,
    pub(crate) wall: Option<Touch>,
    pub(crate) ceiling: Option<Touch>,
    pub(crate) is_crushed: bool,
    pub(crate) is_dropping: bool,
}

impl Component for Character {
    fn schema() -> Schema {
        Schema::new("physics.character", 1)
    }
}

impl Character {
    /// A character that is seen from the side, and falls.
    pub const fn platformer() -> Self {
        Self {
            velocity: Vec2::ZERO,
            up: UP,
            gravity_scale: 1.0,
            max_slope: 50_f32.to_radians(),
            step_height: 4.0,
            strength: 2000.0,
            is_solid: true,
            ground: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
            is_dropping: false,
        }
    }

    /// A character that is seen from above, with no gravity and no floors.
    pub const fn top_down() -> Self {
        Self { up: Vec2::ZERO, gravity_scale: 0.0, ..Self::platformer() }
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

    /// What it stood on after the last step.
    pub const fn ground(&self) -> Option<Touch> {
        self.ground
    }

    /// The wall that it ran into in the last step, or else one that it is against.
    pub const fn wall(&self) -> Option<Touch> {
        self.wall
    }

    /// The ceiling that it ran into in the last step. Of several tiles, it is the most central.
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

    /// Has it fall through its ground in the next step, if that is one-way.
    pub const fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::vector("the character's `velocity`", self.velocity, MAX_VALUE)?;
        check::vector("the character's `up`", self.up, MAX_VALUE)?;
        check::number("the character's `gravity_scale`", self.gravity_scale, 1e6)?;
        check::within("the character's `max_slope`", self.max_slope, 0.0..=1.5)?;
        check::within("the character's `step_height`", self.step_height, 0.0..=MAX_SIZE)?;
        check::within("the character's `strength`", self.strength, 0.0..=MAX_VALUE)
    }
}
