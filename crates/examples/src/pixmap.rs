//! Uncovers a map by changing a picture in parts. It is state, so `rewind` covers it again.

use greenroom::{math, prelude::*};
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");

pub(crate) fn game() -> Game {
    let fog = Pixmap::new([240, 135], Color::hex(0x101018)).expect("the size is fixed");
    Game::new("Pixmap").start(Scout { fog, seconds: 0.0 })
}

#[derive(Serialize, Deserialize)]
struct Scout {
    fog: Pixmap,
    seconds: f32,
}

impl Scene for Scout {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        // This reaches the state, so it takes the sine that is the same on every platform.
        let sway = vec2(math::cos(self.seconds * 3.0), math::sin(self.seconds * 7.0));
        let scout = (vec2(120.0, 67.0) - sway * vec2(100.0, 45.0)).as_ivec2();
        self.fog.paint(scout - 20, [40, 40], |at, fog| {
            let left = ((at - scout).as_vec2().length() - 12.0) / 8.0;
            fog.with_alpha(fog.a.min(left.max(0.0)))
        });
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.tile_map(CELLAR, Vec2::ZERO);
        canvas.pixmap(&self.fog, Vec2::ZERO);
        Ok(())
    }
}
