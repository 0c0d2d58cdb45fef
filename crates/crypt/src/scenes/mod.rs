//! The screens. Each menu is a function from the state to widgets, which `update` runs and `draw`
//! draws.

mod ending;
mod hud;
mod pause;
mod playing;
mod select;
mod welcome;

use ending::Ending;
pub(crate) use greenroom::menus::Chose;
use greenroom::{
    menus::{Options, OptionsMenu},
    prelude::*,
    ui::{Ui, Widget},
};
use pause::Pause;
use playing::Playing;
use select::Select;
use welcome::Welcome;

use crate::{
    controls::ACTIONS,
    look::THEME,
    progress::{Progress, ROOMS, SLOT},
    sounds::TUNE,
};

/// The seconds that a change of screen takes.
const FADE: f32 = 0.5;

pub(crate) fn plugin(game: Game) -> Game {
    let options = OptionsMenu::new().actions(ACTIONS.map(|(action, label, _)| (action, label)));
    game.start(Welcome::default())
        .scene(Select::default())
        .scene(Playing::new(ROOMS[0].0))
        .scene(Pause::default())
        .scene(Ending::default())
        .plugin(options.theme(&THEME).music(TUNE).slot(SLOT).with_models::<Progress>())
}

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
