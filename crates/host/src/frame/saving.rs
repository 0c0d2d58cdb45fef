//! Saving and loading the running game.

use greenroom_abstractions::{
    InputEvent, Outbox, Playable, Request, Result, RuntimeEvent, SaveOutcome, SaveReport, describe,
};
use greenroom_hotreload::GameModule;
use greenroom_media::Name;
use greenroom_state::{Snapshot, StateError};

use super::{Frame, replace::Cause, window_events};
use crate::{
    assets::{Assets, is_still_loading},
    reports::show_error,
    saves::{self, Found, SaveError, Trial},
};

impl Frame {
    /// Acts on the game's requests about saves, once it is running and between two ticks.
    pub(crate) fn finish_saves(&mut self) {
        if self.game.can_save() && !self.assets.cache.is_staging() {
            let requests = std::mem::take(&mut self.saves.requests);
            self.carry_out(requests);
        }
    }

    /// The same when there may be no later frame: loads go on waiting, and nothing waits behind them.
    pub(crate) fn finish_saves_now(&mut self) {
        if self.game.can_save() {
            let urgent = self.saves.requests.extract_if(.., |it| !matches!(it, Request::Load(_)));
            let urgent = urgent.collect();
            self.carry_out(urgent);
        }
    }

    fn carry_out(&mut self, requests: Vec<Request>) {
        let mut requests = requests.into_iter();
        while let Some(request) = requests.next() {
            let finished = match &request {
                Request::Save { slot, models } => self.save(slot, models.as_deref()),
                Request::Load(slot) => self.load(slot),
                Request::DeleteSave(slot) => self.delete_save(slot),
                Request::ListSaves => {
                    let list = self.saves.list(&*self.game);
                    self.game.inbox.save_lists.push(list);
                    continue;
                }
                _ => continue,
            };
            match finished {
                Err(error) if is_still_loading(&error) => {
                    self.saves.requests.splice(..0, std::iter::once(request).chain(requests));
                    return;
                }
                finished => show_error(finished),
            }
        }
    }

    pub(crate) fn save(&mut self, slot: &str, models: Option<&[Name]>) -> Result<SaveOutcome> {
        self.write(slot, capture(&*self.game, models))
    }

    /// Writes the saves that the scenes would ask for if the game ended now. A copy of the game
    /// ends, and the game itself is as it was.
    pub(crate) fn save_as_if_ending(&mut self) -> Result {
        if !self.game.can_save() || self.timeline.is_replaying() {
            return Ok(());
        }
        self.finish_saves_now();
        let state = self.game.snapshot()?;
        let (left, saves) = self.assets.stage_at_once(|supply| {
            self.game.module.with_copy(&state, supply, |copy, _| {
                let mut outbox = Outbox::default();
                let left = copy.leave(&mut outbox);
                let saves = outbox.requests.into_iter().filter_map(|request| match request {
                    Request::Save { slot, models } => {
                        Some((slot, capture(copy, models.as_deref())))
                    }
                    _ => None,
                });
                Ok((left, Vec::from_iter(saves)))
            })
        })?;
        let before = self.game.inbox.saves.len();
        saves.into_iter().for_each(|(slot, save)| show_error(self.write(&slot, save)));
        // The game did not ask, and might take `Saved` for its cue to quit.
        self.game
            .inbox
            .saves
            .extract_if(before.., |it| it.outcome == SaveOutcome::Saved)
            .for_each(drop);
        left
    }

    pub(crate) fn load(&mut self, name: &str) -> Result<SaveOutcome> {
        let slot = match self.saves.slot(name) {
            Ok(slot) => slot,
            Err(error) => return self.tell(name, Err(error.into())),
        };
        let (loaded, found) = match slot.read() {
            Ok(Some(found)) => (self.restore(&found), Some(found)),
            Ok(None) => (Ok(SaveOutcome::Empty), None),
            Err(error) => (Err(error.into()), None),
        };
        match &loaded {
            Ok(_) => self.saves.note_loaded(&slot, found.as_ref()),
            Err(error) if is_still_loading(error) => return loaded,
            Err(_) => self.saves.note_refused(&slot, found.as_ref()),
        }
        let loaded = self.tell(name, loaded);
        for other in saves::offers(&slot, found.as_ref(), &*self.game) {
            log::warn!("the slot `{name}` has another save that this build can load: `{other}`");
            _ = self.tell(name, Ok(SaveOutcome::Offered(other)));
        }
        loaded
    }

    pub(crate) fn delete_save(&mut self, slot: &str) -> Result<SaveOutcome> {
        let outcome = |held| if held { SaveOutcome::Deleted } else { SaveOutcome::Empty };
        let deleted = self.saves.delete(slot).map(outcome);
        self.tell(slot, deleted.map_err(Into::into))
    }

    /// Gives the last outcome.
    fn write(&mut self, slot: &str, save: Result<Snapshot>) -> Result<SaveOutcome> {
        let displaced = save.and_then(|save| {
            let (module, assets) = (&mut *self.game.module, &mut self.assets);
            try_to_start(&save, module, assets)
                .map_err(|it| SaveError::Unloadable(describe(it.as_ref())))?;
            Ok(self.saves.write(slot, save, &mut |older, trial| {
                module.game.check(older).is_ok()
                    && (trial == Trial::Data || try_to_start(older, module, assets).is_ok())
            })?)
        });
        let displaced = match displaced {
            Ok(displaced) => displaced,
            Err(error) => return self.tell(slot, Err(error)),
        };
        displaced.into_iter().fold(self.tell(slot, Ok(SaveOutcome::Saved)), |_, name| {
            log::warn!("the save that `{slot}` held is set aside as `{name}`");
            self.tell(slot, Ok(SaveOutcome::Displaced(name)))
        })
    }

    fn restore(&mut self, found: &Found) -> Result<SaveOutcome> {
        let save = found.file.snapshot()?;
        if saves::is_whole(save) {
            self.restore_whole(save)?;
        } else {
            self.restore_models(Box::new(save.clone()))?;
        }
        let Some(damage) = found.damage.as_ref().map(|damage| describe(damage)) else {
            return Ok(SaveOutcome::Loaded);
        };
        log::warn!("loaded the save before the latest: {damage}");
        Ok(SaveOutcome::LoadedPrevious(damage))
    }

    fn restore_whole(&mut self, save: &Snapshot) -> Result {
        let (scopes, mut players) = (&self.game.settings().scopes, Snapshot::default());
        self.game.capture_models(&self.saves.players_models(scopes), &mut players)?;
        let unloaded = self.saves.unloaded_models(&*self.game)?;

        // What the save lacks starts in a copy, where an `init` cannot ask for this load again.
        let saved = Vec::from_iter(saves::components(save));
        let state = match scopes.iter().all(|(name, _)| saved.contains(name)) {
            true => save.clone(),
            false => self
                .assets
                .stage(|supply| self.game.module.with_copy(save, supply, |it, _| it.snapshot()))?,
        };
        self.replace_game(&state.merged(&unloaded)?.merged(&players)?, Cause::Load)?;
        self.saves.note_own_slot(&unloaded);
        // The save has the keys and the window of another day.
        let today = window_events(self.drawing.view).into_iter().chain([InputEvent::FocusLost]);
        self.game.inbox.input.splice(..0, today);
        Ok(())
    }

    /// Tells the game, and whoever watches the runtime events.
    fn tell(&mut self, slot: &str, result: Result<SaveOutcome>) -> Result<SaveOutcome> {
        let outcome = result
            .as_ref()
            .map_or_else(|error| SaveOutcome::Failed(describe(error.as_ref())), Clone::clone);
        self.game.inbox.saves.push(SaveReport { slot: slot.into(), outcome: outcome.clone() });
        let slot = slot.to_owned();
        self.publish(match outcome {
            SaveOutcome::Saved => RuntimeEvent::SaveWritten { slot },
            SaveOutcome::Loaded | SaveOutcome::LoadedPrevious(_) => {
                RuntimeEvent::SaveLoaded { slot }
            }
            SaveOutcome::Deleted => RuntimeEvent::SaveDeleted { slot },
            SaveOutcome::Displaced(name) => RuntimeEvent::SaveDisplaced { slot, name },
            SaveOutcome::Failed(cause) => RuntimeEvent::SaveFailed { slot, cause },
            _ => return result,
        });
        result
    }
}

/// Captures these models or the whole game, and makes sure that the game can read that again.
fn capture(game: &dyn Playable, models: Option<&[Name]>) -> Result<Snapshot> {
    let mut save = Snapshot::default();
    match models {
        Some(models) => game.capture_models(models, &mut save)?,
        None => game.capture(&mut save)?,
    }
    let Err(error) = game.check(&save) else { return Ok(save) };
    Err(SaveError::Unloadable(match error.downcast_ref() {
        // No migration would help, so the step that the error shows is left out.
        Some(StateError::NeedsMigration { name, problem, .. }) => format!("in `{name}`, {problem}"),
        _ => describe(error.as_ref()),
    })
    .into())
}

/// Starts a copy of the game from a whole save. A browser cannot wait for assets, and trusts them.
fn try_to_start(save: &Snapshot, module: &mut GameModule, assets: &mut Assets) -> Result {
    if !saves::is_whole(save) {
        return Ok(());
    }
    let started = assets.stage_at_once(|supply| module.with_copy(save, supply, |_, _| Ok(())));
    started.or_else(|error| if is_still_loading(&error) { Ok(()) } else { Err(error) })
}
