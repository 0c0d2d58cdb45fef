//! One tick, from live input or from a recording.

use greenroom_abstractions::{AssetUpdate, InputEvent, Result};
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
        if !self.future.is_empty() && self.input.iter().any(takes_over) {
            self.future.clear();
            // What was held in the past is not held now.
            self.inbox.input.push(InputEvent::FocusLost);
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
        // The ticks before an edit would not run the same way again after it.
        if was_running && self.inbox.assets.iter().any(|update| self.versions.is_edit(update)) {
            self.take_keyframe()?;
        }
        let input = TickInput::of(&self.inbox, std::mem::take(&mut self.asset_events));
        if let Err(error) = self.game.tick(&self.inbox, &mut self.outbox) {
            return self.fail(error, was_running.then_some(input));
        }
        self.versions.hear(&self.inbox.assets, &self.outbox.events);
        self.inbox.clear();
        if was_running {
            self.note(Entry::Tick(input));
        } else if self.game.status().is_running
            && (self.history.is_some() || self.recorder.is_some())
        {
            self.note(Entry::State(self.capture()?));
        }
        self.empty_outbox();
        self.finish_saves();
        self.keep_keyframe()
    }

    /// Notes something that the game has taken in.
    pub(crate) fn note(&mut self, entry: Entry) {
        if HAS_FILES
            && let Some(Err(error)) =
                self.recorder.as_mut().map(|recorder| recorder.write(&entry, self.game.as_ref()))
        {
            // A full disk ends the recording, and not the game.
            report::show(error.as_ref());
            self.recorder = None;
        }
        if cfg!(feature = "devtools")
            && let Some(history) = &mut self.history
        {
            history.push(entry);
        }
    }

    pub(crate) fn capture(&self) -> Result<Box<Snapshot>> {
        let mut snapshot = Box::default();
        self.game.capture(&mut snapshot)?;
        Ok(snapshot)
    }

    fn keep_keyframe(&mut self) -> Result {
        let is_due = self.history.as_ref().is_some_and(|history| history.wants_keyframe());
        if is_due { self.take_keyframe() } else { Ok(()) }
    }

    fn take_keyframe(&mut self) -> Result {
        // A game that is resumed halfway through a switch asks for its assets again, so from such a
        // keyframe the same input would not give the same ticks.
        if cfg!(feature = "devtools") && self.history.is_some() && !self.game.status().is_switching
        {
            let keyframe = Entry::State(self.capture()?);
            self.history.get_or_insert_default().push(keyframe);
        }
        Ok(())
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
        // The loads are finished now, and handed over when the recording says so.
        self.poll_assets(true);
        recorded.events.iter().for_each(|event| self.publish(event.clone()));
        let Some((replay, failures)) = &mut self.replay else { return Ok(()) };
        for update in self.inbox.assets.drain(..) {
            if let AssetUpdate::Failed(owner, error) = update {
                failures.insert(owner, error);
            }
        }
        recorded.fill(&mut self.inbox, &self.assets, failures)?;
        let ticked = self.game.tick(&self.inbox, &mut self.outbox);
        let verified = ticked.and_then(|()| replay.verify(recorded, self.game.as_ref()));
        self.inbox.clear();
        self.empty_outbox();
        verified
    }
}
