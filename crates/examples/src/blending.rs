//! Blends sprites in several modes, and cuts pictures out with masks.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const LOGO: Handle<Image> = Handle::new("logo.png");

pub(crate) fn game() -> Game {
    Game::new("Blending").start(Samples)
}

#[derive(Serialize, Deserialize)]
struct Samples;

impl Scene for Samples {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.load(LOGO);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x8890A0));
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.sprite(LOGO, vec2(45.0, 16.0));
        let modes = [BlendMode::Normal, BlendMode::Add, BlendMode::Multiply, BlendMode::Screen];
        for (mode, x) in modes.into_iter().zip([60.0, 100.0, 140.0, 180.0]) {
            canvas.blended(mode, |it| it.circle(vec2(x, 32.0), 18.0, Color::hex(0xC06020)));
        }

        // A mask is whatever a closure draws.
        let letters = |it: &mut Canvas| it.text("Mask", TextStyle::at(vec2(8.0, 66.0)).size(44.0));
        canvas.masked(letters, |canvas| canvas.tile_map(CELLAR, Vec2::ZERO));
        let hole = |it: &mut Canvas| it.circle(vec2(180.0, 96.0), 20.0, Color::WHITE);
        let plate = Rect::new(vec2(140.0, 70.0), vec2(80.0, 52.0));
        canvas.masked_out(hole, |canvas| canvas.rect(plate, Color::hex(0x303650)));
        Ok(())
    }
}
