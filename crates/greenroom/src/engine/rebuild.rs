//! Keeps derived data in step with the state and the assets that it is made from.

mod fingerprint;

use std::any::Any;

pub(super) use fingerprint::Fingerprint;
use greenroom_abstractions::{
    AssetUpdate, Call, Owner, Problem, Result, RuntimeEvent, SharedError, Wanted, describe,
};
use greenroom_media::Name;
use greenroom_state::Snapshot;

use super::{Declaration, Engine, snapshot::CAN_ROLL_BACK};
use crate::{Context, GameError, assets::Version};

/// Calls the `rebuild` of a lent component or scene.
type Rebuild = fn(&mut dyn Any, &Context) -> Result;

/// Calls its `setup`.
type Declare = fn(&mut dyn Any, Owner, &Context) -> Result<Declared>;

/// The assets that a `setup` asks for, and what is to be done when they are there.
pub(super) type Declared = (Vec<Wanted>, Vec<Declaration>);

/// What a restore needs of a component or a scene that has started.
#[derive(Clone, Copy)]
pub(super) struct Started {
    /// What it declared then, and how to ask again.
    declared: Option<(Fingerprint, Declare)>,
    rebuild: Rebuild,
}

impl Started {
    #[inline]
    pub(super) fn new(fingerprint: Fingerprint, declare: Declare, rebuild: Rebuild) -> Self {
        Self { declared: CAN_ROLL_BACK.then_some((fingerprint, declare)), rebuild }
    }
}

impl Engine {
    /// Builds an owner's derived data for the first time, and again with everyone's from now on.
    pub(super) fn build(&mut self, owner: Owner, lent: &mut dyn Any, started: Started) -> Result {
        self.rebuilds.push((owner, started));
        call(owner, started.rebuild, lent, &self.context)
    }

    /// Runs everyone's `setup` again, and says whether each declares what it did when it started.
    pub(super) fn declares_the_same(&mut self) -> Result<bool> {
        let mut is_same = true;
        for index in 0..self.rebuilds.len() {
            let (owner, started) = self.rebuilds[index];
            let Some((before, declare)) = started.declared else { return Ok(false) };
            self.lend_owner(owner, &mut |lent, context| {
                let (wanted, declared) = declare(lent, owner, context)?;
                is_same &= Fingerprint::of(&wanted, &declared) == before;
                Ok(())
            })?;
        }
        Ok(is_same)
    }

    /// Rebuilds everyone's, in the order in which they started.
    pub(super) fn rebuild(&mut self) -> Result {
        (0..self.rebuilds.len()).try_for_each(|index| {
            let (owner, Started { rebuild, .. }) = self.rebuilds[index];
            self.lend_owner(owner, &mut |lent, context| call(owner, rebuild, lent, context))
        })
    }

    /// Replaces the models that a snapshot has, all or none.
    pub(super) fn restore_models(&mut self, snapshot: &Snapshot) -> Result {
        let mut swaps = self.read_components(snapshot, None, &mut Vec::new())?;
        self.swap_and_rebuild(|ctx| swaps.iter_mut().try_for_each(|(_, swap)| swap(ctx)))
    }

    /// Applies the asset cache's updates, and gives an event for each edit that the game accepts.
    pub(super) fn update_assets(&mut self, updates: &[AssetUpdate]) -> Vec<RuntimeEvent> {
        let mut reloaded = Vec::new();
        for update in updates {
            self.context.stage.hear(update);
            let Some((name, edited)) = self.context.assets.apply(update) else { continue };
            match edited.and_then(|version| self.swap_asset(name, version)) {
                Ok(()) => reloaded.push(RuntimeEvent::AssetReloaded { name }),
                Err(error) => {
                    let (error, outbox) = (SharedError::new(error), &mut self.context.outbox);
                    outbox.events.push(RuntimeEvent::AssetFailed { name, cause: describe(&error) });
                    outbox.problems.push(Problem::Asset(name, error));
                }
            }
        }
        reloaded
    }

    fn swap_asset(&mut self, name: Name, mut version: Version) -> Result {
        let _call = self.context.trace(Call::Callback("the edit of", name.as_str()), None);
        self.context.assets.check_edit(name, &mut version)?;
        self.swap_and_rebuild(|ctx| {
            ctx.assets.swap(name, &mut version);
            Ok(())
        })
    }

    /// Swaps something in, and out again if a `rebuild` refuses it.
    fn swap_and_rebuild(&mut self, mut swap: impl FnMut(&mut Context) -> Result) -> Result {
        swap(&mut self.context)?;
        self.rebuild().or_else(|refusal| {
            swap(&mut self.context)?;
            self.rebuild().and(Err(refusal))
        })
    }
}

fn call(owner: Owner, rebuild: Rebuild, lent: &mut dyn Any, context: &Context) -> Result {
    let _call = Call::Callback("`rebuild` of", owner.name.as_str()).enter();
    rebuild(lent, context).map_err(|cause| {
        GameError::Rebuild { owner: owner.name, cause: SharedError::new(cause) }.into()
    })
}
