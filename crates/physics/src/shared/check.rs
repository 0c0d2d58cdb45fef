//! Finds the numbers that would break the solver, before they reach it.

use std::{fmt::Display, ops::RangeInclusive};

use greenroom_entities::Entity;

use super::PhysicsError;

/// The shortest side or radius.
pub(crate) const MIN_SIZE: f32 = 0.01;
/// The longest side or radius, and how far a shape or a map may reach from its origin.
pub(crate) const MAX_SIZE: f32 = 1e6;
/// The largest position or speed. A body that falls off the map takes most of a day to get so far.
pub(crate) const MAX_VALUE: f32 = 1e9;
/// The largest impulse or force.
pub(crate) const MAX_FORCE: f32 = 1e18;
/// The most points of a polygon, a chain or a hull.
pub(crate) const MAX_POINTS: usize = 4096;

/// What is wrong with a value, before it is known whose value that is.
#[derive(Debug)]
pub(crate) struct Flaw {
    problem: String,
    help: String,
}

impl Flaw {
    pub(crate) fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { problem: problem.into(), help: help.into() }
    }

    pub(crate) fn of(self, entity: Entity) -> PhysicsError {
        PhysicsError::Entity { entity, problem: self.problem, help: self.help }
    }

    /// Says what it was found in.
    #[cfg(feature = "3d")]
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { problem: format!("for {subject}, {}", self.problem), ..self }
    }

    #[cfg(feature = "3d")]
    pub(crate) fn in_model(self, model: greenroom_media::Name) -> PhysicsError {
        PhysicsError::Model { model, problem: self.problem, help: self.help }
    }

    #[cfg(feature = "2d")]
    pub(crate) fn in_map(self, place: String) -> PhysicsError {
        PhysicsError::Map { place, problem: self.problem, help: self.help }
    }

    #[cfg(feature = "3d")]
    pub(crate) fn in_camera(self) -> PhysicsError {
        PhysicsError::Camera { problem: self.problem, help: self.help }
    }

    pub(crate) fn in_call(self, method: &'static str) -> PhysicsError {
        PhysicsError::Argument { method, problem: self.problem, help: self.help }
    }
}

pub(crate) fn within(what: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), Flaw> {
    if range.contains(&value) {
        return Ok(());
    }
    let help = format!("it must be from {} to {}", range.start(), range.end());
    Err(Flaw::new(format!("{what} is {value}"), help))
}

pub(crate) fn number(what: &str, value: f32, limit: f32) -> Result<(), Flaw> {
    within(what, value, -limit..=limit)
}

pub(crate) fn size(what: &str, value: f32) -> Result<(), Flaw> {
    within(what, value, MIN_SIZE..=MAX_SIZE)
}

pub(crate) fn vector<const N: usize>(
    what: &str,
    value: impl AsRef<[f32; N]> + Display,
    limit: f32,
) -> Result<(), Flaw> {
    if value.as_ref().iter().all(|part| part.abs() <= limit) {
        return Ok(());
    }
    let help = if value.as_ref().iter().any(|part| part.is_nan()) {
        "look for a division by zero, or a `normalize` that should be `normalize_or_zero`".into()
    } else {
        format!("each part must be from -{limit} to {limit}")
    };
    Err(Flaw::new(format!("{what} is {value}"), help))
}

/// Checks the two bodies of a joint.
pub(crate) fn ends([first, second]: [Entity; 2]) -> Result<(), Flaw> {
    if first == second {
        return Err(Flaw::new("the joint ties a body to itself", "name two different entities"));
    }
    Ok(())
}

pub(crate) fn limits(limits: Option<[f32; 2]>) -> Result<(), Flaw> {
    let Some([least, most]) = limits else { return Ok(()) };
    number("the joint's lower limit", least, MAX_VALUE)?;
    within("the joint's upper limit", most, least..=MAX_VALUE)
}

pub(crate) fn spring(length: f32, frequency: f32, damping: f32) -> Result<(), Flaw> {
    within("the spring's `length`", length, 0.0..=MAX_SIZE)?;
    within("the spring's `frequency`", frequency, 0.0..=1000.0)?;
    within("the spring's `damping`", damping, 0.0..=1000.0)
}

pub(crate) fn material(friction: f32, bounce: f32) -> Result<(), Flaw> {
    within("the `friction`", friction, 0.0..=1000.0)?;
    within("the `bounce`", bounce, 0.0..=1.0)
}
