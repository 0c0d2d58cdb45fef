//! Splits the screen between two cameras, with a minimap over them. Click to shake one.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const SCREEN: Screen = Screen::pixel_art(240, 135);

pub(crate) fn game() -> Game {
    let camera = |viewport, middle, zoom| {
        let mut camera = Camera2d::new(SCREEN).with_viewport(viewport);
        camera.look_at(middle);
        camera.zoom_to(zoom, 0.0);
        camera
    };
    let cameras = [
        camera(Viewport::split(0, 2), vec2(60.0, 68.0), 1.0),
        camera(Viewport::split(1, 2), vec2(168.0, 72.0), 2.0),
        camera(Viewport::new(vec2(0.4, 0.75), vec2(0.6, 0.96)), vec2(192.0, 112.0), 0.125),
    ];
    Game::new("Split screen").start(Panes { cameras })
}

#[derive(Serialize, Deserialize)]
struct Panes {
    cameras: [Camera2d; 3],
}

impl Scene for Panes {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let click = ctx.input().pointer().filter(|_| ctx.input().pressed("click"));
        for camera in &mut self.cameras {
            // This is the place in the world, if the pointer is in this camera's viewport.
            if click.and_then(|at| camera.pick(ctx.window(), at)).is_some() {
                camera.shake(4.0, 0.4);
            }
            camera.advance(ctx.dt());
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        for camera in &self.cameras {
            canvas.set_camera(camera, ctx.between());
            canvas.tile_map(CELLAR, Vec2::ZERO);

            canvas.set_screen(SCREEN);
            let pane = camera.viewport().area(SCREEN.size(canvas.window()));
            canvas.rect(pane, Paint::outline(Color::WHITE, 1.0));
        }
        Ok(())
    }
}
