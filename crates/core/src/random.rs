use std::ops::Range;

use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};

/// A seeded random source that gives the same numbers on every platform and in every version.
///
/// It is PCG-XSH-RR 64/32. The ways from its bits to ranges are fixed here too, because a
/// recording depends on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// A source that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        const STREAM: u64 = 54;
        Self(Pcg32::new(seed, STREAM))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A whole number in the range, or its start if it is empty.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let span = (i64::from(range.end) - i64::from(range.start)).max(0);
        (i64::from(range.start) + self.below(span as u64) as i64) as i32
    }

    /// `true` with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// Scales 64 bits down, which leaves a bias of `bound` in 2⁶⁴.
    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}
