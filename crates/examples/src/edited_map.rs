//! Builds and breaks walls on a Tiled map: the arrow keys move the cursor, and Enter uses it.

use greenroom::{canvas::MapStyle, media::TileEdits, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Edited map").start(Mason { cursor: ivec2(7, 4), ..Mason::default() }))
}

#[derive(Default, Serialize, Deserialize)]
struct Mason {
    cursor: IVec2,
    /// Only the changes are state, so `cellar.tmx` can be edited while the game runs.
    edits: TileEdits,
}

impl Scene for Mason {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut map = self.edits.edit(ctx.asset(CELLAR)?);
        let steps =
            [("left", -IVec2::X), ("right", IVec2::X), ("up", -IVec2::Y), ("down", IVec2::Y)];
        for (action, step) in steps {
            if ctx.input().repeated(action) && map.grid().contains(self.cursor + step) {
                self.cursor += step;
            }
        }
        if ctx.input().pressed("confirm") {
            match map.tile_at("ground", self.cursor) {
                Some(tile) if tile.class() == "wall" => map.clear("ground", self.cursor)?,
                _ => map.set("ground", self.cursor, "wall")?,
            }
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let map = self.edits.over(ctx.asset(CELLAR)?);
        canvas.set_screen(Screen::pixel_art(240, 135));
        canvas.tile_map(&map, MapStyle::at(Vec2::ZERO).time(ctx.clock().seconds()));
        canvas.rect(map.grid().cell_area(self.cursor), Paint::outline(Color::WHITE, 1.0));
        Ok(())
    }
}
