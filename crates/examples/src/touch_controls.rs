//! A stick and a button for a touch screen. The scene reads actions, and cannot tell them from keys.

use greenroom::{menus::TouchControls, prelude::*};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    Game::new("Touch controls")
        .bind("grow", [Key::Space])
        .plugin(TouchControls::new().stick().button("grow", "Grow").shown_at_first())
        .start(Ball(Vec2::ZERO))
}

/// Its place, from the middle of the window.
#[derive(Serialize, Deserialize)]
struct Ball(Vec2);

impl Scene for Ball {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += ctx.input().direction() * 200.0 * ctx.dt();
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        let radius = if ctx.input().held("grow") { 32.0 } else { 16.0 };
        canvas.circle(canvas.size() / 2.0 + self.0, radius, Color::hex(0xF5B942));
        Ok(())
    }
}
