//! The screens around the levels.

mod ending;
mod pause;
mod title;

pub(crate) use ending::Ending;
use greenroom::{
    canvas::MapStyle,
    menus::{OptionsMenu, SaveMenu},
    prelude::*,
};
pub(crate) use pause::Pause;
use title::Title;

use crate::{
    controls::ACTIONS,
    level::MAPS,
    look::{self, THEME},
    tally::RUN_SLOT,
};

pub(crate) fn plugin(game: Game) -> Game {
    game.start(Title::default())
        .scene(Pause::default())
        .scene(Ending::default())
        .plugin(OptionsMenu::new().actions(ACTIONS).theme(&THEME))
        .plugin(SaveMenu::new(3).automatic(RUN_SLOT, "Last lantern").theme(&THEME))
}

pub(crate) fn fade_to(ctx: &mut Context, scene: impl Scene) -> Result {
    ctx.switch(Switch::goto(scene).fade(0.6)).map(drop)
}

/// The first level, with nobody in it.
const BACKDROP: Handle<TileMap> = MAPS[0];

fn draw_backdrop(ctx: &Context, canvas: &mut Canvas) -> Result {
    let map = ctx.asset(BACKDROP)?;
    look::clear(canvas, map.background);
    canvas.tile_map(map, MapStyle::at(vec2(-150.0, -84.0)).objects(false));
    Ok(())
}
