use greenroom_abstractions::{
    ENGINE_SECTION, InputEvent, Request, Result, RuntimeEvent, SaveOutcome, SaveReport, describe,
};
use greenroom_media::Name;
use greenroom_state::Snapshot;
use miette::Report;

use super::{Frame, window_events};
use crate::{HostError, report, saves::Found};

impl Frame {
    /// Acts on the game's requests to save and to load, once it is running and between two ticks.
    pub(crate) fn finish_saves(&mut self) {
        if self.is_broken || !self.game.status().is_running {
            return;
        }
        if self.is_waiting_in_the_wings() && !self.assets.is_idle() {
            return;
        }
        let mut requests = std::mem::take(&mut self.save_requests).into_iter();
        while let Some(request) = requests.next() {
            let finished = match &request {
                Request::Save { slot, models } => self.save(slot, models.as_deref()),
                Request::Load(slot) => self.load(slot),
                _ => continue,
            };
            match finished {
                Err(error) if is_early(&error) => {
                    self.save_requests.splice(..0, std::iter::once(request).chain(requests));
                    return;
                }
                Err(error) => report::show(error.as_ref()),
                Ok(_) => {}
            }
        }
    }

    pub(crate) fn save(&mut self, slot: &str, models: Option<&[Name]>) -> Result<SaveOutcome> {
        let mut snapshot = Snapshot::default();
        let captured = match models {
            Some(models) => self.game.capture_models(models, &mut snapshot),
            None => self.game.capture(&mut snapshot),
        };
        let written = captured.and_then(|()| Ok(self.saves.write(slot, &snapshot)?));
        self.tell(slot, written.map(|()| SaveOutcome::Saved))
    }

    pub(crate) fn load(&mut self, slot: &str) -> Result<SaveOutcome> {
        match self.restore_slot(slot) {
            Err(error) if is_early(&error) => Err(error),
            loaded => self.tell(slot, loaded),
        }
    }

    fn restore_slot(&mut self, slot: &str) -> Result<SaveOutcome> {
        if self.replay.is_some() {
            return Err(HostError::Replaying.into());
        }
        let Some(Found { snapshot, damage }) = self.saves.read(slot)? else {
            return Ok(SaveOutcome::Empty);
        };
        self.restore(Box::new(snapshot)).inspect_err(|error| {
            if !is_early(error) {
                self.saves.protect(slot);
            }
        })?;
        let Some(damage) = damage.map(|damage| describe(&damage)) else {
            return Ok(SaveOutcome::Loaded);
        };
        log::warn!("loaded the save before the latest: {damage}");
        Ok(SaveOutcome::LoadedPrevious(damage))
    }

    fn restore(&mut self, save: Box<Snapshot>) -> Result {
        if !save.keys().any(|key| key == ENGINE_SECTION) {
            return self.restore_models(save);
        }
        self.adopt(save, None)?;
        // The save has the keys and the window of another day.
        let today = window_events(self.view).into_iter().chain([InputEvent::FocusLost]);
        self.inbox.input.splice(..0, today);
        Ok(())
    }

    /// Tells the game, and whoever watches the runtime events.
    fn tell(&mut self, slot: &str, result: Result<SaveOutcome>) -> Result<SaveOutcome> {
        let outcome = result
            .as_ref()
            .map_or_else(|error| SaveOutcome::Failed(describe(error.as_ref())), Clone::clone);
        self.inbox.saves.push(SaveReport { slot: slot.into(), outcome: outcome.clone() });
        let slot = slot.to_owned();
        match outcome {
            SaveOutcome::Saved => self.publish(RuntimeEvent::SaveWritten { slot }),
            SaveOutcome::Failed(cause) => self.publish(RuntimeEvent::SaveFailed { slot, cause }),
            SaveOutcome::Empty => {}
            _ => self.publish(RuntimeEvent::SaveLoaded { slot }),
        }
        result
    }
}

fn is_early(error: &Report) -> bool {
    matches!(error.downcast_ref(), Some(HostError::StillLoading))
}
