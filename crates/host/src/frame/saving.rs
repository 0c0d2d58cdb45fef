//! Saving and loading the running game.

use greenroom_abstractions::{
    InputEvent, Outbox, Playable, Request, Result, RuntimeEvent, SaveOutcome, SaveReport, Scope,
    component_name, describe,
};
use greenroom_media::Name;
use greenroom_state::{Snapshot, StateError};
use miette::Report;

use super::{Frame, window_events};
use crate::{
    HostError,
    platform::CAN_WAIT,
    report,
    saves::{self, Found, SaveError, Saves, Trial},
};

impl Frame {
    /// Acts on the game's requests about saves, once it is running and between two ticks.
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
                Request::DeleteSave(slot) => self.delete_save(slot),
                Request::ListSaves => {
                    self.inbox.save_lists.push(self.saves.list(&*self.game));
                    continue;
                }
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
        self.write(slot, capture(&*self.game, models))
    }

    /// Writes the saves that the scenes would ask for if the game ended now. A copy of the game
    /// ends, and the game itself is as it was.
    pub(crate) fn save_as_if_ending(&mut self) -> Result {
        if self.is_broken || self.is_replaying() || !self.game.status().is_running {
            return Ok(());
        }
        let state = self.capture()?;
        let (left, saves) = self.in_the_wings(None, |factory, wings| {
            factory.with_copy(&state, wings, |copy, _| {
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
        saves.into_iter().fold(left, |all, (slot, save)| all.and(self.write(&slot, save).map(drop)))
    }

    pub(crate) fn load(&mut self, name: &str) -> Result<SaveOutcome> {
        if self.is_replaying() {
            return self.tell(name, Err(HostError::Replaying.into()));
        }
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
            Err(error) if is_early(error) => return loaded,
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
            self.note_own_slot(&save);
            // Trying an older save takes the whole frame.
            let mut saves = std::mem::replace(&mut self.saves, Saves::new(None, ""));
            let displaced = saves.write(slot, save, &mut |older, trial| self.loads(older, trial));
            self.saves = saves;
            Ok(displaced?)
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

    fn loads(&mut self, save: &Snapshot, trial: Trial) -> bool {
        let must_start = trial == Trial::Start && CAN_WAIT && saves::is_whole(save);
        self.game.check(save).is_ok() && (!must_start || self.started(save).is_ok())
    }

    fn restore(&mut self, found: &Found) -> Result<SaveOutcome> {
        let save = found.file.snapshot()?;
        if saves::is_whole(save) {
            self.restore_whole(save)?;
        } else {
            self.restore_models(Box::new(save.clone()))?;
            self.note_own_slot(save);
        }
        let Some(damage) = found.damage.as_ref().map(|damage| describe(damage)) else {
            return Ok(SaveOutcome::Loaded);
        };
        log::warn!("loaded the save before the latest: {damage}");
        Ok(SaveOutcome::LoadedPrevious(damage))
    }

    fn restore_whole(&mut self, save: &Snapshot) -> Result {
        let scopes = &self.game.settings().scopes;
        let is_players = |&(name, scope): &(Name, Scope)| {
            scope == Scope::Player || scope == Scope::Inferred && self.saved_alone.contains(&name)
        };
        let (names, mut players) = (scopes.iter().filter(|it| is_players(it)), Snapshot::default());
        self.game.capture_models(&Vec::from_iter(names.map(|it| it.0)), &mut players)?;

        // What the save lacks starts off stage, where an `init` cannot ask for this load again.
        let saved = Vec::from_iter(components(save));
        let is_complete = scopes.iter().all(|(name, _)| saved.contains(name));
        let started = if is_complete { None } else { Some(self.started(save)?) };
        self.adopt(Box::new(started.as_ref().unwrap_or(save).merged(&players)?), None)?;
        // The save has the keys and the window of another day.
        let today = window_events(self.view).into_iter().chain([InputEvent::FocusLost]);
        self.inbox.input.splice(..0, today);
        Ok(())
    }

    /// The state of a game that has been started from this save.
    fn started(&mut self, save: &Snapshot) -> Result<Snapshot> {
        self.in_the_wings(None, |factory, wings| {
            factory.with_copy(save, wings, |copy, _| {
                let mut state = Snapshot::default();
                copy.capture(&mut state).map(|()| state)
            })
        })
    }

    fn note_own_slot(&mut self, save: &Snapshot) {
        if !saves::is_whole(save) {
            self.saved_alone.extend(components(save));
        }
    }

    /// Tells the game, and whoever watches the runtime events.
    fn tell(&mut self, slot: &str, result: Result<SaveOutcome>) -> Result<SaveOutcome> {
        let outcome = result
            .as_ref()
            .map_or_else(|error| SaveOutcome::Failed(describe(error.as_ref())), Clone::clone);
        self.inbox.saves.push(SaveReport { slot: slot.into(), outcome: outcome.clone() });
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

/// The names of the models and systems that a save has.
fn components(save: &Snapshot) -> impl Iterator<Item = Name> {
    save.keys().filter_map(component_name).map(Name::intern)
}

fn is_early(error: &Report) -> bool {
    matches!(error.downcast_ref(), Some(HostError::StillLoading))
}
