//! Adds a full-screen shader to both renderers. Edit `sepia.glsl` or `sepia.json` while this runs.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");

pub(crate) fn host() -> Host {
    // The file says which shader runs, with which flags, and where in the frame.
    Host::new(|| Game::new("Effect").start(Cellar)).pipeline_file("sepia.json")
}

/// The game knows nothing of the effect.
#[derive(Serialize, Deserialize)]
struct Cellar;

impl Scene for Cellar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.tile_map(CELLAR, Vec2::ZERO);
        Ok(())
    }
}
