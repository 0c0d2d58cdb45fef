//! Flashes and burns sprites with a shader. Edit `hit.glsl` while this runs.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const HERO: Handle<Atlas> = Handle::new("hero.json");
const HIT: Handle<Shader> = Handle::new("hit.glsl");

pub(crate) fn game() -> Game {
    Game::new("Shader").start(Parade)
}

#[derive(Serialize, Deserialize)]
struct Parade;

impl Scene for Parade {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(HERO);
        setup.load(HIT);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::pixel_art(240, 135));
        // `flash` and `burnt` are `instance` parameters, so all ten are one draw call.
        for step in [0.0, 1.0, 2.0, 3.0, 4.0] {
            let at = |y| Sprite::at(vec2(24.0 + 48.0 * step, y)).centered().scale(2.0);
            canvas.set_shader(HIT).set("flash", step / 4.0);
            canvas.frame(HERO, 0, at(36.0));
            canvas.set_shader(HIT).set("burnt", step / 6.0);
            canvas.frame(HERO, 0, at(96.0));
        }
        Ok(())
    }
}
