//! Drives an effect from the game, and switches scenes through another. Press Enter.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const PAIN: Handle<Shader> = Handle::new("pain.glsl");
const IRIS: Handle<Shader> = Handle::new("iris.glsl");

pub(crate) fn game() -> Game {
    Game::new("Screen effect").transition(IRIS).start(Wounded { pain: 1.0 })
}

#[derive(Serialize, Deserialize)]
struct Wounded {
    pain: f32,
}

impl Scene for Wounded {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.load(PAIN);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.pain = (self.pain - ctx.dt() / 3.0).max(0.0);
        if ctx.input().pressed("confirm") {
            ctx.switch(Switch::goto(Wounded { pain: 1.0 }).transition(IRIS, 1.0))?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.tile_map(CELLAR, Vec2::ZERO);
        if self.pain > 0.0 {
            canvas.effect(PAIN).set("amount", self.pain);
        }
        // What is drawn after an effect is left alone.
        canvas.text("Ouch", vec2(8.0, 4.0));
        Ok(())
    }
}
