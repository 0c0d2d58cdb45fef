//! Draws at a true 120 by 67 pixels, and still scrolls smoothly. Hold Enter to see it without.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const SWORD: Handle<Image> = Handle::new("sword.png");

pub(crate) fn game() -> Game {
    let camera = Camera2d::new(Screen::pixel_art(120, 67));
    Game::new("Pixelated").start(Drift { camera, seconds: 0.0 })
}

#[derive(Serialize, Deserialize)]
struct Drift {
    camera: Camera2d,
    seconds: f32,
}

impl Scene for Drift {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.load(SWORD);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        self.camera.follow(vec2(120.0, 70.0) + Vec2::from_angle(self.seconds / 2.0) * 12.0);
        self.camera.advance(ctx.dt());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let world = |canvas: &mut Canvas| {
            canvas.tile_map(CELLAR, Vec2::ZERO);
            canvas.sprite(SWORD, Sprite::at(vec2(108.0, 80.0)).centered().rotate(self.seconds));
            canvas.circle(vec2(150.0, 92.0), 6.0, Color::hex(0xF2B84B));
        };
        if ctx.input().held("confirm") {
            canvas.set_camera(&self.camera, ctx.between());
            world(canvas);
        } else {
            canvas.pixelated(&self.camera, ctx.between(), world);
        }
        Ok(())
    }
}
