//! Saves in memory. They go as the host's do in a folder that only one run of one build has used.

use std::{cmp::Reverse, sync::Arc};

use greenroom_abstractions::{
    ENGINE_SECTION, InputEvent, Name, Request, Result, RuntimeEvent, SaveInfo, SaveList,
    SaveOutcome, SaveReport, Scope, component_name, describe,
};
use greenroom_state::Snapshot;
use greenroom_timeline::Entry;

use super::{
    Run,
    assets::Sessions,
    checkpoint::Kept,
    outside::{Outside, Slot},
};
use crate::workers::ExploreError;

/// When every trail starts, in seconds since 1970 began. A real clock would not repeat.
const START_TIME: u64 = 1_800_000_000;

impl Run {
    /// Acts on the game's requests about saves. What a loaded game asks for waits for the next tick.
    pub(super) fn finish_saves(&mut self) {
        for request in std::mem::take(&mut self.save_requests) {
            let (outcome, slot) = match request {
                Request::Save { slot, models } => (self.save(&slot, models.as_deref()), slot),
                Request::Load(slot) => (self.load(&slot), slot),
                Request::DeleteSave(slot) => (self.delete(&slot), slot),
                _ => {
                    let list = self.list();
                    self.outside().news.save_lists.push(list);
                    continue;
                }
            };
            self.tell(
                slot,
                outcome.unwrap_or_else(|it| SaveOutcome::Failed(describe(it.as_ref()))),
            );
        }
    }

    fn save(&mut self, name: &str, models: Option<&[Name]>) -> Result<SaveOutcome> {
        let mut save = Snapshot::default();
        match models {
            Some(models) => self.game().capture_models(models, &mut save)?,
            None => self.game().capture(&mut save)?,
        }
        let mut sessions = Sessions::new(self.rig.library.clone());
        let loads = self.game().check(&save).and_then(|()| match models {
            Some(_) => Ok(()),
            None => self.module.with_copy(&save, &mut sessions, |_, _| Ok(())),
        });
        loads.map_err(|error| ExploreError::UnloadableSave(describe(error.as_ref())))?;

        let ((key, spelling), depth) = (self.slot(name)?, self.depth);
        let outside = self.outside();
        outside.saved_alone.extend(components(&save).filter(|_| models.is_some()));
        let name = outside.slots.remove(&key).map_or(spelling, |old| old.name);
        outside.slots.insert(key, Slot { name, save: Kept(Arc::new(save)), depth });
        Ok(SaveOutcome::Saved)
    }

    fn load(&mut self, name: &str) -> Result<SaveOutcome> {
        let Some(slot) = self.outside.slots.get(&self.slot(name)?.0) else {
            return Ok(SaveOutcome::Empty);
        };
        let save = slot.save.0.clone();
        if is_whole(&save) {
            self.load_whole(&save)?;
        } else {
            self.module.game.restore_models(&save)?;
            self.is_captured = false;
            self.entries.iter_mut().for_each(|it| it.push(Entry::Models((*save).clone().into())));
        }
        Ok(SaveOutcome::Loaded)
    }

    /// The models that are the player's stay as they are.
    fn load_whole(&mut self, save: &Snapshot) -> Result {
        let players = self.game().settings().scopes.iter().filter(|(name, scope)| {
            *scope == Scope::Player
                || *scope == Scope::Inferred && self.outside.saved_alone.contains(name)
        });
        let mut kept = Snapshot::default();
        self.game().capture_models(&Vec::from_iter(players.map(|it| it.0)), &mut kept)?;
        self.replace_game(&save.merged(&kept)?)?;
        self.note_state()?;
        self.empty_outbox();
        // The save has the keys of another moment.
        let today = self.window_events().into_iter().chain([InputEvent::FocusLost]);
        self.outside().news.input.splice(..0, today);
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<SaveOutcome> {
        let (key, _) = self.slot(name)?;
        Ok(self.outside().slots.remove(&key).map_or(SaveOutcome::Empty, |_| SaveOutcome::Deleted))
    }

    /// From the newest.
    fn list(&self) -> SaveList {
        let mut slots = Vec::from_iter(self.outside.slots.values());
        slots.sort_by_key(|slot| Reverse(slot.depth));
        let tick_rate = u64::from(self.game().settings().tick_rate.max(1));
        let mut list = SaveList::default();
        list.slots.extend(slots.into_iter().map(|slot| {
            let mut info = SaveInfo::default();
            (info.name, info.is_whole) = (slot.name.clone(), is_whole(&slot.save.0));
            info.saved_at = Some(START_TIME + slot.depth as u64 / tick_rate);
            info
        }));
        list
    }

    fn tell(&mut self, slot: String, outcome: SaveOutcome) {
        let report = SaveReport { slot: slot.clone(), outcome: outcome.clone() };
        self.outside().news.saves.push(report);
        self.events.push(match outcome {
            SaveOutcome::Saved => RuntimeEvent::SaveWritten { slot },
            SaveOutcome::Loaded => RuntimeEvent::SaveLoaded { slot },
            SaveOutcome::Deleted => RuntimeEvent::SaveDeleted { slot },
            SaveOutcome::Failed(cause) => RuntimeEvent::SaveFailed { slot, cause },
            _ => return,
        });
    }

    fn slot(&self, name: &str) -> Result<(String, String)> {
        self.rig.library.borrow().host.slot(name)
    }

    fn outside(&mut self) -> &mut Outside {
        Arc::make_mut(&mut self.outside)
    }
}

fn is_whole(save: &Snapshot) -> bool {
    save.version(ENGINE_SECTION).is_some()
}

fn components(save: &Snapshot) -> impl Iterator<Item = Name> {
    save.keys().filter_map(component_name).map(Name::intern)
}
