//! Putting another game in the running one's place. A load, a rewind, the recovery from a failed tick
//! and a reload all go through [`Frame::replace_game`], whole or not at all.

use std::rc::Rc;

use greenroom_abstractions::{
    HAS_TOOLS, Outbox, Playable, Result, RuntimeEvent, SharedError, describe,
};
use greenroom_hotreload::{Create, GameModule};
use greenroom_state::Snapshot;
use greenroom_timeline::{Entry, Proof, TickInput, TimelineError};
use miette::Report;

use super::{Frame, window_events};
use crate::{HostError, report, reports::show_error, troubles::Subject};

/// Why the game is replaced.
pub(crate) enum Cause {
    /// The state comes from elsewhere.
    Load,
    /// It is the state of so many ticks ago.
    Rewind(u64),
    /// The same, in new code.
    Reload(Rc<Create>, u64),
}

impl Frame {
    /// Replaces the game with one that has this state, and gives the migration steps that it took.
    pub(crate) fn replace_game(&mut self, state: &Snapshot, cause: Cause) -> Result<Vec<String>> {
        self.change_state(state, cause, false)
    }

    /// The same, but if it may, the running game first tries to take the state in place.
    pub(super) fn change_state(
        &mut self,
        state: &Snapshot,
        cause: Cause,
        may_roll_back: bool,
    ) -> Result<Vec<String>> {
        show_error(self.timeline.note_end_of_state(&*self.game));
        // A later rewind is checked against the state at which play broke off.
        let left_behind = match cause {
            Cause::Load if self.timeline.ticks_behind() > 0 => self.game.snapshot().ok(),
            Cause::Rewind(_) | Cause::Reload(_, 0) => Some(state.clone()),
            _ => None,
        };
        let owners = Vec::from_iter(self.assets.cache.owners());
        // Whatever refuses the state in place refuses it in a new game too, and says why there.
        let migrations =
            match HAS_TOOLS && may_roll_back && self.game.roll_back(state).is_ok_and(|it| it) {
                true => Vec::new(),
                false => self.start_another(state, &cause)?,
            };

        let scenes = self.game.scenes();
        let gone = owners.into_iter().filter(|&owner| scenes.iter().all(|it| it.owner != owner));
        gone.for_each(|owner| self.sound.silence(owner));
        if !matches!(cause, Cause::Reload(_, 0)) {
            self.sound.jump();
        }

        if let Cause::Rewind(ticks @ 1..) | Cause::Reload(_, ticks @ 1..) = cause {
            self.timeline.go_back(ticks, &mut self.game.inbox);
            self.game.inbox.input.extend(window_events(self.drawing.view));
        }
        if let Some(keyframe) = left_behind {
            self.note_keyframe(keyframe);
        }
        if let Cause::Reload(..) = cause {
            self.timeline.note_new_code();
            self.saves.note_new_code();
        }
        // New components have just started, so the state may be more than was restored.
        let started = self.game.snapshot().unwrap_or_else(|_| state.clone());
        self.note(Entry::State(started.into()));
        if HAS_TOOLS && let Cause::Load = cause {
            self.timeline.note_load();
        }
        self.empty_outbox(self.timeline.is_live());
        Ok(migrations)
    }

    /// Starts a game from the state, with assets of its own, and exchanges it for the running one.
    fn start_another(&mut self, state: &Snapshot, cause: &Cause) -> Result<Vec<String>> {
        let (module, view) = (&mut self.game.module, self.drawing.view);
        let refused = Vec::from_iter(self.assets.cache.refused());
        let shared_types = &self.services.shared_types;
        let trial =
            |game: &mut dyn Playable| shared_types.check(game).and_then(|()| game.try_out(view));
        let migrations = self.assets.stage_and_commit(|supply| {
            let migrations = match cause {
                Cause::Reload(create, _) => module.reload(create.clone(), state, supply, &trial)?,
                _ => module.load(state, supply)?,
            };
            Ok((migrations, module.game.scenes().iter().map(|scene| scene.owner).collect()))
        })?;

        let cache = &self.assets.cache;
        let mended = refused.into_iter().filter(|&name| cache.refused().all(|it| it != name));
        mended.for_each(|name| self.reports.accept_asset(name));
        self.game.inbox.assets.clear();
        self.timeline.note_assets(cache.loaded());
        Ok(migrations)
    }

    /// Carries a state into new code, by default the running game's.
    pub(crate) fn reload(
        &mut self,
        create: Rc<Create>,
        state: Option<Snapshot>,
    ) -> Result<Vec<String>> {
        let (state, ticks_ago) = match state.map_or_else(|| self.game.snapshot(), Ok) {
            Ok(present) => (present, 0),
            // The old code cannot capture the state, so the new code plays the last ticks again.
            Err(_) if let Some((keyframe, ago)) = self.timeline.last_keyframe() => {
                (keyframe.clone(), ago)
            }
            // It never could, so there is nothing to carry over.
            Err(_) if self.reports.troubles.has(&Subject::Tick) => {
                self.game.module = GameModule::new(create)?;
                self.introduce();
                return Ok(Vec::new());
            }
            Err(error) => return Err(error),
        };
        self.replace_game(&state, Cause::Reload(create, ticks_ago)).inspect_err(|_| {
            let module = &mut self.game.module;
            if module.lacks_utilities() {
                show_error(
                    self.assets.stage(|supply| Ok(module.restart_utilities(&state, supply)?)),
                );
            }
        })
    }

    /// Puts the game back to before the tick that failed, and pauses it. That tick's input is kept,
    /// for the code that mends it.
    pub(super) fn recover(&mut self, error: Report, input: TickInput) -> Result {
        let half_done = self.game.snapshot();
        let proof = half_done.as_ref().map_or(Proof::None, |state| Proof::Failure(&input, state));
        let last_good = self.state_at(0, proof);
        self.timeline.put_back(input, &mut self.game.inbox);
        self.game.module.outbox = Outbox::default();
        let (target, error) = match last_good {
            Ok(state) => (Ok((state, 0)), error),
            Err(why) => {
                let keyframe =
                    self.timeline.last_keyframe().map(|(state, ago)| (state.clone(), ago));
                let (why, cause) = (describe(why.as_ref()), SharedError::new(error));
                let none = TimelineError::TooFarBack { ticks: 0, kept: 0 };
                (keyframe.ok_or(none.into()), HostError::BackAtKeyframe { why, cause }.into())
            }
        };
        if let Err(failure) =
            target.and_then(|(state, ago)| self.replace_game(&state, Cause::Rewind(ago)))
        {
            report::show(failure.as_ref());
            self.game.mark_broken();
            return Err(error);
        }
        self.pause_for(&error);
        Ok(())
    }

    /// Pauses until there is new code.
    pub(super) fn pause_for(&mut self, error: &Report) {
        self.game.pause(0);
        self.publish(RuntimeEvent::ModulePanicked { cause: describe(error.as_ref()) });
        self.reports.troubles.raise(Subject::Tick, error.as_ref());
        log::warn!("paused at tick {}, the last good one", self.game.status().tick);
    }

    /// Ends a pause that a failure of game code began.
    pub(crate) fn resume_after_failure(&mut self) {
        if std::mem::take(&mut self.drawing.has_panicked)
            || self.reports.troubles.has(&Subject::Tick)
        {
            self.reports.troubles.clear(&Subject::Tick);
            self.game.resume();
        }
    }

    pub(super) fn state_at(&mut self, ticks_ago: u64, proof: Proof) -> Result<Snapshot> {
        let (timeline, module) = (&self.timeline, &mut self.game.module);
        self.assets.stage(|supply| timeline.state_at(ticks_ago, module, supply, proof))
    }
}
