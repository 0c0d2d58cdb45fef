//! Animates a character with a state machine, whose states play the clips of a sprite sheet.

use std::sync::Arc;

use greenroom::{
    fsm::{Instance, Machine},
    prelude::*,
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const SHEET: Handle<Atlas> = Handle::new("hero.json");
const MOVES: Handle<Derived<Moves>> = Handle::new("hero.json");

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("State machine").start(Hero { x: 120.0, state: Instance::default() }))
}

/// The machine is derived from the sheet, so it is built again whenever the sheet is edited.
struct Moves(Machine);

impl FromAsset for Moves {
    type Source = Atlas;

    fn from_asset(name: Name, sheet: &Arc<Atlas>) -> Result<Self> {
        let machine = Machine::builder(name)
            .clips(&sheet.clips)
            .number("speed", 0.0)
            .trigger("attack")
            .state("idle", |idle| idle.clip("idle_right").to("walk", "speed > 0"))
            .state("walk", |walk| walk.clip("step_right").to("idle", "speed == 0"))
            .state("strike", |strike| strike.clip("strike_right").to("idle", "finished"))
            .any_to("strike", "attack");
        Ok(Self(machine.build()?))
    }
}

#[derive(Serialize, Deserialize)]
struct Hero {
    x: f32,
    /// This character's place in the machine. It is plain data, and is saved with the scene.
    state: Instance,
}

impl Scene for Hero {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SHEET);
        setup.load(MOVES);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let velocity = ctx.input().axis("left", "right") * 60.0;
        self.x += velocity * ctx.dt();

        let Moves(machine) = ctx.asset(MOVES)?;
        machine
            .update(&mut self.state)
            .set("speed", velocity.abs())
            .fire_if("attack", ctx.input().pressed("confirm"))
            .step(ctx.dt())?
            .run(&mut ());
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text("Left and right walk. Enter strikes.", vec2(16.0, 16.0));
        if let (Some(state), Some(frame)) = (self.state.state(), self.state.frame()) {
            canvas.text(format_args!("State: {state}"), vec2(16.0, 40.0));
            canvas.set_screen(Screen::pixel_art(240, 135));
            canvas.frame(SHEET, frame, Sprite::at(vec2(self.x, 80.0)).centered().scale(3.0));
        }
        Ok(())
    }
}
