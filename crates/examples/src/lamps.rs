//! Lights a map in 2D: a lamp at the pointer, a cone, shadows and a normal map.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const TILES: Handle<Image> = Handle::new("tiles.png");
const BUMPS: Handle<Image> = Handle::new("tiles-normals.png");
const SCREEN: Screen = Screen::pixel_art(240, 135);

pub(crate) fn game() -> Game {
    Game::new("Lamps").start(Night)
}

#[derive(Serialize, Deserialize)]
struct Night;

impl Scene for Night {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.load(TILES);
        setup.load(BUMPS);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let pointer = ctx.input().pointer().map(|it| SCREEN.locate(canvas.window(), it));
        let (lamp, barrel) = (pointer.unwrap_or(vec2(112.0, 50.0)), vec2(84.0, 66.0));
        canvas.set_screen(SCREEN);
        canvas.lit(Color::hex(0x404860), |canvas, lights| {
            canvas.tile_map(CELLAR, Vec2::ZERO);
            // The floor's tiles have the property `shadow` set to false.
            lights.walls(CELLAR, "ground", Vec2::ZERO);
            lights.normal_map(TILES, BUMPS);

            canvas.circle(barrel, 6.0, Color::hex(0x85603C));
            lights.circle(barrel, 6.0);

            lights.lamp(Lamp::point(lamp, 130.0, Color::hex(0xFFC880)).intensity(2.0));
            let beam = Lamp::point(vec2(24.0, 124.0), 220.0, Color::hex(0x80C0FF));
            lights.lamp(beam.cone(vec2(1.0, -0.12), 0.15).intensity(2.0));
        });
        canvas.text("Menus stay unlit", TextStyle::at(vec2(160.0, 120.0)).size(9.0));
        Ok(())
    }
}
