//! Root motion: what a clip's root joint does, handed to the game and taken out of the pose.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Quat, Vec3};
use greenroom_media::{LocalPose, LocalTransform, Model3d, Motion, Name, portable_quat};
use serde::{Deserialize, Serialize};

use crate::{AnimationError, blend::Part, models::Labelled};

/// The joint whose movement over the ground, and turn about Y, become [`RootMotion`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct RootJoint {
    joint: Name,
    turn: bool,
    vertical: bool,
}

impl RootJoint {
    /// The joint of this name, such as the hips.
    pub fn new(joint: impl Into<Name>) -> Self {
        Self { joint: joint.into(), turn: true, vertical: false }
    }

    /// Whether its turn is taken, as it is at first. A game that steers by itself leaves it.
    pub fn turn(self, turn: bool) -> Self {
        Self { turn, ..self }
    }

    /// Whether its rise and fall are taken too, as for climbing.
    pub fn vertical(self, vertical: bool) -> Self {
        Self { vertical, ..self }
    }
}

/// How far the clips carried a character in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RootMotion {
    /// In the model's space as it stood before the step.
    pub movement: Vec3,
    /// Radians about Y, after the movement.
    pub turn: f32,
}

impl RootMotion {
    /// Moves a character that is drawn at `position`, turned by `heading` radians about Y. It gives
    /// the same bits on every platform.
    pub fn apply(self, position: &mut Vec3, heading: &mut f32) {
        *position += self.movement_facing(*heading);
        *heading = shortest(*heading + self.turn);
    }

    /// The movement in the world, for a character that is turned by `heading` radians about Y.
    pub fn movement_facing(self, heading: f32) -> Vec3 {
        if heading == 0.0 {
            return self.movement;
        }
        let ((sin, cos), Vec3 { x, y, z }) = (libm::sincosf(heading), self.movement);
        Vec3::new(x * cos + z * sin, y, z * cos - x * sin)
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self { movement: next.movement_facing(self.turn), turn: next.turn }.plus(self)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { movement: self.movement + other.movement, turn: self.turn + other.turn }
    }

    pub(crate) fn scaled(self, weight: f32) -> Self {
        Self { movement: self.movement * weight, turn: self.turn * weight }
    }

    /// What leads from this to `other`.
    fn to(self, other: Self) -> Self {
        let Self { movement, turn } = other.plus(self.scaled(-1.0));
        Self { movement: Self { movement, turn }.movement_facing(-self.turn), turn: shortest(turn) }
    }
}

/// The same angle, within half a turn of 0.
fn shortest(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { libm::remainderf(angle, TAU) }
}

/// A [`RootJoint`] in one model. The nodes above it are taken to be at rest: exporters use them to
/// change the unit and the axis that points up.
pub(crate) struct Root<'a> {
    pub(crate) node: usize,
    model: &'a Model3d,
    options: RootJoint,
    to_model: Mat3,
    to_parent: Mat3,
    origin: Vec3,
    /// The axis of a turn, in the parent's space.
    up: Vec3,
}

/// Where the joint is at one time, beside where it is as the clip starts, in the model's space.
struct Sample {
    start: Vec3,
    shift: Vec3,
    turn: f32,
}

impl<'a> Root<'a> {
    pub(crate) fn new(options: RootJoint, of: Labelled<'a>) -> Result<Self, AnimationError> {
        let (model, node) = (of.model, of.joint(options.joint)?);
        let (mut to_model, mut origin) = (Mat3::IDENTITY, Vec3::ZERO);
        for above in std::iter::successors(model.parent(node), |&node| model.parent(node)) {
            let LocalTransform { translation, rotation, scale } =
                model.rest_pose().transforms()[above];
            let map = |vector: Vec3| portable_quat::rotate(rotation, vector * scale);
            let Mat3 { x_axis, y_axis, z_axis } = to_model;
            to_model = Mat3::from_cols(map(x_axis), map(y_axis), map(z_axis));
            origin = map(origin) + translation;
        }
        let to_parent = to_model.inverse_or_zero();
        // A mirror reverses every turn.
        let up = to_parent.y_axis.normalize_or_zero() * to_model.determinant().signum();
        Ok(Self { node, model, options, to_model, to_parent, origin, up })
    }

    /// What one clip gives between two places in its cycle.
    pub(crate) fn travel(&self, part: &Part, from: f64, to: f64) -> RootMotion {
        let since_start = |time| {
            let Sample { start, shift, turn } = self.sample(part, time);
            // The turn is about the joint, which need not stand on the model's origin.
            let swung = RootMotion { movement: start, turn }.movement_facing(turn);
            RootMotion { movement: shift + (start - swung), turn }
        };
        let at = |along: f64| match along + part.offset > 1.0 {
            true => {
                since_start(part.source.animation.duration()).then(since_start(part.time(along)))
            }
            false => since_start(part.time(along)),
        };
        at(from).to(at(to))
    }

    /// Takes it out of a pose into which the clip has been sampled.
    pub(crate) fn remove(&self, part: &Part, time: f32, pose: &mut LocalPose) {
        let Sample { shift, turn, .. } = self.sample(part, time);
        let Some(joint) = pose.transforms_mut().get_mut(self.node) else { return };
        joint.translation -= self.to_parent * shift;
        if turn != 0.0 {
            let (sin, cos) = libm::sincosf(-turn / 2.0);
            let back = Quat::from_vec4((self.up * sin).extend(cos));
            joint.rotation = portable_quat::mul(back, joint.rotation);
        }
    }

    /// Whether a clip moves the joint, and so hides what the layers below do with it.
    pub(crate) fn is_moved_by(&self, part: &Part) -> bool {
        let node = self.node_in(part);
        let mut own = part.source.animation.channels().iter().filter(|it| Some(it.node) == node);
        own.any(|it| matches!(it.motion, Motion::Translation(_) | Motion::Rotation(_)))
    }

    /// The joint's number in a clip's own file.
    fn node_in(&self, part: &Part) -> Option<usize> {
        let file = part.source.file.model;
        match std::ptr::eq(file, self.model) {
            true => Some(self.node),
            false => file.counterpart(self.model, self.node),
        }
    }

    fn sample(&self, part: &Part, time: f32) -> Sample {
        let (node, rest) = (self.node_in(part), self.model.rest_pose().transforms()[self.node]);
        let at = |time| node.map_or(rest, |it| part.source.animation.sample_node(it, time, rest));
        let (first, now) = (at(0.0), at(time));

        let mut shift = self.to_model * (now.translation - first.translation);
        if !self.options.vertical {
            shift.y = 0.0;
        }
        let mut turn = 0.0;
        if self.options.turn && now.rotation != first.rotation {
            let change = portable_quat::mul(now.rotation, first.rotation.conjugate());
            turn = shortest(2.0 * libm::atan2f(change.xyz().dot(self.up), change.w));
        }
        Sample { start: self.to_model * first.translation + self.origin, shift, turn }
    }
}
