use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{FADE, Options, Select, Welcome, choose};
use crate::{
    look::{GOLD, INK, SCREEN, SIZE, THEME},
    sounds::TUNE,
};

/// A menu over the room, which waits below it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pause {
    ui: Ui,
    veil: Tween<f32>,
}

/// A choice can be any type. Here it is the switch itself.
fn menu() -> Widget<'static, Switch> {
    let contents = [
        text("Paused").color(GOLD).align(Align::Center).height(12.0),
        button("Resume", Switch::pop()),
        button("Rooms", Switch::goto(Select::default()).fade(FADE)),
        button("Options", Switch::push(Options::default())),
        button("Title", Switch::goto(Welcome::default()).fade(FADE)),
    ];
    panel(contents).width(84.0).theme(&THEME)
}

impl Scene for Pause {
    const IS_OVERLAY: bool = true;

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.veil = Tween::new(0.0, 0.7, FADE / 2.0);
        // The tune is loud again when this scene ends.
        ctx.play_music(TUNE.volume(0.4))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.veil.advance(ctx.dt());
        let unpaused = ctx.input().pressed("pause").then(Switch::pop);
        if let Some(switch) = choose(ctx, &mut self.ui, menu(), Some(Switch::pop())).or(unpaused) {
            ctx.switch(switch)?;
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(SCREEN);
        canvas.rect(Rect::new(Vec2::ZERO, SIZE), INK.with_alpha(self.veil.at(ctx.between())));
        self.ui.draw(canvas, menu());
        Ok(())
    }
}
