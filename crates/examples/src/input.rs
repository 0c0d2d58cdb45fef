//! Reads named actions, which work the same from the keyboard and from a gamepad.

use greenroom::{Button, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    // The four directions, `confirm`, `cancel` and `click` are bound already.
    Host::new(|| {
        Game::new("Input")
            .bind("grow", [Button::from(Key::G), Pad::North.into()])
            .start(Ball { position: vec2(240.0, 150.0), radius: 20.0 })
    })
}

#[derive(Serialize, Deserialize)]
struct Ball {
    position: Vec2,
    radius: f32,
}

impl Scene for Ball {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        self.position += input.direction() * 300.0 * ctx.dt();

        // `pressed` is true for one tick, and `held` for as long as the button is down.
        if input.pressed("grow") {
            self.radius += 10.0;
        }
        if input.held("click") {
            self.position = input.pointer().unwrap_or(self.position);
        }
        if input.pressed("cancel") {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.circle(self.position, self.radius, Color::hex(0xF2B84B));
        canvas.text("Arrows or a click move it. G grows it. Escape quits.", vec2(16.0, 16.0));
        Ok(())
    }
}
