use super::{MEASURES, tally::Tally};
use crate::search::hash::mix;

/// A variable drifts if waiting changes it at least so often, beside a move.
const DRIFT: f64 = 0.25;
/// The share of moves that change a variable which changes all the time.
const OFTEN: f64 = 0.08;

/// The leaves of one kind whose paths differ only in indices, such as every foe's health.
#[derive(Clone)]
pub(in crate::search) struct Variable {
    pub(in crate::search) name: String,
    pub(in crate::search) section: usize,
    pub(in crate::search) role: Role,
    /// The width of its bins, or 0 for the usual ones of its role.
    pub(in crate::search) bin: f64,
    /// Its first value, which is nothing new.
    pub(in crate::search) first: Option<u64>,
    pub(super) shape: u64,
    /// In a table, a hash of the columns that its rows have.
    pub(super) columns: u64,
    pub(super) kind: Kind,
    pub(super) tally: Tally,
    /// Whether it is the length of a list that grows with nearly every move.
    pub(super) is_stack: bool,
    pub(super) is_in_stack: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Label,
    Presence,
    Integer,
    Float,
    Length,
}

impl Kind {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Float | Self::Length)
    }
}

/// What a variable seems to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Role {
    /// A hint, the distance to the goal, or the stack of scenes.
    Measure,
    /// Where the player is.
    Place,
    /// Input changes it now and then: a key, a door, a level's number.
    Rare,
    /// Input changes it all the time: which way the hero faces, a cursor.
    Busy,
    /// It changes now and then, with no input too: a foe's mood.
    Timed,
    /// It changes all the time, with no input too: an animation, a camera, particles.
    Restless,
    /// A clock, a count of turns, or the height of an undo stack.
    Counter,
    /// Random state, or a hash.
    Noise,
}

impl Role {
    /// Whether it is part of what makes one position of the game another.
    pub(in crate::search) fn is_essential(self) -> bool {
        matches!(self, Self::Measure | Self::Place | Self::Rare | Self::Busy)
    }
}

impl Variable {
    pub(super) fn new(name: String, section: usize, shape: u64, kind: Kind) -> Self {
        let (role, tally) = (Role::Rare, Tally::default());
        let (bin, first, columns, is_stack, is_in_stack) = Default::default();
        Self { name, section, role, bin, first, shape, columns, kind, tally, is_stack, is_in_stack }
    }

    pub(super) fn measure(name: String) -> Self {
        Self { role: Role::Measure, ..Self::new(name, MEASURES, 0, Kind::Label) }
    }

    #[inline]
    pub(super) fn bin_of(&self, number: f64, exact: u64) -> u64 {
        match (self.role, self.kind) {
            (_, Kind::Label | Kind::Presence) => exact,
            _ if self.bin > 0.0 => (number / self.bin).floor() as i64 as u64,
            (Role::Counter | Role::Restless, Kind::Float) => magnitude(number, 0),
            (_, Kind::Float) => magnitude(number, 3),
            (Role::Counter | Role::Restless, _) if number.abs() > 64.0 => magnitude(number, 2),
            _ => exact,
        }
    }

    /// Changes whenever the bin of some value may have. It is 0 for a variable that is new.
    pub(in crate::search) fn binning(&self) -> u64 {
        let is_coarse = matches!(self.role, Role::Counter | Role::Restless);
        match (self.bin, is_coarse, self.is_in_stack) {
            (0.0, false, false) => 0,
            _ => mix(self.bin.to_bits(), u64::from(is_coarse) * 2 + u64::from(self.is_in_stack)),
        }
    }

    /// The side of the squares that a place is counted in, and of the finer ones if it has any.
    pub(in crate::search) fn sides(&self) -> (f64, Option<f64>) {
        if self.bin > 0.0 { (self.bin, Some(self.bin / 4.0)) } else { (1.0, None) }
    }

    /// Whether it is known to change seldom, so that a new value is an event.
    pub(in crate::search) fn is_seldom(&self) -> bool {
        self.role == Role::Rare && self.tally.moves() >= 100.0 && self.tally.rate() < 0.02
    }

    /// Whether it goes on changing for as long as a control is held.
    pub(super) fn is_continuous(&self) -> bool {
        self.tally.step() > 3.5 * self.tally.small_step()
    }

    pub(super) fn review(&mut self) {
        let (tally, old) = (&self.tally, self.role);
        if old == Role::Measure {
            return;
        }
        // A variable on the edge of two roles keeps the one that it has.
        let ease = |roles: &[Role]| if roles.contains(&old) { 0.7 } else { 1.0 };
        let drift = DRIFT * ease(&[Role::Timed, Role::Restless]);
        let drifts = tally.idle.count >= 2 && tally.idle.rate() > drift * tally.active.rate();
        let often = OFTEN * ease(&[Role::Busy, Role::Restless, Role::Counter, Role::Place]);
        let is_frequent = tally.rate() > often;
        let is_wide = self.kind == Kind::Float || tally.span() >= 6.0;
        let counts = self.kind.is_number()
            && match drifts || self.kind == Kind::Float {
                // A hero who has mostly run to the right is no clock.
                true => tally.is_one_way() && tally.two_way_steering() < 0.25,
                false => tally.is_one_way() || tally.counts_moves(),
            };
        // A count of jumps, say. A level's number changes far less often.
        let is_count =
            self.kind == Kind::Integer && tally.span() >= 12.0 && tally.rate() > often / 5.0;
        self.role = match () {
            () if tally.leaps >= 3 && tally.leaps > tally.changes() / 2 => Role::Noise,
            () if self.is_stack || counts && (is_frequent && is_wide || is_count) => Role::Counter,
            () if drifts && is_frequent => Role::Restless,
            () if drifts => Role::Timed,
            () if is_frequent => Role::Busy,
            () => Role::Rare,
        };
        self.is_stack |= self.role == Role::Counter && self.kind == Kind::Length;
    }

    pub(super) fn review_bin(&mut self) {
        let step = self.tally.step();
        let is_binned = match (self.role, self.kind) {
            (Role::Place, Kind::Integer) => step >= 8.0 && self.tally.span() > 64.0,
            (Role::Place | Role::Rare | Role::Busy | Role::Timed, Kind::Float) => step > 1e-3,
            _ => false,
        };
        let wanted = match (is_binned, self.role) {
            // A large world is counted in larger squares.
            (true, Role::Place) => (self.tally.span() / 48.0)
                .clamp(0.8 * step, if self.is_continuous() { 2.0 } else { 0.8 } * step),
            (true, _) => 0.8 * step,
            (false, _) => 0.0,
        };
        if !(self.bin * 0.7..=self.bin * 2.8).contains(&wanted) {
            // The power of two below it.
            self.bin = f64::from_bits(wanted.to_bits() >> 52 << 52);
        }
    }
}

/// The sign, the exponent and so many more bits. What is next to nothing counts as nothing.
fn magnitude(number: f64, bits: u32) -> u64 {
    if number.abs() < 0.01 { 0 } else { number.to_bits() >> (52 - bits) }
}
