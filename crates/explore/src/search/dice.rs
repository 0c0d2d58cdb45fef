use rand_pcg::{Pcg32, rand_core::Rng};

use super::hash::mix;

/// The search's seeded random choices.
pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::new(mix(seed, 1), 1))
    }

    pub(super) fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From 0 up to, but never, 1.
    pub(super) fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / (1_u64 << 32) as f64
    }

    pub(super) fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.unit() * bound as f64) as usize
    }

    /// From `low` to `high`, both included.
    pub(super) fn between(&mut self, (low, high): (u32, u32)) -> u32 {
        low + self.below((high - low + 1) as usize) as u32
    }

    /// An index, as likely as its weight is large. `None` if no weight is positive.
    pub(super) fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let (mut left, mut last) = (self.unit() * weights.clone().sum::<f64>(), None);
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            (left, last) = (left - weight, Some(index));
            if left < 0.0 {
                break;
            }
        }
        last
    }
}
