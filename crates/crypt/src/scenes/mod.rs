//! The screens. Each menu is a function from the state to widgets, which `update` runs and `draw`
//! draws.

mod ending;
mod hud;
mod options;
mod pause;
mod playing;
mod select;
mod welcome;

use ending::Ending;
use greenroom::{
    prelude::*,
    ui::{Ui, Widget},
};
use options::Options;
use pause::Pause;
use playing::Playing;
use select::Select;
use welcome::Welcome;

use crate::progress::ROOMS;

/// The seconds that a change of screen takes.
const FADE: f32 = 0.5;

pub(crate) fn plugin(game: Game) -> Game {
    game.start(Welcome::default())
        .scene(Select::default())
        .scene(Playing::new(ROOMS[0].0))
        .scene(Pause::default())
        .scene(Options::default())
        .scene(Ending::default())
}

/// The event of a choice in any menu.
pub(crate) struct Chose;

/// Runs one tick of a menu, in which `cancel` chooses `back`. A menu that is fading out is deaf.
fn choose<C>(ctx: &mut Context, ui: &mut Ui, menu: Widget<C>, back: Option<C>) -> Option<C> {
    if ctx.switching().is_some() {
        return None;
    }
    let choice = ctx.interact(ui, menu).or(back.filter(|_| ctx.input().pressed("cancel")));
    choice.inspect(|_| ctx.send(Chose))
}

fn fade_to(ctx: &mut Context, scene: impl Scene) -> Result {
    ctx.switch(Switch::goto(scene).fade(FADE))?;
    Ok(())
}
