//! Adds a full-screen shader to both renderers. Edit `sepia.glsl` or `sepia.json` while this runs.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");

pub(crate) fn host() -> Host {
    // The file says which shader runs, with which flags, and where in the frame.
    Host::new(|| Game::new("Effect").start(Cellar)).pipeline_file("sepia.json")
}

#[derive(Serialize, Deserialize)]
struct Cellar;

impl Scene for Cellar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        // The game need know nothing of the effect, but it can steer it for a frame.
        if ctx.input().held("confirm") {
            canvas.skip_job("sepia");
        } else if ctx.input().held("up") {
            canvas.set_job_flags("sepia", &[Color::hex(0x80C0FF).into(), 1.0.into()]);
        }
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.tile_map(CELLAR, Vec2::ZERO);
        Ok(())
    }
}
