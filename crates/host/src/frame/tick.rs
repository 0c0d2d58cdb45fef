//! One tick. Live play, a replay and the repeat after a rewind differ only in what the timeline puts
//! into the inbox.

use greenroom_abstractions::{Answer, AssetUpdate, Inbox, Order, Problem, Result};
use greenroom_hotreload::GameModule;
use greenroom_state::Snapshot;
use greenroom_timeline::{Entry, TickInput, TimelineError};
use miette::Report;

use super::{Frame, replace::Cause};
use crate::{platform::HAS_FILES, reports::show_error};

/// A player's browser has neither recordings nor rewind, so it need not download them.
const HAS_TIMELINE: bool = HAS_FILES || cfg!(feature = "devtools");

impl Frame {
    pub(crate) fn tick(&mut self) -> Result {
        #[cfg(feature = "devtools")]
        if self.replay_waits() {
            return Ok(());
        }
        if !self.game.begin_tick() {
            return Ok(());
        }
        #[cfg(feature = "devtools")]
        if let Some(looped) = self.timeline.looped() {
            return self.tick_in_loop(looped);
        }
        self.take_tick()
    }

    /// Runs the changes that are due and a tick, whether or not the game is paused.
    pub(super) fn take_tick(&mut self) -> Result {
        #[cfg(feature = "devtools")]
        self.marks.prune(&self.timeline);
        while HAS_TIMELINE && let Some(change) = self.timeline.next_change()? {
            // A recording must go as it went. A command may no longer fit the code after a rewind.
            match self.apply(change) {
                applied if self.timeline.is_replaying() => {
                    let verified = applied.and_then(|()| self.timeline.verify_change(&*self.game));
                    verified.map_err(|error| self.explain(error))?;
                }
                applied => show_error(applied),
            }
        }
        if !self.timeline.is_over() {
            self.run_tick()?;
            #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
            self.audit_tick()?;
        }
        if HAS_TIMELINE && self.timeline.is_over() {
            #[cfg(feature = "devtools")]
            if self.outlives_replay()? {
                return Ok(());
            }
            self.end_replay()?;
        }
        Ok(())
    }

    pub(crate) fn obey(&mut self, order: Order) -> Result<Answer> {
        let answer = self.game.obey(&order)?;
        self.note(Entry::Order(order));
        Ok(answer)
    }

    pub(super) fn restore_models(&mut self, models: Box<Snapshot>) -> Result {
        self.game.restore_models(&models)?;
        self.note(Entry::Models(models));
        Ok(())
    }

    /// Gives a paused game the assets that have been edited, which would wait for its next tick.
    pub(crate) fn show_edits(&mut self) {
        if self.game.steps_left() != Some(0) || self.timeline.is_replaying() {
            return;
        }
        let cache = &self.assets.cache;
        let is_edit = |it: &mut _| matches!(*it, AssetUpdate::Loaded(name, _) if cache.in_use(name).is_some());
        let mut edits = Inbox::default();
        edits.assets.extend(self.game.inbox.assets.extract_if(.., is_edit));
        if !edits.assets.is_empty() {
            self.reload_assets(&edits);
        }
    }

    pub(super) fn note(&mut self, entry: Entry) {
        self.keep_change(&entry);
        #[cfg(feature = "hotreload")]
        if let Entry::State(state) = &entry {
            crate::watchdog::keep(state);
        }
        if HAS_TIMELINE {
            // A full disk ends the recording, and not the game.
            show_error(self.timeline.note(entry, &*self.game, || self.assets.versions()));
        }
    }

    pub(super) fn note_keyframe(&mut self, keyframe: Snapshot) {
        if HAS_TIMELINE {
            self.timeline.note_keyframe(keyframe, self.assets.versions());
        }
    }

    fn run_tick(&mut self) -> Result {
        let (was_running, is_live) = (self.game.status().is_running, self.timeline.is_live());
        self.finish_recorded_loads();
        self.report_hardware();
        #[cfg(feature = "devtools")]
        match is_live {
            true => self.game.holds.press(&mut self.game.inbox.input),
            false => self.game.holds.clear(),
        }
        let input = HAS_TIMELINE.then(|| self.timeline.next_tick(&mut self.game.inbox));
        let input = input.transpose()?.unwrap_or_default();
        if self.timeline.is_replaying() {
            input.events.iter().for_each(|event| self.publish(event.clone()));
        }
        let timed = if was_running { self.keep_tick() } else { None };
        let GameModule { game, outbox, .. } = &mut *self.game.module;
        let ticked = game.tick(&self.game.inbox, outbox);
        self.crashes.note_tick_end(timed);
        if let Err(error) = ticked.and_then(|()| self.timeline.verify(&input, &*self.game)) {
            let error = self.explain(error);
            return self.fail(error, was_running.then_some(input), is_live);
        }
        let mut inbox = std::mem::take(&mut self.game.inbox);
        self.confirm_assets(&inbox.assets);
        inbox.clear();
        self.game.inbox = inbox;

        let noted = self.note_tick(was_running.then_some(input));
        self.empty_outbox(is_live);
        self.finish_saves();
        match noted {
            Err(error) if self.game.pauses_on_error => self.pause_for(&error),
            noted => noted?,
        }
        Ok(())
    }

    /// Notes a tick of play, and a keyframe if it is time. The ticks of start-up have no `input`, and
    /// the timeline begins with the state that they lead to.
    fn note_tick(&mut self, input: Option<TickInput>) -> Result {
        let Some(input) = input else {
            if self.game.status().is_running && self.timeline.is_listening() {
                self.note(Entry::State(self.game.snapshot()?.into()));
            }
            return Ok(());
        };
        self.note(Entry::Tick(input));
        // A game that is resumed halfway through a switch asks for its assets again, so from such a
        // keyframe the same input would not give the same ticks.
        if self.timeline.wants_keyframe() && !self.game.status().is_switching {
            let keyframe = self.game.snapshot()?;
            #[cfg(feature = "hotreload")]
            crate::watchdog::keep(&keyframe);
            self.note_keyframe(keyframe);
        }
        Ok(())
    }

    /// If a replay has diverged, runs its last ticks again to say more exactly where.
    fn explain(&mut self, mut error: Report) -> Report {
        if self.timeline.is_replaying() && error.is::<TimelineError>() {
            let (timeline, module) = (&mut self.timeline, &mut self.game.module);
            _ = self.assets.stage_at_once(|supply| {
                timeline.explain(&mut error, module, supply);
                Ok(())
            });
        }
        error
    }

    /// A tick has failed, so the game's state is half changed.
    fn fail(&mut self, error: Report, input: Option<TickInput>, is_live: bool) -> Result {
        match input {
            Some(input) if cfg!(feature = "devtools") && self.game.pauses_on_error => {
                return self.recover(error, input);
            }
            Some(input) => show_error(self.timeline.note_last_tick(input)),
            None => {}
        }
        // Its events tell how it failed.
        self.empty_outbox(is_live);
        self.game.mark_broken();
        Err(error)
    }

    pub(crate) fn apply(&mut self, change: Entry) -> Result {
        match change {
            Entry::State(state) => self.replace_game(&state, Cause::Load).map(drop),
            Entry::Models(models) => self.restore_models(models),
            Entry::Order(order) => self.obey(order).map(drop),
            Entry::Edit(recorded) => {
                self.finish_recorded_loads();
                let mut edits = std::mem::take(&mut self.game.inbox);
                self.timeline.next_edit(&recorded, &mut edits).map(|()| self.reload_assets(&edits))
            }
            Entry::Tick(_) => Ok(()),
        }
    }

    /// A replay hands its assets over when the recording says so, so they have to be there.
    pub(crate) fn finish_recorded_loads(&mut self) {
        if self.timeline.is_replaying() {
            self.assets.cache.wait_if_possible();
            self.poll_assets();
        }
    }

    fn reload_assets(&mut self, edits: &Inbox) {
        let GameModule { game, outbox, .. } = &mut *self.game.module;
        show_error(game.reload_assets(&edits.assets, outbox));
        self.confirm_assets(&edits.assets);
        self.note(Entry::Edit(TickInput::of(edits, Vec::new())));
        self.empty_outbox(self.timeline.is_live());
    }

    /// Notes what the game has made of its new assets. The past keeps each version that is out of use.
    fn confirm_assets(&mut self, updates: &[AssetUpdate]) {
        let (cache, problems) = (&mut self.assets.cache, &self.game.module.outbox.problems);
        for update in updates {
            let AssetUpdate::Loaded(name, data) = update else { continue };
            let is_refused =
                problems.iter().any(|it| matches!(it, Problem::Asset(it, _) if it == name));
            if let Some(unused) = if is_refused { Some(data) } else { cache.in_use(*name) } {
                self.timeline.note_superseded(*name, unused);
            }
            cache.confirm(*name, data, is_refused);
        }
    }
}
