//! Finds the numbers that would break the solver, before they reach it.

use std::ops::RangeInclusive;

use glam::Vec2;
use greenroom_entities::Entity;

use crate::PhysicsError;

/// The shortest side or radius.
pub(crate) const MIN_SIZE: f32 = 0.01;
/// The longest side or radius, and how far a shape or a map may reach from its origin.
pub(crate) const MAX_SIZE: f32 = 1e6;
/// The largest position or speed. A body that falls off the map takes most of a day to get so far.
pub(crate) const MAX_VALUE: f32 = 1e9;
/// The largest impulse or force.
pub(crate) const MAX_FORCE: f32 = 1e18;
/// The most points of a polygon or a chain.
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

    pub(crate) fn in_map(self, place: String) -> PhysicsError {
        PhysicsError::Map { place, problem: self.problem, help: self.help }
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

pub(crate) fn vector(what: &str, value: Vec2, limit: f32) -> Result<(), Flaw> {
    if value.x.abs() <= limit && value.y.abs() <= limit {
        return Ok(());
    }
    let help = if value.is_nan() {
        "look for a division by zero, or a `normalize` that should be `normalize_or_zero`".into()
    } else {
        format!("each part must be from -{limit} to {limit}")
    };
    Err(Flaw::new(format!("{what} is {value}"), help))
}
