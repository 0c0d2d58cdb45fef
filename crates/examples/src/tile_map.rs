//! Walks round a Tiled map with the arrow keys: its objects, its walls and a camera that follows.

use greenroom::{canvas::MapStyle, miette, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const HERO: Handle<Atlas> = Handle::new("hero.json");

pub(crate) fn host() -> Host {
    let camera = || Camera2d::new(Screen::pixel_art(240, 135)).lag(0.15);
    Host::new(move || Game::new("Tile map").start(Cellar { hero: IVec2::ZERO, camera: camera() }))
}

#[derive(Serialize, Deserialize)]
struct Cellar {
    /// The cell that the hero is in.
    hero: IVec2,
    camera: Camera2d,
}

impl Scene for Cellar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        setup.load(HERO);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let map = ctx.asset(CELLAR)?;
        let start = map.object("start").ok_or_else(|| miette!("the map has no `start`"))?;
        self.hero = map.grid().cell_at(start.position);
        self.camera.set_bounds(Some(map.extent()));
        self.camera.look_at(start.position);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let map = ctx.asset(CELLAR)?;
        let is_open = |cell| map.tile_at("ground", cell).is_some_and(|tile| tile.class() != "wall");

        let steps =
            [("left", -IVec2::X), ("right", IVec2::X), ("up", -IVec2::Y), ("down", IVec2::Y)];
        for (action, step) in steps {
            if ctx.input().repeated(action) && is_open(self.hero + step) {
                self.hero += step;
            }
        }
        self.camera.follow(map.grid().cell_area(self.hero).center());
        self.camera.advance(ctx.dt());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_camera(&self.camera, ctx.between());
        // The time makes the torches flicker.
        canvas.tile_map(CELLAR, MapStyle::at(Vec2::ZERO).time(ctx.clock().seconds()));
        let hero = ctx.asset(CELLAR)?.grid().cell_area(self.hero).center();
        canvas.frame(HERO, 0, Sprite::at(hero).centered());
        Ok(())
    }
}
