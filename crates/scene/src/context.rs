use greenroom_abstractions::{AssetRequest, Result, Supervisor};

use crate::{Stage, SwitchReport};

/// A type that holds a [`Stage`], and is lent to its scenes.
pub trait Context: Supervisor {
    /// What scenes draw on.
    type Canvas<'a>;

    /// What it takes to undo a commit.
    type Checkpoint;

    /// The stage.
    fn stage(&self) -> &Stage<Self>;

    /// The stage, to change.
    fn stage_mut(&mut self) -> &mut Stage<Self>;

    /// Remembers everything that `leave` and `enter` could change. [`settle`](Supervisor::settle) has
    /// been called since the switch began, and is not called again before the commit's outcome, so
    /// the events that they send can be dropped.
    fn checkpoint(&mut self) -> Result<Self::Checkpoint>;

    /// Goes back to a checkpoint, and drops whatever was sent or asked for since.
    fn roll_back(&mut self, checkpoint: Self::Checkpoint) -> Result;

    /// Passes a request on to an asset cache, whose answers go to [`Stage::hear`]. A context whose
    /// scenes need no assets can leave this out.
    fn request_assets(&mut self, _request: AssetRequest) {}

    /// Is told how a switch ended.
    fn on_switched(&mut self, _report: &SwitchReport) {}
}
