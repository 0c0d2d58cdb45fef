use std::collections::BTreeMap;

use greenroom_abstractions::{
    AssetUpdate, Envelope, Inbox, InputEvent, Name, Order, Owner, Progress, Result, RuntimeEvent,
    SaveList, SaveReport, describe,
};
use greenroom_state::Snapshot;
use serde::{Deserialize, Serialize};

use crate::deliveries::Deliveries;

/// The checksums of some assets.
pub type AssetVersions = BTreeMap<Name, u32>;

/// One thing that reached the game. In a recording it is one line of JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// The game was replaced by one with this state: at the start, or by a load, a rewind or a reload.
    State(#[serde(with = "as_base64")] Box<Snapshot>),
    /// These models were loaded from a save.
    Models(#[serde(with = "as_base64")] Box<Snapshot>),
    /// A developer gave this command.
    Order(Order),
    /// The game ticked.
    Tick(TickInput),
    /// These assets were edited while the game was paused.
    Edit(TickInput),
}

/// An [`Inbox`] without the assets' data, which would keep it all in memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TickInput {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) input: Vec<InputEvent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) assets: Vec<AssetNote>,
    /// The versions of the assets that arrived. In a recording, the first tick after a state also
    /// has those that the game already held.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) versions: AssetVersions,
    /// What the asset cache announced meanwhile.
    #[serde(skip_serializing_if = "crate::crash::has_no_events")]
    pub events: Vec<RuntimeEvent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) saves: Vec<SaveReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) save_lists: Vec<SaveList>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) messages: Vec<Envelope>,
    /// In a recording, the new checksum of each section that the tick changed, added or removed.
    /// A tick that failed has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) changed: Option<BTreeMap<String, Option<u32>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AssetNote {
    Loaded(Name),
    Released(Name),
    Progress(Owner, Progress),
    Ready(Owner),
    Failed(Owner, String),
}

impl Entry {
    pub(crate) fn is_tick(&self) -> bool {
        matches!(self, Self::Tick(_))
    }

    pub(crate) fn input(&self) -> Option<&TickInput> {
        match self {
            Self::Tick(input) | Self::Edit(input) => Some(input),
            _ => None,
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::State(snapshot) | Self::Models(snapshot) => snapshot.as_bytes().len(),
                Self::Order(_) => 0,
                Self::Tick(tick) | Self::Edit(tick) => {
                    size_of_val(&*tick.input)
                        + size_of_val(&*tick.assets)
                        + tick.messages.iter().map(Envelope::bytes).sum::<usize>()
                }
            }
    }
}

impl TickInput {
    /// What is in an inbox, with what the asset cache announced.
    pub fn of(inbox: &Inbox, events: Vec<RuntimeEvent>) -> Self {
        let note = |update: &AssetUpdate| match *update {
            AssetUpdate::Loaded(name, _) => Some(AssetNote::Loaded(name)),
            AssetUpdate::Released(name) => Some(AssetNote::Released(name)),
            AssetUpdate::Progress(owner, progress) => Some(AssetNote::Progress(owner, progress)),
            AssetUpdate::Ready(owner) => Some(AssetNote::Ready(owner)),
            AssetUpdate::Failed(owner, ref error) => {
                Some(AssetNote::Failed(owner, describe(error)))
            }
            _ => None,
        };
        Self {
            input: inbox.input.clone(),
            assets: inbox.assets.iter().filter_map(note).collect(),
            versions: versions_in(inbox),
            events,
            saves: inbox.saves.clone(),
            save_lists: inbox.save_lists.clone(),
            messages: inbox.messages.clone(),
            changed: None,
        }
    }

    /// Makes the inbox again.
    pub(crate) fn fill(&self, inbox: &mut Inbox, deliveries: &mut Deliveries) -> Result {
        inbox.clear();
        inbox.input.extend(&self.input);
        inbox.saves.extend_from_slice(&self.saves);
        inbox.save_lists.extend_from_slice(&self.save_lists);
        inbox.messages.extend_from_slice(&self.messages);
        deliveries.deliver(self, &mut inbox.assets)
    }
}

/// The versions of the assets that arrive with an inbox.
pub(crate) fn versions_in(inbox: &Inbox) -> AssetVersions {
    let version = |update: &AssetUpdate| match update {
        AssetUpdate::Loaded(name, data) => Some((*name, data.checksum())),
        _ => None,
    };
    inbox.assets.iter().filter_map(version).collect()
}

mod as_base64 {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use greenroom_state::Snapshot;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(
        snapshot: &Snapshot,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(snapshot.as_bytes()))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Box<Snapshot>, D::Error> {
        let bytes =
            BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        Snapshot::from_bytes(bytes).map(Box::new).map_err(D::Error::custom)
    }
}
