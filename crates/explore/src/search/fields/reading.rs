use super::super::hash::mix;

/// A number that is no field of a snapshot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::search) enum Measure {
    Hint(greenroom_media::Name),
    /// How far the state is from the goal.
    Distance,
}

/// The value of each variable in one state.
#[derive(Default)]
pub(in crate::search) struct Reading {
    pub(super) samples: Vec<Sample>,
    /// Each leaf: its variable, and a hash of its path and its bin.
    pub(in crate::search) leaves: Vec<(usize, u64)>,
    /// A hash of the names of the scenes.
    pub(in crate::search) scenes: u64,
    /// The same with their instance numbers.
    pub(super) instances: u64,
    /// The section of the top scene, or `MEASURES` if there is none.
    pub(in crate::search) top: usize,
    /// The section and the checksum of each scene below it.
    pub(super) covered: Vec<(usize, Option<u32>)>,
}

/// All leaves of one variable in one state.
#[derive(Clone, Copy)]
pub(in crate::search) struct Sample {
    pub(in crate::search) count: u32,
    /// A hash of their values.
    pub(in crate::search) exact: u64,
    /// A hash of their bins.
    pub(in crate::search) binned: u64,
    pub(super) sum: f64,
    /// The first number, or the first vector.
    pub(super) head: [f64; 3],
    /// What the head's numbers are in.
    head_parent: u64,
}

impl Sample {
    pub(super) const ABSENT: Self =
        Self { count: 0, exact: 0, binned: 0, sum: 0.0, head: [0.0; 3], head_parent: 0 };

    pub(super) fn add(&mut self, parent: u64, number: f64, exact: u64, binned: u64) {
        if self.count == 0 {
            self.head_parent = parent;
        }
        if self.count < 3 && parent == self.head_parent {
            self.head[self.count as usize] = number;
        }
        self.count += 1;
        self.exact = self.exact.wrapping_add(exact);
        self.binned = self.binned.wrapping_add(binned);
        self.sum += number;
    }

    pub(super) fn head_sum(&self) -> f64 {
        self.head[0] + self.head[1] + self.head[2]
    }

    /// A hash of the square that the head is in, on a grid with this side.
    pub(in crate::search) fn square(&self, side: f64) -> u64 {
        self.head.iter().fold(0, |hash, number| mix(hash, (number / side).floor() as i64 as u64))
    }
}

impl Reading {
    #[inline]
    pub(in crate::search) fn sample(&self, variable: usize) -> &Sample {
        self.samples.get(variable).unwrap_or(&Sample::ABSENT)
    }
}
