//! When a value changed and who changed it, found by running the past again in a copy of the game.
//!
//! What the copy does between two keyframes counts only if it arrives at the second. Otherwise the
//! answer has what the keyframes themselves hold, and says that the rest is unknown.

mod log;
mod target;
mod watch;
mod writers;

use std::rc::Rc;

use greenroom_abstractions::{Playable, Result, describe};
use greenroom_hotreload::{GameModule, ReloadError, Supply};
use greenroom_state::Snapshot;
pub use log::{Change, Changes};

use self::{log::Log, target::Target, watch::Watch};
use crate::{Timeline, TimelineError, error::edits, history::Played, resimulate::Resimulation};

impl Timeline {
    /// Each change that is kept of the value at a path of the state. The running game only lends its
    /// utilities, and all that the copy asks for is dropped.
    pub fn changes(
        &self,
        path: &str,
        module: &mut GameModule,
        supply: &mut dyn Supply,
    ) -> Result<Changes> {
        let history =
            self.history.as_ref().ok_or(TimelineError::TooFarBack { ticks: 0, kept: 0 })?;
        let present = module.game.snapshot()?;
        let past = history.played(&present);
        let keyframes = past.iter().map(|played| played.moment.keyframe);
        let target = Target::find(path, &present, keyframes.rev())?;
        let first = past.first().map_or(&present, |played| played.moment.keyframe);
        let mut log = Log::new(target, first)?;

        let mut past = past.into_iter().peekable();
        while let Some(mut played) = past.next() {
            if !can_prove(&played) {
                note_unproven(&played, &mut log)?;
                continue;
            }
            let mut rerun = Resimulation::new(history, played.moment, supply);
            // To start a game takes longer than a second of play, so one copy goes on while it can.
            module.with_copy(played.moment.keyframe, &mut rerun, |game, rerun| {
                while prove(&played, game, rerun, &mut log)?
                    && let Some(next) = past.next_if(can_prove)
                {
                    played = next;
                }
                Ok(())
            })?;
        }
        if !log.has_seen_value() {
            present.get(path)?;
        }
        Ok(log.into_changes())
    }
}

/// Whether there is something to run again, and a state to check that against.
fn can_prove(played: &Played) -> bool {
    !played.is_stale && played.replaced_by.is_none() && !played.moment.before.is_empty()
}

fn note_unproven(played: &Played, log: &mut Log) -> Result {
    match played.replaced_by {
        cause if played.moment.before.is_empty() => {
            log.note_state(played.next, cause.unwrap_or(writers::ENGINE))
        }
        _ if played.is_stale => log.note_gap(played, "older code played these ticks"),
        _ => log.note_gap(played, "the state that these ticks led to was not kept"),
    }
}

/// Runs from one keyframe to the next, and says whether the copy has arrived there.
fn prove(
    played: &Played,
    game: &mut dyn Playable,
    rerun: &mut Resimulation,
    log: &mut Log,
) -> Result<bool> {
    let (start, mut end) = (log.mark(), Snapshot::default());
    let watch = Rc::new(Watch::new(log.target().clone(), log.latest()));
    game.set_tracer(Some(watch.clone()));
    let ran = played.moment.before.iter().try_for_each(|entry| {
        watch.begin(entry);
        rerun.apply(game, entry)?;
        let writes = watch.end(game)?;
        log.note_entry(entry.is_tick(), game.status().tick, writes)
    });
    game.set_tracer(None);

    let why = match ran.and_then(|()| game.capture(&mut end)) {
        Ok(()) => match played.next.difference(&end) {
            None => return log.note_state(played.next, writers::ENGINE).map(|()| true),
            Some(place) => format!("`{}` differs", place.dotted()),
        },
        Err(error) if error.is::<log::TooLong>() => return Err(error),
        Err(error) if matches!(error.downcast_ref(), Some(ReloadError::StillLoading)) => {
            return Err(error);
        }
        Err(error) => describe(error.as_ref()),
    };
    let edits = edits(&Vec::from_iter(rerun.deliveries.edited.iter().copied()));
    log.go_back(start);
    log.note_gap(played, &format!("these ticks do not run the same way twice: {why}{edits}"))?;
    Ok(false)
}
