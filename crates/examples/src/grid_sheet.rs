//! Cuts a plain image into a grid, and plays its cells as clips. Edit the image while this runs.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

/// `margin` and `spacing` would skip the pixels around the cells, of which this image has none.
const TILES: GridSheet = GridSheet::new("tiles.png", 16, 16);
/// Each clip has a name, its cells, and its frames a second.
const HERO: GridSheet = GridSheet::new("hero.png", 24, 24).clips(&[
    ("walk", 20..=21, 6.0),
    ("strike", 22..=23, 4.0),
    ("fall", 24..=26, 3.0),
]);

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Grid sheet").start(Parade))
}

#[derive(Serialize, Deserialize)]
struct Parade;

impl Scene for Parade {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TILES.image());
        setup.load(HERO.image());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::pixel_art(240, 135));

        // Cells are counted from 0, along the rows.
        for index in 0..10 {
            canvas.cell(TILES, index, vec2(22.0 + 20.0 * index as f32, 20.0));
        }
        for (clip, x) in [("walk", 50.0), ("strike", 120.0), ("fall", 190.0)] {
            let cell = HERO.cell_at(clip, ctx.clock().seconds())?;
            canvas.cell(HERO, cell, Sprite::at(vec2(x, 85.0)).centered().scale(2.0));
        }
        Ok(())
    }
}
