use std::collections::{BTreeMap, BTreeSet};

use greenroom_abstractions::{Hardware, InputEvent, Name, SaveList, SaveReport, Settings};
use serde::{Deserialize, Serialize};

use super::checkpoint::Kept;

/// What a host keeps for a game, and a snapshot does not have. It changes seldom.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Outside {
    pub(super) hardware: Hardware,
    /// By what the spellings of a name have in common.
    pub(super) slots: BTreeMap<String, Slot>,
    /// The models that have been saved to a slot of models.
    pub(super) saved_alone: BTreeSet<Name>,
    pub(super) news: News,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) save: Kept,
    /// How long the trail was then.
    pub(super) depth: usize,
}

/// What waits for the next tick.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct News {
    pub(super) input: Vec<InputEvent>,
    pub(super) saves: Vec<SaveReport>,
    pub(super) save_lists: Vec<SaveList>,
}

impl Outside {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut new = Self::default();
        new.hardware.apply(InputEvent::WindowOptions(settings.window));
        new
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.slots.values().map(|slot| slot.save.bytes()).sum::<usize>()
    }
}

impl News {
    pub(super) fn is_empty(&self) -> bool {
        self.input.is_empty() && self.saves.is_empty() && self.save_lists.is_empty()
    }
}
