//! Finds state that grows without bound, by leaving the game alone.
//!
//! What grows as the player acts, such as an undo stack, stops at once. What has a cap stops later.
//! A field stays suspect while it keeps up its pace, and is a fault once it is past any likely cap.

use foldhash::fast::FixedState;
use greenroom_abstractions::InputEvent;
use greenroom_state::{Leaf, Snapshot, StateError, Walker};
use indexmap::IndexMap;

use super::{Fault, Kind};
use crate::{Input, Run, Trail};

/// The ticks from one measurement to the next.
const STEP_TICKS: usize = 256;

/// A field that still grows after so many ticks, and has gained more than so many items, is a fault.
/// At 60 ticks a second, the times are half a minute, five minutes and an hour.
const LIMITS: [(usize, usize); 3] = [(1800, 100_000), (18_000, 10_000), (LAST_TICK, LEAST_GAIN)];
const LAST_TICK: usize = 216_000;
const LEAST_GAIN: usize = 2048;

/// What the key of such a fault has before its field.
const KEY: &str = "growth ";

/// So many bytes of text or data count as an item.
const ITEM_BYTES: usize = 16;

/// A game that is left alone from some moment on.
pub(super) struct Soak {
    /// The way to that moment, and the game's clock then.
    start: (Trail, u64),
    steps: usize,
    /// By shape. Of the collections that share one, the longest counts.
    suspects: IndexMap<u64, Suspect, FixedState>,
}

struct Suspect {
    key: String,
    /// How many items it had at the start, and after each step.
    lengths: Vec<usize>,
    is_bytes: bool,
}

impl Soak {
    /// The steps that it takes to tell what is suspect.
    pub(super) const FIRST_STEPS: usize = 2;
    pub(super) const FIRST_TICKS: usize = Self::FIRST_STEPS * STEP_TICKS;

    pub(super) fn begin(run: &mut Run) -> Result<Self, Fault> {
        let start = (run.trail(), run.game().status().tick);
        let mut soak = Self { start, steps: 0, suspects: IndexMap::default() };
        soak.measure(run).map(|()| soak)
    }

    /// The keys of the faults that it may yet find.
    pub(super) fn suspects(&self) -> impl Iterator<Item = &str> {
        self.suspects.values().map(|suspect| &*suspect.key)
    }

    pub(super) fn is_young(&self) -> bool {
        self.steps < Self::FIRST_STEPS
    }

    pub(super) fn is_over(&self) -> bool {
        !self.is_young() && self.suspects.is_empty()
    }

    /// Goes on from where it left the run, with the fields whose keys are `wanted`. An error is a
    /// field that grows without bound, or any other fault on the way.
    pub(super) fn step(
        &mut self,
        run: &mut Run,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        // A key that stays down would be the player acting.
        let (let_go, idle) = (Input::new([InputEvent::FocusLost]), Input::default());
        for tick in 0..STEP_TICKS {
            let input = if self.steps + tick == 0 { &let_go } else { &idle };
            run.tick(input).map_err(|error| Fault::failed_tick(&error).at(run))?;
        }
        self.steps += 1;
        self.measure(run)?;
        if self.is_young() {
            return Ok(());
        }
        self.suspects.retain(|_, suspect| suspect.keeps_growing() && !run.has_quit());
        // Such data is a cache, as of a physics world, that follows a collection.
        let has_collection = self.suspects.values().any(|suspect| !suspect.is_bytes);
        self.suspects.retain(|_, it| wanted(&it.key) && !(it.is_bytes && has_collection));
        let Some(at) = self.suspects.values().position(Suspect::is_unbounded) else {
            return Ok(());
        };
        self.suspects.shift_remove_index(at).map_or(Ok(()), |(_, it)| Err(self.fault(&it)))
    }

    fn fault(&self, suspect: &Suspect) -> Fault {
        let (field, ticks) = (suspect.key.trim_start_matches(KEY), self.steps * STEP_TICKS);
        let cause = format!("`{field}` grows without bound while the player does nothing");
        let advice = format!(
            "it gained {} items in the next {ticks} ticks, and had not slowed down. Remove what is spent, or give it a cap",
            suspect.gain()
        );
        let fault = Fault::new(Kind::Growth, suspect.key.clone(), cause).advise(advice);
        Fault { trail: self.start.0.clone(), tick: Some(self.start.1), ..fault }
    }

    fn measure(&mut self, run: &mut Run) -> Result<(), Fault> {
        let measured = run.snapshot().and_then(|snapshot| Ok(self.note_lengths(snapshot)?));
        measured.map_err(|error| Fault::uncapturable(&error).at(run))
    }

    fn note_lengths(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        let (steps, suspects) = (self.steps, &mut self.suspects);
        suspects.values_mut().for_each(|suspect| suspect.lengths.push(0));
        let mut note = |shape, length: usize, is_bytes, pattern: &dyn Fn() -> String| {
            if steps <= Self::FIRST_STEPS && !suspects.contains_key(&shape) {
                let (key, lengths) = (format!("{KEY}{}", pattern()), vec![0; steps + 1]);
                suspects.insert(shape, Suspect { key, lengths, is_bytes });
            }
            if let Some(suspect) = suspects.get_mut(&shape) {
                suspect.lengths[steps] = suspect.lengths[steps].max(length);
            }
        };
        // Each asynchronous command is a section of its own.
        let is_command = |key: &&str| key.starts_with("commands/");
        note(0, snapshot.keys().filter(is_command).count(), false, &|| "commands".into());
        let mut walker = Walker::default();
        snapshot.keys().filter(|key| !is_command(key)).try_for_each(|key| {
            walker.walk_section(snapshot, key, &mut |field, leaf| {
                let (length, is_bytes) = match leaf {
                    Leaf::Length(length) => (length, false),
                    Leaf::Text(text) => (text.len() / ITEM_BYTES, false),
                    Leaf::Bytes(bytes) => (bytes.len() / ITEM_BYTES, true),
                    _ => return,
                };
                note(field.shape, length, is_bytes, &|| field.pattern());
            })
        })
    }
}

impl Suspect {
    fn steps(&self) -> usize {
        self.lengths.len() - 1
    }

    fn gain_between(&self, from: usize, to: usize) -> usize {
        self.lengths[to].saturating_sub(self.lengths[from])
    }

    fn gain(&self) -> usize {
        self.gain_between(0, self.steps())
    }

    /// Whether it has kept at least half of its early pace, which must be enough to reach a limit.
    fn keeps_growing(&self) -> bool {
        let (steps, half) = (self.steps(), self.steps() / 2);
        let (early, late) = (self.gain_between(0, half), self.gain_between(half, steps));
        let can_reach = self.gain() * LAST_TICK > LEAST_GAIN * steps * STEP_TICKS;
        late > 0 && 2 * late >= early && can_reach
    }

    fn is_unbounded(&self) -> bool {
        let (steps, ticks) = (self.steps(), self.steps() * STEP_TICKS);
        self.gain_between(steps - 1, steps) > 0
            && LIMITS.iter().any(|&(after, most)| ticks >= after && self.gain() > most)
    }
}
