use glam::{Quat, Vec3, Vec4};

use super::{
    Keyframes, LocalTransform, Placement, WeightKeyframes, keyframes::Cursor, transform::mix,
};

/// Keyframes that move the nodes of a [`Model3d`](crate::Model3d).
#[derive(Clone, Debug)]
pub struct Animation {
    name: String,
    duration: f32,
    channels: Vec<Channel>,
    /// For each channel, whether its keys are at other times than those of the one before.
    has_new_times: Vec<bool>,
}

/// What one animation does to one property of one node.
#[derive(Clone, Debug)]
pub struct Channel {
    /// The node, counted from 0 in the order of [`Model3d::visit`](crate::Model3d::visit).
    pub node: usize,
    /// How it moves.
    pub motion: Motion,
}

/// The property of a node that changes, and its values.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names explain themselves")]
pub enum Motion {
    Scale(Keyframes<Vec3>),
    Rotation(Keyframes<Quat>),
    Translation(Keyframes<Vec3>),
    /// The node is hidden where this is 0.
    Visibility(Keyframes<f32>),
    /// The weights of the morph targets of the node's meshes.
    Weights(WeightKeyframes),
}

impl Animation {
    /// An animation that lasts until the last of its keys.
    pub fn new(name: impl Into<String>, mut channels: Vec<Channel>) -> Self {
        channels.sort_by_key(|channel| channel.node);
        for channel in &mut channels {
            if let Motion::Rotation(keys) = &mut channel.motion {
                keys.measure();
            }
        }
        let times = || channels.iter().map(|channel| channel.motion.times());
        let duration = times().filter_map(|times| times.last().copied()).fold(0.0, f32::max);
        let earlier = std::iter::once(&[][..]).chain(times());
        let has_new_times = times().zip(earlier).map(|(a, b)| a != b).collect();
        Self { name: name.into(), duration, channels, has_new_times }
    }

    /// The animation's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The animation's length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The animation's channels, in the order of their nodes.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Where one node is at a time. What the animation does not move is taken from `rest`.
    pub fn sample_node(&self, node: usize, time: f32, mut rest: LocalTransform) -> LocalTransform {
        let first = self.channels.partition_point(|channel| channel.node < node);
        for Channel { motion, .. } in self.channels[first..].iter().take_while(|it| it.node == node)
        {
            motion.apply(Cursor::new(motion.times(), time), &mut rest);
        }
        rest
    }

    /// About how much memory its keys take.
    pub fn bytes(&self) -> usize {
        let bytes = |channel: &Channel| match &channel.motion {
            Motion::Scale(keys) | Motion::Translation(keys) => keys.bytes(),
            Motion::Rotation(keys) => keys.bytes(),
            Motion::Visibility(keys) | Motion::Weights(WeightKeyframes { keys, .. }) => {
                keys.bytes()
            }
        };
        self.channels.iter().map(bytes).sum()
    }

    /// Each channel, with where a time falls among its keys.
    #[inline]
    pub(super) fn cursors(&self, time: f32) -> impl Iterator<Item = (&Channel, Cursor)> {
        let mut cursor = Cursor::default();
        self.channels.iter().zip(&self.has_new_times).map(move |(channel, &has_new_times)| {
            if has_new_times {
                cursor = Cursor::new(channel.motion.times(), time);
            }
            (channel, cursor)
        })
    }
}

impl Motion {
    #[inline]
    pub(super) fn times(&self) -> &[f32] {
        match self {
            Self::Scale(keys) | Self::Translation(keys) => keys.times(),
            Self::Rotation(keys) => keys.times(),
            Self::Visibility(keys) | Self::Weights(WeightKeyframes { keys, .. }) => keys.times(),
        }
    }

    pub(super) fn hides(&self, cursor: Cursor) -> Option<bool> {
        let Self::Visibility(keys) = self else { return None };
        Some(keys.at(cursor, |from, _, _| from) == 0.0)
    }

    /// Moves a placement by glam's own arithmetic. Games keep what `visit` finds in their state, so
    /// their recordings depend on its last bits.
    pub(super) fn place(&self, cursor: Cursor, placement: Placement) -> Placement {
        let (mut scale, mut rotation, mut translation) = match placement {
            Placement::Parts(scale, rotation, translation) => (scale, rotation, translation),
            Placement::Matrix(matrix) => matrix.to_scale_rotation_translation(),
        };
        let unit = |turn: Quat| Quat::from_vec4(Vec4::from(turn).normalize_or(Vec4::W));
        match self {
            Self::Scale(keys) => scale = keys.at(cursor, Vec3::lerp),
            Self::Rotation(keys) => {
                rotation = unit(keys.at(cursor, |from, to, t| unit(from).slerp(unit(to), t)));
            }
            Self::Translation(keys) => translation = keys.at(cursor, Vec3::lerp),
            Self::Visibility(_) | Self::Weights(_) => return placement,
        }
        Placement::Parts(scale, rotation, translation)
    }

    /// Sets the part of a transform that this moves, and says whether there is one.
    #[inline]
    pub(super) fn apply(&self, cursor: Cursor, transform: &mut LocalTransform) -> bool {
        match self {
            Self::Scale(keys) => transform.scale = keys.at(cursor, mix),
            Self::Rotation(keys) => transform.rotation = keys.rotation_at(cursor),
            Self::Translation(keys) => transform.translation = keys.at(cursor, mix),
            Self::Visibility(_) | Self::Weights(_) => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use super::*;
    use crate::{Interpolation, Model3d, Node};

    #[test]
    fn a_visit_keeps_the_bits_that_recordings_hold_and_a_pose_is_near_it() {
        let unit = |turn: Quat| Quat::from_vec4(Vec4::from(turn).normalize_or(Vec4::W));
        let (from, to) = (Quat::from_rotation_x(0.3), Quat::from_xyzw(0.0, 0.707, 0.0, 0.707));
        let keys = Keyframes::new(Interpolation::Linear, vec![0.0, 1.0], vec![from, to]).unwrap();
        let turn = Channel { node: 0, motion: Motion::Rotation(keys) };
        let model = Model3d::new(vec![Node::default()], vec![Animation::new("turn", vec![turn])]);
        let animation = &model.animations()[0];
        for time in [0.0, 0.1, 0.3, 0.7, 0.9] {
            let (expected, mut found) = (unit(unit(from).slerp(unit(to), time)), Vec::new());
            model.visit(Affine3A::IDENTITY, Some((animation, time)), |_, at| found.push(at));
            assert_eq!(found, [Placement::Parts(Vec3::ONE, expected, Vec3::ZERO).to_affine()]);
            let posed = animation.sample_node(0, time, LocalTransform::IDENTITY);
            assert!(posed.rotation.abs_diff_eq(expected, 1e-5));
        }
    }
}
