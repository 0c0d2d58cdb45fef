//! One tick, from live input or from a recording.

use greenroom_abstractions::{AssetUpdate, Inbox, InputEvent, Result};
use greenroom_state::Snapshot;
use miette::Report;

use super::Frame;
use crate::{
    platform::HAS_FILES,
    report,
    timeline::{Entry, TickInput},
};

impl Frame {
    /// Moves what the window has reported to the inbox.
    pub(crate) fn take_input(&mut self) {
        let takes_over = |event: &InputEvent| {
            use InputEvent::{Action, Pressed, Tilted, Touched};
            matches!(event, Pressed(_) | Tilted(_, 0.5..) | Touched(..) | Action(_))
        };
        if self.input.iter().any(takes_over) {
            self.end_repeat();
        }
        for event in self.input.drain(..) {
            match (event, self.inbox.input.last_mut()) {
                (
                    InputEvent::PointerMoved(_) | InputEvent::Wheel(_) | InputEvent::Tilted(..),
                    _,
                ) if !self.future.is_empty() => {}
                (InputEvent::PointerMoved(to), Some(InputEvent::PointerMoved(last))) => *last = to,
                _ => self.inbox.input.push(event),
            }
        }
    }

    pub(crate) fn tick(&mut self) -> Result {
        if self.wants_to_quit || self.pause == Some(0) {
            return Ok(());
        }
        self.pause = self.pause.map(|steps| steps - 1);
        if HAS_FILES && self.replay.is_some() {
            return self.replay_tick();
        }
        if cfg!(feature = "devtools") {
            self.relive();
        }

        let was_running = self.game.status().is_running;
        self.keep_superseded();
        let input = TickInput::of(&self.inbox, std::mem::take(&mut self.asset_events));
        if let Err(error) = self.game.tick(&self.inbox, &mut self.outbox) {
            return self.fail(error, was_running.then_some(input));
        }
        self.versions.hear(&self.inbox.assets, &self.outbox.events);
        self.inbox.clear();
        let captured = if was_running {
            self.note(Entry::Tick(input));
            self.keep_keyframe()
        } else if self.game.status().is_running
            && (self.history.is_some() || self.recorder.is_some())
        {
            self.capture().map(|state| self.note(Entry::State(state)))
        } else {
            Ok(())
        };
        self.empty_outbox();
        self.finish_saves();
        match captured {
            Err(error) if self.pauses_on_error => self.pause_for(&error),
            captured => captured?,
        }
        Ok(())
    }

    /// Gives a paused game the assets that have been edited, which would wait for its next tick.
    pub(crate) fn show_edits(&mut self) {
        let is_edit = |update: &AssetUpdate| self.versions.replaced_by(update).is_some();
        if self.pause != Some(0) || self.is_replaying() || !self.inbox.assets.iter().any(is_edit) {
            return;
        }
        self.keep_superseded();
        // An asset that was released and loaded again is no edit, and must keep its place in line.
        let released =
            Vec::from_iter(self.inbox.assets.iter().filter_map(|update| match *update {
                AssetUpdate::Released(name) => Some(name),
                _ => None,
            }));
        let mut edits = Inbox::default();
        edits.assets.extend(self.inbox.assets.extract_if(.., |update| {
            self.versions.replaced_by(update).is_some_and(|(name, _)| !released.contains(&name))
        }));
        if edits.assets.is_empty() {
            return;
        }
        if let Err(error) = self.game.reload_assets(&edits.assets, &mut self.outbox) {
            report::show(error.as_ref());
        }
        self.versions.hear(&edits.assets, &self.outbox.events);
        self.note(Entry::Edit(TickInput::of(&edits, Vec::new())));
        self.empty_outbox();
    }

    /// Notes something that the game has taken in.
    pub(crate) fn note(&mut self, entry: Entry) {
        let versions = || self.versions.checksums();
        if HAS_FILES
            && let Some(recorder) = &mut self.recorder
            && let Err(error) = recorder.write(&entry, self.game.as_ref(), versions)
        {
            // A full disk ends the recording, and not the game.
            report::show(error.as_ref());
            self.recorder = None;
        }
        if cfg!(feature = "devtools")
            && let Some(history) = &mut self.history
        {
            history.push(entry, versions);
        }
    }

    pub(crate) fn capture(&self) -> Result<Box<Snapshot>> {
        let mut snapshot = Box::default();
        self.game.capture(&mut snapshot)?;
        Ok(snapshot)
    }

    fn keep_keyframe(&mut self) -> Result {
        let is_due = self.history.as_ref().is_some_and(|history| history.wants_keyframe());
        // A game that is resumed halfway through a switch asks for its assets again, so from such a
        // keyframe the same input would not give the same ticks.
        if is_due && !self.game.status().is_switching { self.push_keyframe() } else { Ok(()) }
    }

    pub(super) fn push_keyframe(&mut self) -> Result {
        if cfg!(feature = "devtools") {
            let keyframe = self.capture()?;
            self.history
                .get_or_insert_default()
                .push_keyframe(*keyframe, self.versions.checksums());
        }
        Ok(())
    }

    /// Keeps the versions of assets that the inbox replaces, for running the past again.
    fn keep_superseded(&mut self) {
        let Some(history) = &mut self.history else { return };
        let replaced = self.inbox.assets.iter().filter_map(|it| self.versions.replaced_by(it));
        replaced.for_each(|(name, data)| history.keep_superseded(name, data));
    }

    /// A tick has failed, so the game's state is half changed.
    fn fail(&mut self, error: Report, input: Option<TickInput>) -> Result {
        match (input, &mut self.recorder) {
            (Some(input), _) if cfg!(feature = "devtools") && self.pauses_on_error => {
                return self.recover(error, input);
            }
            (Some(input), Some(recorder)) if HAS_FILES => {
                recorder.write_last(input).unwrap_or_else(|error| report::show(error.as_ref()));
            }
            _ => {}
        }
        // Its events tell how it failed, but such a state must never reach a save.
        self.empty_outbox();
        self.save_requests.clear();
        self.is_broken = true;
        Err(error)
    }

    fn replay_tick(&mut self) -> Result {
        while let Some(entry) =
            self.replay.as_mut().map_or(Ok(None), |(replay, _)| replay.next())?
        {
            match entry {
                Entry::State(snapshot) => _ = self.adopt(snapshot, None)?,
                Entry::Models(snapshot) => self.restore_models(snapshot)?,
                Entry::Order(order) => _ = self.obey(order)?,
                Entry::Edit(recorded) => {
                    self.fill_inbox(&recorded)?;
                    // If its handlers fail, they did in the recorded run too, and changed nothing.
                    _ = self.game.reload_assets(&self.inbox.assets, &mut self.outbox);
                    self.inbox.clear();
                    self.empty_outbox();
                }
                Entry::Tick(recorded) => {
                    self.play(&recorded)?;
                    self.note(Entry::Tick(recorded));
                    self.keep_keyframe()?;
                    break;
                }
            }
        }
        self.wants_to_quit |= self.replay.as_ref().is_some_and(|(replay, _)| replay.is_over());
        Ok(())
    }

    fn play(&mut self, recorded: &TickInput) -> Result {
        self.fill_inbox(recorded)?;
        let Some((replay, _)) = &mut self.replay else { return Ok(()) };
        let ticked = self.game.tick(&self.inbox, &mut self.outbox);
        let verified = ticked.and_then(|()| replay.verify(recorded, self.game.as_ref()));
        self.inbox.clear();
        self.empty_outbox();
        verified
    }

    fn fill_inbox(&mut self, recorded: &TickInput) -> Result {
        // The loads are finished now, and handed over when the recording says so.
        self.poll_assets(true);
        recorded.events.iter().for_each(|event| self.publish(event.clone()));
        let Some((replay, failures)) = &mut self.replay else { return Ok(()) };
        for update in self.inbox.assets.drain(..) {
            if let AssetUpdate::Failed(owner, error) = update {
                failures.insert(owner, error);
            }
        }
        replay.compare_assets(recorded, &self.assets);
        recorded.fill(&mut self.inbox, &self.assets, failures)
    }
}
