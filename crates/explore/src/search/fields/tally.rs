use super::{Cause, Kind, reading::Sample};

/// A control must have been tried so often before anything is made of it.
const MIN_TRIES: u32 = 6;
/// A move of at least so many ticks is a hold.
const HOLD_TICKS: u32 = 7;
/// The step of a longer hold is scaled down to so many ticks.
const STEP_TICKS: f64 = 16.0;

/// How one variable has behaved.
#[derive(Clone, Default)]
pub(super) struct Tally {
    /// Over moves with no input, and over the others.
    pub(super) idle: Changes,
    pub(super) active: Changes,
    /// Which way it went with no input, and then with each control alone.
    ways: Vec<Ways>,
    all_ways: Ways,
    /// The least and the most that it has been.
    range: Option<(f64, f64)>,
    /// How far a tap takes it, and how far a hold does.
    tap: Median,
    hold: Median,
    /// The moves that it was there both before and after.
    pub(super) stays: u32,
    /// How often it has leapt, as random state and hashes do.
    pub(super) leaps: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    moves: u32,
    pub(super) count: u32,
}

#[derive(Clone, Copy, Default)]
struct Ways {
    tries: u32,
    ups: u32,
    downs: u32,
    /// Those of the downs that went back to its least.
    resets: u32,
}

/// A running estimate of a median, which a teleport now and then does not sway.
#[derive(Clone, Copy, Default)]
struct Median {
    value: f64,
    count: u32,
}

impl Median {
    fn note(&mut self, size: f64) {
        self.count = (self.count + 1).min(400);
        let most = 1.0 + 4.0 / f64::from(self.count);
        self.value =
            if self.count == 1 { size } else { size.clamp(self.value / most, self.value * most) };
    }
}

impl Changes {
    pub(super) fn rate(self) -> f64 {
        f64::from(self.count) / (f64::from(self.moves) + 4.0)
    }
}

impl Ways {
    fn share(self, count: u32) -> f64 {
        f64::from(count) / (f64::from(self.tries) + 4.0)
    }

    /// From -1, if it always goes down, to 1.
    fn trend(self) -> f64 {
        self.share(self.ups) - self.share(self.downs)
    }

    /// How much more often it goes one of the two ways than in `other`.
    fn excess(self, other: Self) -> f64 {
        let ups = self.share(self.ups) - other.share(other.ups);
        ups.max(self.share(self.downs) - other.share(other.downs))
    }

    fn note(&mut self, change: f64, is_reset: bool) {
        self.tries = self.tries.saturating_add(1);
        self.ups = self.ups.saturating_add((change > 0.0).into());
        self.downs = self.downs.saturating_add((change < 0.0).into());
        self.resets = self.resets.saturating_add((change < 0.0 && is_reset).into());
    }
}

impl Tally {
    pub(super) fn count(
        &mut self,
        (old, new): (&Sample, &Sample),
        cause: Cause,
        ticks: u32,
        kind: Kind,
    ) {
        let has_changed = old.exact != new.exact;
        let changes = if cause == Cause::Nothing { &mut self.idle } else { &mut self.active };
        changes.moves = changes.moves.saturating_add(1);
        changes.count = changes.count.saturating_add(has_changed.into());
        let has_stayed = old.count > 0 && new.count > 0;
        self.stays = self.stays.saturating_add(has_stayed.into());
        if !has_stayed || self.changes() == 0 {
            return;
        }
        let value = new.head_sum();
        // What is no number goes up whenever it changes.
        let mut change = if kind.is_number() { value - old.head_sum() } else { has_changed.into() };
        if has_changed && kind.is_number() {
            let (least, most) = self.range.unwrap_or((old.head_sum(), old.head_sum()));
            self.range = Some((least.min(value), most.max(value)));
            let size =
                if change == 0.0 && old.count == new.count { new.sum - old.sum } else { change };
            self.note_step(size.abs(), ticks, kind);
        }
        if kind == Kind::Float && change.abs() < 0.1 * self.tap.value {
            change = 0.0;
        }
        let is_reset = self.range.is_some_and(|(least, _)| value <= least);
        self.all_ways.note(change, is_reset);
        let index = match cause {
            Cause::Nothing => 0,
            Cause::Control(control) => control + 1,
            Cause::Several => return,
        };
        self.ways.resize(self.ways.len().max(index + 1), Ways::default());
        self.ways[index].note(change, is_reset);
    }

    fn note_step(&mut self, size: f64, ticks: u32, kind: Kind) {
        self.leaps = self.leaps.saturating_add((kind == Kind::Integer && size > 1e7).into());
        // What is coming to rest changes by ever less, which says nothing of its scale.
        if !(size > self.span() / 4096.0 && size < 1e100) {
            return;
        }
        if ticks < HOLD_TICKS {
            self.tap.note(size);
        } else if self.tap.count == 0
            || (2.0..1.5 * f64::from(ticks)).contains(&(size / self.tap.value))
        {
            // Less is a slide, and more is a fall back to the start.
            self.hold.note(size * (STEP_TICKS / f64::from(ticks)).min(1.0));
        }
    }

    pub(super) fn changes(&self) -> u32 {
        self.idle.count.saturating_add(self.active.count)
    }

    /// The moves in which it was there.
    pub(super) fn moves(&self) -> f64 {
        f64::from(self.idle.moves) + f64::from(self.active.moves)
    }

    /// The share of those in which it changed.
    pub(super) fn rate(&self) -> f64 {
        f64::from(self.changes()) / (self.moves() + 16.0)
    }

    /// How far a tap takes it. 0 until one has.
    pub(super) fn small_step(&self) -> f64 {
        self.tap.value
    }

    /// How far a hold takes it, if that is further.
    pub(super) fn step(&self) -> f64 {
        if self.hold.count >= 4 || self.tap.count == 0 {
            self.hold.value.max(self.tap.value)
        } else {
            self.tap.value
        }
    }

    pub(super) fn span(&self) -> f64 {
        self.range.map_or(0.0, |(least, most)| most - least)
    }

    fn tried(&self) -> impl Iterator<Item = Ways> + Clone {
        self.ways.iter().skip(1).copied().filter(|ways| ways.tries >= MIN_TRIES)
    }

    fn idle_ways(&self) -> Ways {
        self.ways.first().copied().unwrap_or_default()
    }

    /// Whether it goes one way nearly always. A fall back to its least is no countdown.
    pub(super) fn is_one_way(&self) -> bool {
        let Ways { ups, downs, resets, .. } = self.all_ways;
        ups / 6 > downs || (downs - resets) / 6 > ups
    }

    /// Whether most controls that move it move it the same way, as with a count of turns.
    pub(super) fn counts_moves(&self) -> bool {
        let ups = self.tried().filter(|ways| ways.trend() > 0.1).count();
        let falls = |ways: &Ways| ways.share(ways.downs - ways.resets) - ways.share(ways.ups) > 0.1;
        let downs = self.tried().filter(falls).count();
        let is_lopsided = |a: u64, b: u64| a.max(b) >= 3 && 3 * a.max(b) > 5 * a.min(b);
        // Undo and restart may well move a hero the same way as two of the four steps do.
        is_lopsided(ups as u64, downs as u64)
            && is_lopsided(self.all_ways.ups.into(), self.all_ways.downs.into())
    }

    /// How surely one control raises it and another lowers it, from 0 to 1.
    pub(super) fn two_way_steering(&self) -> f64 {
        let idle = self.idle_ways().trend();
        let most =
            |sign: f64| self.tried().map(|it| sign * (it.trend() - idle)).fold(0.0, f64::max);
        most(1.0).min(most(-1.0))
    }

    /// For each control, how much more it moves the variable than time does, less what chance explains.
    pub(super) fn influences(&self) -> impl Iterator<Item = f64> {
        let idle = self.idle_ways();
        self.ways.iter().skip(1).map(move |it| {
            let spread = (it.share(it.ups.max(it.downs)) + 0.05).min(0.25);
            let chance =
                (spread / f64::from(it.tries + 1) + spread / f64::from(idle.tries + 1)).sqrt();
            (it.excess(idle) - 2.5 * chance).max(0.0)
        })
    }
}
