use serde::{Deserialize, Serialize};

use crate::{Name, Phase};

/// Something that the runtime did. In JSON its `type` is the name in each variant's description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum RuntimeEvent {
    /// `phase:entered`: the architecture moved to `phase`.
    #[serde(rename = "phase:entered")]
    PhaseEntered { phase: Phase },
    /// `architecture:ready`: every component is initialised.
    #[serde(rename = "architecture:ready")]
    ArchitectureReady,
    /// `architecture:failed`: `component` could not be initialised.
    #[serde(rename = "architecture:failed")]
    ArchitectureFailed { component: Name, cause: String },
    /// `architecture:destroyed`: every component is destroyed.
    #[serde(rename = "architecture:destroyed")]
    ArchitectureDestroyed,

    /// `transition:started`: a scene switch began to prepare. A pop has no new scene to name.
    #[serde(rename = "transition:started")]
    TransitionStarted { id: u64, from: Option<Name>, to: Option<Name> },
    /// `transition:committed`: the switch went on.
    #[serde(rename = "transition:committed")]
    TransitionCommitted { id: u64 },
    /// `transition:rolled_back`: the switch failed, and everything is as it was.
    #[serde(rename = "transition:rolled_back")]
    TransitionRolledBack { id: u64, cause: String },
    /// `transition:finished`: the switch is over, either way, and `scene` is on top.
    #[serde(rename = "transition:finished")]
    TransitionFinished { id: u64, committed: bool, scene: Option<Name> },

    /// `asset:loaded`: an asset can be used.
    #[serde(rename = "asset:loaded")]
    AssetLoaded { name: Name },
    /// `asset:failed`: a load failed. After a failed reload, the last good version stays.
    #[serde(rename = "asset:failed")]
    AssetFailed { name: Name, cause: String },
    /// `asset:reloaded`: a new version replaced the old one.
    #[serde(rename = "asset:reloaded")]
    AssetReloaded { name: Name },
    /// `asset:released`: its last owner let go.
    #[serde(rename = "asset:released")]
    AssetReleased { name: Name },

    /// `pipeline:reloaded`: an edit of `file` now runs.
    #[serde(rename = "pipeline:reloaded")]
    PipelineReloaded { file: String },
    /// `pipeline:rejected`: an edit of `file` cannot run, and the old plan stays.
    #[serde(rename = "pipeline:rejected")]
    PipelineRejected { file: String, cause: String },

    /// `module:reloaded`: new game code runs, after these migration steps.
    #[serde(rename = "module:reloaded")]
    ModuleReloaded { stamp: u64, migrations: Vec<String> },
    /// `module:rejected`: new game code was refused, and the old code plays on.
    #[serde(rename = "module:rejected")]
    ModuleRejected { cause: String },
    /// `module:panicked`: game code failed, and the game is paused at its last good state.
    #[serde(rename = "module:panicked")]
    ModulePanicked { cause: String },

    /// `save:written`: a save is on the disk.
    #[serde(rename = "save:written")]
    SaveWritten { slot: String },
    /// `save:loaded`: the game has a save's state.
    #[serde(rename = "save:loaded")]
    SaveLoaded { slot: String },
    /// `save:displaced`: the save that `slot` held is set aside as `name`.
    #[serde(rename = "save:displaced")]
    SaveDisplaced { slot: String, name: String },
    /// `save:deleted`: a slot has been emptied.
    #[serde(rename = "save:deleted")]
    SaveDeleted { slot: String },
    /// `save:failed`: a save could not be written, loaded or deleted, and nothing changed.
    #[serde(rename = "save:failed")]
    SaveFailed { slot: String, cause: String },
}
