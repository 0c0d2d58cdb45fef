use std::ops::{Add, Mul};

use glam::Quat;

use super::portable_quat;

/// A value over time. Before the first key and after the last, it holds still.
#[derive(Clone, Debug)]
pub struct Keyframes<T> {
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<T>,
    /// They are rotations of unit length, between which every other is of that length too.
    is_unit: bool,
}

/// The weights of a node's morph targets over time.
#[derive(Clone, Debug)]
pub struct WeightKeyframes {
    pub(super) keys: Keyframes<f32>,
    targets: usize,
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

/// Where a time falls among some keys. Channels that have the same times share one.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    key: usize,
    /// The seconds to the next key, or 0 where the value holds still.
    span: f32,
    /// How much of the span has gone.
    t: f32,
}

impl Cursor {
    #[inline]
    pub(super) fn new(times: &[f32], time: f32) -> Self {
        let next = times.partition_point(|&key| key <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == times.len() {
            return Self { key, span: 0.0, t: 0.0 };
        }
        let span = times[next] - times[key];
        Self { key, span, t: (time - times[key]) / span }
    }

    #[inline]
    fn read<T: Add<Output = T> + Mul<f32, Output = T>>(
        self,
        interpolation: Interpolation,
        value: impl Fn(usize) -> T,
        blend: impl Fn(T, T, f32) -> T,
    ) -> T {
        let Self { key, span, t } = self;
        match interpolation {
            Interpolation::Linear if span > 0.0 => blend(value(key), value(key + 1), t),
            Interpolation::Step | Interpolation::Linear => value(key),
            Interpolation::Cubic if span > 0.0 => {
                let (arrived, left) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
                value(key * 3 + 1) * (1.0 - arrived)
                    + value(key * 3 + 4) * arrived
                    + value(key * 3 + 2) * (span * t * left * left)
                    + value(key * 3 + 3) * (-span * t * t * left)
            }
            Interpolation::Cubic => value(key * 3 + 1),
        }
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Keyframes<T> {
    /// Keys at these seconds, if there are some, in order, and with as many values as they need.
    pub fn new(interpolation: Interpolation, times: Vec<f32>, values: Vec<T>) -> Option<Self> {
        Self { interpolation, times, values, is_unit: false }.checked(1)
    }

    fn checked(self, width: usize) -> Option<Self> {
        let Self { interpolation, times, values, .. } = &self;
        let each = width.checked_mul(if *interpolation == Interpolation::Cubic { 3 } else { 1 })?;
        let in_order = times.is_sorted() && times.iter().all(|time| time.is_finite());
        let whole = !values.is_empty() && Some(values.len()) == times.len().checked_mul(each);
        (in_order && whole).then_some(self)
    }

    #[inline]
    pub(super) fn at(&self, cursor: Cursor, blend: impl Fn(T, T, f32) -> T) -> T {
        cursor.read(self.interpolation, |index| self.values[index], blend)
    }

    pub(super) fn times(&self) -> &[f32] {
        &self.times
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.times[..]) + size_of_val(&self.values[..])
    }
}

impl Keyframes<Quat> {
    /// Finds out whether sampling can go without normalising, as it can for most files.
    pub(super) fn measure(&mut self) {
        self.is_unit = self.interpolation != Interpolation::Cubic
            && self.values.iter().all(|&it| portable_quat::normalize(it).abs_diff_eq(it, 1e-6));
    }

    #[inline]
    pub(super) fn rotation_at(&self, cursor: Cursor) -> Quat {
        if self.is_unit {
            return self.at(cursor, portable_quat::slerp);
        }
        let unit = portable_quat::normalize;
        unit(self.at(cursor, |from, to, t| portable_quat::slerp(unit(from), unit(to), t)))
    }
}

impl WeightKeyframes {
    /// As [`Keyframes::new`], but each value is a run of `targets` weights.
    pub fn new(
        interpolation: Interpolation,
        times: Vec<f32>,
        values: Vec<f32>,
        targets: usize,
    ) -> Option<Self> {
        let keys = Keyframes { interpolation, times, values, is_unit: false };
        Some(Self { keys: keys.checked(targets)?, targets })
    }

    pub(super) fn write(&self, cursor: Cursor, weights: &mut [f32]) {
        for (target, weight) in weights.iter_mut().take(self.targets).enumerate() {
            let value = |index: usize| self.keys.values[index * self.targets + target];
            *weight = cursor.read(self.keys.interpolation, value, |a, b, t| a + (b - a) * t);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_interpolation_passes_through_its_keys_and_holds_at_the_ends() {
        let samples = |interpolation, values: &[f32]| {
            let keys = Keyframes::new(interpolation, vec![1.0, 3.0], values.to_vec()).unwrap();
            [f32::NAN, 1.0, 1.5, 2.0, 3.0, 9.0]
                .map(|time| keys.at(Cursor::new(keys.times(), time), |a, b, t| a + (b - a) * t))
        };
        assert_eq!(samples(Interpolation::Step, &[1.0, 27.0]), [1.0, 1.0, 1.0, 1.0, 27.0, 27.0]);
        assert_eq!(samples(Interpolation::Linear, &[1.0, 27.0]), [1.0, 1.0, 7.5, 14.0, 27.0, 27.0]);
        // These are the values and slopes of t³, which a cubic reproduces exactly.
        let cube = [0.0, 1.0, 3.0, 27.0, 27.0, 0.0];
        assert_eq!(samples(Interpolation::Cubic, &cube), [1.0, 1.0, 3.375, 8.0, 27.0, 27.0]);
    }

    #[test]
    fn weights_on_a_curve_are_read_in_runs() {
        // The first target is t³ again, and the second is 5.
        let values = [0.0, 1.0, 3.0, 27.0, 27.0, 0.0].into_iter().zip([0.0, 5.0, 0.0].repeat(2));
        let values = values.flat_map(<[f32; 2]>::from).collect();
        let keys = WeightKeyframes::new(Interpolation::Cubic, vec![1.0, 3.0], values, 2).unwrap();
        let mut weights = [9.0; 3];
        keys.write(Cursor::new(&[1.0, 3.0], 2.0), &mut weights);
        assert_eq!(weights, [8.0, 5.0, 9.0]);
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
        for targets in [0, 2, usize::MAX] {
            assert!(
                WeightKeyframes::new(Interpolation::Step, vec![0.0], vec![0.0], targets).is_none()
            );
        }
    }
}
