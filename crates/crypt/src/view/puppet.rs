//! Animation: one state machine for every actor, with a sub-machine for each direction.

use std::sync::Arc;

use greenroom::{
    fsm::{Instance, Machine},
    media::Playback,
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::rules::Direction;

/// A sprite sheet and the machine that plays its tags. An edit of the sheet makes a new one.
pub(super) struct Puppet {
    sheet: Arc<Atlas>,
    machine: Machine,
}

impl FromAsset for Puppet {
    type Source = Atlas;

    fn from_asset(name: Name, sheet: &Arc<Atlas>) -> Result<Self> {
        let mut machine = Machine::builder(name)
            .clips(&sheet.clips)
            .number("facing", 0.0)
            .flag("dead", false)
            .trigger("step")
            .trigger("strike");
        for direction in Direction::ALL {
            let way = direction.name();
            let tag = |action: &str| format!("{action}_{way}");
            machine = machine.any_to(way, &format!("facing == {}", direction as u8));
            machine = machine.state(way, |facing| {
                facing
                    .state("idle", |idle| idle.clip(&tag("idle")))
                    .state("step", |step| step.clip(&tag("step")).to("idle", "finished"))
                    .state("strike", |strike| strike.clip(&tag("strike")).to("idle", "finished"))
                    .state("fall", |fall| {
                        fall.clip(&tag("fall")).playback(Playback::Once).to("idle", "!dead")
                    })
                    .any_to("fall", "dead")
                    .any_to("step", "step")
                    .any_to("strike", "strike")
            });
        }
        Ok(Self { sheet: sheet.clone(), machine: machine.build()? })
    }
}

/// One actor's place in its puppet's machine.
#[derive(Serialize, Deserialize)]
pub(super) struct Actor {
    pub(super) puppet: Handle<Derived<Puppet>>,
    state: Instance,
}

impl Actor {
    pub(super) fn new(puppet: Handle<Derived<Puppet>>) -> Self {
        Self { puppet, state: Instance::default() }
    }

    /// Runs one tick. The dead keep the direction that they fell in.
    pub(super) fn animate(&mut self, ctx: &Context, facing: Direction, is_dead: bool) -> Result {
        let mut update = ctx.asset(self.puppet)?.machine.update(&mut self.state);
        if !is_dead {
            update = update.set("facing", f32::from(facing as u8));
        }
        update.set("dead", is_dead).step(ctx.dt())?.run(&mut ());
        Ok(())
    }

    pub(super) fn fire(&mut self, ctx: &Context, trigger: &'static str) -> Result {
        ctx.asset(self.puppet)?.machine.fire(&mut self.state, trigger)?.run(&mut ());
        Ok(())
    }

    pub(super) fn is_fallen(&self) -> bool {
        self.state.state().is_some_and(|state| state.ends_with(".fall"))
    }

    pub(super) fn draw(&self, ctx: &Context, canvas: &mut Canvas, sprite: Sprite) -> Result {
        if let Some(frame) = self.state.frame() {
            canvas.frame(&ctx.asset(self.puppet)?.sheet, frame, sprite.centered());
        }
        Ok(())
    }
}
