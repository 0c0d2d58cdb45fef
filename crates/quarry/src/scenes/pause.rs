use greenroom::{
    menus::{Options, SaveSlots},
    prelude::*,
    ui::*,
};
use serde::{Deserialize, Serialize};

use super::{Title, fade_to};
use crate::{
    level::{Level, Start},
    look::{GOLD, INK, SCREEN, SIZE, THEME},
};

/// A menu over the level, which waits below it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pause {
    ui: Ui,
    start: Start,
}

enum Choice {
    Resume,
    Restart,
    Leave(usize),
    Save,
    Options,
    Title,
}

impl Pause {
    pub(crate) fn new(start: Start) -> Self {
        Self { ui: Ui::default(), start }
    }
}

fn menu(ctx: &Context) -> Widget<'static, Choice> {
    let offer = |key, choice| button(ctx.tr(key), choice);
    let about = |key, player: usize| ctx.tr(key).with("player", player + 1);
    let mut rows = vec![heading(ctx.tr("paused")).color(GOLD)];
    let unplugged = ctx.players().filter(|&player| ctx.is_unplugged(player));
    rows.extend(unplugged.map(|it| text(about("unplugged", it))));
    rows.extend([offer("resume", Choice::Resume), offer("restart", Choice::Restart)]);
    let may_leave = ctx.players().filter(|_| ctx.players().count() > 1);
    rows.extend(may_leave.map(|it| button(about("leave", it), Choice::Leave(it))));
    rows.extend([offer("save", Choice::Save), offer("options", Choice::Options)]);
    rows.push(offer("to-title", Choice::Title));
    panel(rows).width(130.0).theme(&THEME)
}

impl Scene for Pause {
    const IS_OVERLAY: bool = true;

    fn update(&mut self, ctx: &mut Context) -> Result {
        let choice = ctx.interact(&mut self.ui, menu(ctx));
        match choice.or(ctx.input().pressed("pause").then_some(Choice::Resume)) {
            Some(Choice::Resume) => ctx.pop(),
            Some(Choice::Restart) => fade_to(ctx, Level::new(self.start)),
            Some(Choice::Leave(player)) => ctx.remove_player(player),
            Some(Choice::Save) => ctx.push(SaveSlots::saving()),
            Some(Choice::Options) => ctx.push(Options::default()),
            Some(Choice::Title) => fade_to(ctx, Title::default()),
            None => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(SCREEN);
        canvas.rect(Rect::new(Vec2::ZERO, SIZE), INK.with_alpha(0.6));
        self.ui.draw(canvas, menu(ctx));
        Ok(())
    }
}
