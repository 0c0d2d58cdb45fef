//! Keeps derived data in step with the state and the assets that it is made from.

use std::any::Any;

use greenroom_abstractions::{
    AssetUpdate, Call, Owner, Problem, Result, RuntimeEvent, SharedError, describe,
};
use greenroom_media::Name;
use greenroom_state::Snapshot;

use super::Engine;
use crate::{Context, GameError, assets::Version};

/// Calls the `rebuild` of a lent component or scene.
pub(super) type Rebuild = fn(&mut dyn Any, &Context) -> Result;

impl Engine {
    /// Builds an owner's derived data for the first time, and again with everyone's from now on.
    pub(super) fn build(&mut self, owner: Owner, lent: &mut dyn Any, rebuild: Rebuild) -> Result {
        self.rebuilds.push((owner, rebuild));
        call(owner, rebuild, lent, &self.context)
    }

    /// Rebuilds everyone's, in the order in which they started.
    pub(super) fn rebuild(&mut self) -> Result {
        (0..self.rebuilds.len()).try_for_each(|index| {
            let (owner, rebuild) = self.rebuilds[index];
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
