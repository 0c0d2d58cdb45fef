use std::ops::{Add, Mul};

use glam::{Quat, Vec3, Vec4};

use super::Placement;

/// Keyframes that move the nodes of a [`Model3d`](crate::Model3d).
#[derive(Clone, Debug)]
pub struct Animation {
    name: String,
    duration: f32,
    channels: Vec<Channel>,
}

/// What one animation does to one part of one node's [`Placement`].
#[derive(Clone, Debug)]
pub struct Channel {
    /// The node, counted from 0 in the order of [`Model3d::visit`](crate::Model3d::visit).
    pub node: usize,
    /// How it moves.
    pub motion: Motion,
}

/// The part of a [`Placement`] that changes, and its values.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names explain themselves")]
pub enum Motion {
    Scale(Keyframes<Vec3>),
    Rotation(Keyframes<Quat>),
    Translation(Keyframes<Vec3>),
    /// The node is hidden where this is 0.
    Visibility(Keyframes<f32>),
}

/// A value over time. Before the first key and after the last, it holds still.
#[derive(Clone, Debug)]
pub struct Keyframes<T> {
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<T>,
}

/// What lies between two [`Keyframes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// The earlier value.
    Step,
    /// A straight line, or for a rotation the shortest arc.
    Linear,
    /// A Hermite curve. Each key has three values: the slope into it, itself, and the slope out.
    Cubic,
}

impl Animation {
    /// An animation that lasts until the last of its keys.
    pub fn new(name: impl Into<String>, mut channels: Vec<Channel>) -> Self {
        channels.sort_by_key(|channel| channel.node);
        let ends = channels.iter().filter_map(|channel| channel.motion.times().last().copied());
        Self { name: name.into(), duration: ends.fold(0.0, f32::max), channels }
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

    /// About how much memory its keys take.
    pub fn bytes(&self) -> usize {
        let values = |motion: &Motion| match motion {
            Motion::Scale(keys) | Motion::Translation(keys) => size_of_val(&keys.values[..]),
            Motion::Rotation(keys) => size_of_val(&keys.values[..]),
            Motion::Visibility(keys) => size_of_val(&keys.values[..]),
        };
        self.channels.iter().map(|it| size_of_val(it.motion.times()) + values(&it.motion)).sum()
    }
}

impl Motion {
    fn times(&self) -> &[f32] {
        match self {
            Self::Scale(keys) | Self::Translation(keys) => &keys.times,
            Self::Rotation(keys) => &keys.times,
            Self::Visibility(keys) => &keys.times,
        }
    }

    pub(super) fn hides(&self, time: f32) -> Option<bool> {
        let Self::Visibility(keys) = self else { return None };
        Some(keys.at(time, |from, _, _| from) == 0.0)
    }

    pub(super) fn apply(&self, placement: Placement, time: f32) -> Placement {
        let (mut scale, mut rotation, mut translation) = placement.to_parts();
        let unit = |turn: Quat| Quat::from_vec4(Vec4::from(turn).normalize_or(Vec4::W));
        match self {
            Self::Scale(keys) => scale = keys.at(time, Vec3::lerp),
            Self::Rotation(keys) => {
                rotation = unit(keys.at(time, |from, to, part| unit(from).slerp(unit(to), part)));
            }
            Self::Translation(keys) => translation = keys.at(time, Vec3::lerp),
            Self::Visibility(_) => return placement,
        }
        Placement::Parts(scale, rotation, translation)
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Keyframes<T> {
    /// Keys at these seconds, if there are some, in order, and with as many values as they need.
    pub fn new(interpolation: Interpolation, times: Vec<f32>, values: Vec<T>) -> Option<Self> {
        let each = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        let in_order = times.is_sorted() && times.iter().all(|time| time.is_finite());
        let whole = !times.is_empty() && values.len() == times.len() * each;
        (in_order && whole).then_some(Self { interpolation, times, values })
    }

    fn at(&self, time: f32, blend: impl Fn(T, T, f32) -> T) -> T {
        let Self { interpolation, times, values } = self;
        let value = |key: usize| match interpolation {
            Interpolation::Cubic => values[key * 3 + 1],
            _ => values[key],
        };
        let next = times.partition_point(|&key| key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == times.len() {
            return value(last);
        }
        let span = times[next] - times[last];
        let t = (time - times[last]) / span;
        match interpolation {
            Interpolation::Step => value(last),
            Interpolation::Linear => blend(value(last), value(next), t),
            Interpolation::Cubic => {
                let (arrived, left) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
                value(last) * (1.0 - arrived)
                    + value(next) * arrived
                    + values[last * 3 + 2] * (span * t * left * left)
                    + values[next * 3] * (-span * t * t * left)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn each_interpolation_passes_through_its_keys_and_holds_at_the_ends() {
        let samples = |interpolation, values: &[f32]| {
            let keys = Keyframes::new(interpolation, vec![1.0, 3.0], values.to_vec()).unwrap();
            [f32::NAN, 1.0, 1.5, 2.0, 3.0, 9.0].map(|time| keys.at(time, |a, b, t| a + (b - a) * t))
        };
        assert_eq!(samples(Interpolation::Step, &[1.0, 27.0]), [1.0, 1.0, 1.0, 1.0, 27.0, 27.0]);
        assert_eq!(samples(Interpolation::Linear, &[1.0, 27.0]), [1.0, 1.0, 7.5, 14.0, 27.0, 27.0]);
        // These are the values and slopes of t³, which a cubic reproduces exactly.
        let cube = [0.0, 1.0, 3.0, 27.0, 27.0, 0.0];
        assert_eq!(samples(Interpolation::Cubic, &cube), [1.0, 1.0, 3.375, 8.0, 27.0, 27.0]);
    }

    #[test]
    fn a_rotation_takes_the_short_way_and_leaves_a_mirroring_scale_alone() {
        let turns = vec![Quat::IDENTITY, -Quat::from_rotation_y(FRAC_PI_2)];
        let keys = Keyframes::new(Interpolation::Linear, vec![0.0, 1.0], turns).unwrap();
        let mirrored = Placement::Parts(Vec3::new(1.0, -1.0, 1.0), Quat::IDENTITY, Vec3::X);
        let (scale, rotation, translation) =
            Motion::Rotation(keys).apply(mirrored, 0.25).to_parts();
        assert!(rotation.angle_between(Quat::from_rotation_y(FRAC_PI_2 / 4.0)) < 1e-3);
        assert_eq!((scale.y, translation), (-1.0, Vec3::X));
    }

    #[test]
    fn keys_that_cannot_be_sampled_are_refused() {
        let keys = |interpolation, times: &[f32]| {
            Keyframes::new(interpolation, times.to_vec(), vec![0.0; times.len()])
        };
        assert!(keys(Interpolation::Linear, &[0.0, 0.0, 1.0]).is_some());
        assert!(keys(Interpolation::Cubic, &[0.0, 1.0]).is_none());
        for times in [&[][..], &[1.0, 0.0], &[f32::NAN]] {
            assert!(keys(Interpolation::Linear, times).is_none());
        }
    }
}
