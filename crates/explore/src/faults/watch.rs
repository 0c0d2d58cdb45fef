//! The faults that one moment of one game shows.

use greenroom_abstractions::{ENGINE_SECTION, Outbox, Playable, Probes, Problem, SharedError};
use greenroom_state::{Leaf, Snapshot, Walker};
use miette::Diagnostic;

use super::{Fault, Kind, identity};
use crate::Run;

/// Switches that end so have gone as the game meant them to.
const MEANT: [&str; 2] = ["greenroom::scene::refused", "greenroom::scene::stopped"];

/// The largest state that is cheap enough to search for NaN after every tick.
const SMALL_STATE_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Watch {
    probes: Probes,
    walker: Walker,
    /// The checksum that the section at each position had when it last held no NaN.
    clean: Vec<Option<u32>>,
    is_large: bool,
}

/// The dearer things to look at.
#[derive(Clone, Copy)]
pub(super) struct Looks {
    pub(super) large_state: bool,
    pub(super) drawing: bool,
}

impl Watch {
    /// Looks at a run whose last tick went well.
    pub(super) fn look(&mut self, run: &mut Run, looks: Looks) -> Option<Fault> {
        let mut fault = self.invariants(run.game_mut());
        if fault.is_none() && (looks.large_state || !self.is_large) {
            fault = match run.snapshot() {
                Ok(snapshot) => self.nan(snapshot),
                Err(error) => Some(Fault::uncapturable(&error)),
            };
        }
        // A game that has quit is not drawn again.
        let draws = looks.drawing && !run.has_quit();
        fault.or_else(|| if draws { drawing(run) } else { None }).map(|fault| fault.at(run))
    }

    /// The first invariant that does not hold.
    pub(super) fn invariants(&mut self, game: &mut dyn Playable) -> Option<Fault> {
        if let Err(error) = game.probe(&mut self.probes) {
            return Some(Fault::failure(Kind::Invariant, error.as_ref()));
        }
        let name = self.probes.broken.first()?;
        let cause = format!("the invariant `{name}` does not hold");
        Some(Fault::new(Kind::Invariant, format!("invariant {name}"), cause))
    }

    /// The first field that is NaN.
    pub(super) fn nan(&mut self, snapshot: &Snapshot) -> Option<Fault> {
        self.is_large = snapshot.as_bytes().len() > SMALL_STATE_BYTES;
        self.clean.resize(snapshot.keys().len(), None);
        for (key, clean) in sections(snapshot).zip(&mut self.clean) {
            let (checksum, mut found) = (snapshot.checksum(key), None);
            if checksum == *clean {
                continue;
            }
            let walked = self.walker.walk_section(snapshot, key, &mut |field, leaf| {
                if matches!(leaf, Leaf::Float(number) if number.is_nan()) && found.is_none() {
                    // A command's index depends on what else is under way.
                    let key = match key.strip_prefix("commands/") {
                        Some(index) => format!("nan {}", field.pattern().replacen(index, "*", 1)),
                        None => format!("nan {}", field.pattern()),
                    };
                    found = Some(Fault::new(Kind::Nan, key, format!("`{field}` is NaN")));
                }
            });
            if let Err(error) = walked {
                return Some(Fault::uncapturable(&error.into()));
            }
            if let Some(fault) = found {
                return Some(fault.advise(
                    "look for 0 / 0, the root of a negative number, or `normalize` of a zero vector, for which there is `normalize_or_zero`",
                ));
            }
            *clean = checksum;
        }
        None
    }
}

/// The keys of a snapshot. The engine's own comes last, since what is wrong in it came from the game.
pub(super) fn sections(snapshot: &Snapshot) -> impl Iterator<Item = &str> {
    snapshot.keys().filter(|&key| key != ENGINE_SECTION).chain([ENGINE_SECTION])
}

pub(super) fn drawing(run: &mut Run) -> Option<Fault> {
    run.draw().err().map(|error| Fault::failure(Kind::Draw, error.as_ref()))
}

/// The switches that the last tick rolled back. The game goes on after them.
pub(super) fn failed_switches(run: &Run) -> impl Iterator<Item = Fault> {
    run.problems().iter().filter_map(|problem| {
        let Problem::Switch(_, error) = problem else { return None };
        is_switch_fault(error).then(|| Fault::failure(Kind::Switch, error).at(run))
    })
}

/// Whether a switch that was rolled back for this reason is a fault. A guard's refusal is none.
pub fn is_switch_fault(error: &SharedError) -> bool {
    let is_meant = error.code().is_some_and(|code| MEANT.contains(&&*code.to_string()));
    // The stage takes a guard's panic for a refusal.
    !is_meant || identity::is_panic(error)
}

/// Ends the game as closing its window does, and leaves the run at the start.
pub(super) fn leaving(run: &mut Run) -> Option<Fault> {
    let (trail, tick) = (run.trail(), Some(run.game().status().tick));
    let (game, outbox) = (run.game_mut(), &mut Outbox::default());
    let ended = game.leave(outbox).and(game.shut_down(outbox));
    let restarted = run.restart().err().map(|error| Fault::failed_tick(&error));
    let fault = ended.err().map(|error| Fault::failure(Kind::Leave, error.as_ref()));
    fault.map(|fault| Fault { trail, tick, ..fault }).or(restarted)
}
