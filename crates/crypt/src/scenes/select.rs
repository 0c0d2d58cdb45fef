use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{Playing, Welcome, choose, fade_to};
use crate::{
    level::LevelFile,
    look::{self, GOLD, STEEL, THEME},
    progress::{self, Progress, ROOMS, Record},
};

/// The list of rooms.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Select {
    ui: Ui,
}

enum Choice {
    Play(LevelFile),
    Back,
}

fn menu(progress: &Progress, focused: Option<Name>) -> Widget<'static, Choice> {
    let rooms = (1..).zip(ROOMS).map(|(number, (room, _))| {
        let mark = progress.record(room).map_or("", |it| if it.is_perfect { "★" } else { "✓" });
        let door = button(format!("{number}"), Choice::Play(room)).detail(mark);
        door.id(room.name()).enabled(progress.is_open(room)).height(18.0)
    });
    let focused = focused.map(Handle::named);
    let record = match focused.map(|room| progress.record(room)) {
        Some(Some(Record { moves, is_perfect: true })) => format!("Perfect, in {moves} moves"),
        Some(Some(Record { moves, .. })) => format!("Won in {moves} moves. It takes fewer."),
        Some(None) => "Not won yet".into(),
        None => "★ marks a win in the fewest moves".into(),
    };
    let contents = [
        text(focused.map_or("Rooms".into(), progress::title)).color(GOLD).align(Align::Center),
        text(record).color(STEEL).align(Align::Center),
        grid(4, rooms),
        button("Back", Choice::Back),
    ];
    panel(contents).width(175.0).gap(2.0).theme(&THEME)
}

impl Scene for Select {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        if let Some(room) = ctx.model::<Progress>()?.remaining().next() {
            self.ui.focus(room.name());
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let menu = menu(ctx.model()?, self.ui.focused());
        match choose(ctx, &mut self.ui, menu, Some(Choice::Back)) {
            Some(Choice::Play(room)) => fade_to(ctx, Playing::new(room)),
            Some(Choice::Back) => fade_to(ctx, Welcome::default()),
            None => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        look::backdrop(ctx, canvas)?;
        self.ui.draw(canvas, menu(ctx.model()?, self.ui.focused()));
        Ok(())
    }
}
