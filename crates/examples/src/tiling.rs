//! Repeats a sprite across an area, and draws one small with and without mipmaps.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const TILES: Handle<Image> = Handle::new("tiles.png");
const LOGO: Handle<Image> = Handle::new("logo.png");

pub(crate) fn game() -> Game {
    Game::new("Tiling").start(Wall { scroll: 0.0 })
}

#[derive(Serialize, Deserialize)]
struct Wall {
    scroll: f32,
}

impl Scene for Wall {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TILES);
        setup.load(LOGO);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.scroll += 20.0 * ctx.dt();
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        let brick = Sprite::at(Vec2::splat(self.scroll)).source([48, 0], [16, 16]).scale(2.0);
        canvas.tiled(TILES, Rect::new(vec2(16.0, 16.0), vec2(448.0, 140.0)), brick);

        for (mipmaps, y) in [(false, 180.0), (true, 220.0)] {
            canvas.set_mipmaps(mipmaps);
            canvas.sprite(LOGO, Sprite::at(vec2(16.0, y)));
            canvas.sprite(LOGO, Sprite::at(vec2(200.0, y)).scale(1.0 / 3.0));
        }
        Ok(())
    }
}
