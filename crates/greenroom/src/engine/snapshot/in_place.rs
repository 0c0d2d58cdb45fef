//! Putting a running game back to a snapshot, with no new game.
//!
//! Every section is read first, and then exchanged for what the game has. If a `setup` or a `rebuild`
//! objects, a second exchange brings back the old values, which still have their derived data.

use greenroom_abstractions::{HAS_TOOLS, Name, Outbox, Owner, Panic, Result};
use greenroom_events::EventBus;

use super::{AnyScene, Engine, Reader, Saved, Snapshot, Swap, scene_key};
use crate::Context;

/// A player's browser never goes back, so it need not download the means.
pub(crate) const CAN_ROLL_BACK: bool = HAS_TOOLS || !cfg!(target_family = "wasm");

/// A whole state but for its commands, beside the game's.
struct Spare {
    saved: Saved,
    components: Vec<(Name, Swap)>,
    scenes: Vec<AnyScene>,
}

impl Spare {
    fn exchange(&mut self, ctx: &mut Context) -> Result {
        self.saved.exchange(ctx);
        ctx.stage.exchange(&mut self.saved.stage, &mut self.scenes);
        self.components.iter_mut().try_for_each(|(_, swap)| swap(ctx))
    }
}

impl Engine {
    /// Does as [`Playable::roll_back`](greenroom_abstractions::Playable::roll_back) says.
    pub(in crate::engine) fn restore_in_place(&mut self, snapshot: &Snapshot) -> Result<bool> {
        if !CAN_ROLL_BACK || self.ending.is_some() {
            return Ok(false);
        }
        let Some(mut spare) = Panic::catch(|| self.read_spare(snapshot))? else { return Ok(false) };

        let put_commands_back = self.context.architecture.set_commands_aside();
        spare.exchange(&mut self.context)?;
        let outcome = Panic::catch(|| self.take_up(&spare, snapshot));
        let ctx = &mut self.context;
        if matches!(outcome, Ok(true)) {
            ctx.bus.discard_queued();
            ctx.input.forget_tick();
            ctx.input.restore_players();
            (ctx.outbox, ctx.copied) = (Outbox::default(), None.into());
            drop_quietly((spare, put_commands_back));
        } else {
            spare.exchange(ctx)?;
            drop_quietly((spare, ctx.architecture.set_commands_aside()));
            put_commands_back(&mut ctx.architecture);
        }
        outcome
    }

    /// Reads a snapshot without touching the game, if it is of this very game and stack.
    fn read_spare(&self, snapshot: &Snapshot) -> Result<Option<Spare>> {
        let (ctx, migrations) = (&self.context, &mut Vec::new());
        let saved = Saved::read(snapshot, migrations)?;
        if !ctx.stage.is_settled_as(&saved.stage) {
            return Ok(None);
        }
        let components = self.read_components(snapshot, Some(&saved), migrations)?;
        let read = |(owner, _): (Owner, _)| {
            let key = &scene_key(owner);
            let (codec, scene_type) = ctx.catalog.scenes.by_name(&owner.name)?;
            (scene_type.read)(Reader { snapshot, key, migrations }, codec)
        };
        let scenes = ctx.stage.states().map(read).collect::<Result<_>>()?;
        // A model that it lacks starts as at launch, which only a new game can do.
        let is_whole = components.len() == ctx.catalog.components.len();
        Ok(is_whole.then_some(Spare { saved, components, scenes }))
    }

    /// Does for the state that has just come in what a resumed game does as it starts.
    fn take_up(&mut self, spare: &Spare, snapshot: &Snapshot) -> Result<bool> {
        let restored = Vec::from_iter(spare.components.iter().map(|&(name, _)| name));
        self.restore_owned(&spare.saved, &restored, snapshot, &mut Vec::new())?;
        let ctx = &self.context;
        if ctx.timer_handlers.require(&ctx.architecture.timers).is_err() {
            return Ok(false);
        }
        if !self.declares_the_same()? {
            return Ok(false);
        }
        self.rebuild()?;
        EventBus::forget_changes(self).map(|()| true)
    }
}

/// A game's own `Drop` must not unwind into the host.
fn drop_quietly<T>(left_over: T) {
    _ = Panic::catch(|| {
        drop(left_over);
        Ok(())
    });
}
