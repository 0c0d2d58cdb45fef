use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{Options, Playing, Select, choose, fade_to};
use crate::{
    level::LevelFile,
    look::{HALL, SIZE, THEME},
    progress::{Progress, ROOMS},
    rules::Board,
    view::View,
};

const LOGO: Handle<Image> = Handle::new("logo.png");

/// The title, over a room that nobody plays.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Welcome {
    ui: Ui,
    hall: View,
}

enum Choice {
    Play(LevelFile),
    Rooms,
    Options,
    Quit,
}

fn menu(progress: &Progress, can_quit: bool) -> Widget<'static, Choice> {
    let play = match progress.remaining().next() {
        Some(room) if progress.records().count() > 0 => button("Continue", Choice::Play(room)),
        _ => button("Play", Choice::Play(ROOMS[0].0)),
    };
    let mut buttons =
        vec![play, button("Rooms", Choice::Rooms), button("Options", Choice::Options)];
    buttons.extend(can_quit.then(|| button("Quit", Choice::Quit)));
    column(buttons).width(80.0).padding(8.0).anchor(Anchor::Bottom).theme(&THEME)
}

impl Scene for Welcome {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LOGO);
        View::setup(setup);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let hall = ctx.asset(HALL)?;
        self.hall = View::new(ctx, hall, &Board::new(&hall.room))?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let hall = ctx.asset(HALL)?;
        self.hall.follow(ctx, hall, &Board::new(&hall.room))?;

        match choose(ctx, &mut self.ui, menu(ctx.model()?, ctx.can_quit()), None) {
            Some(Choice::Play(room)) => fade_to(ctx, Playing::new(room))?,
            Some(Choice::Rooms) => fade_to(ctx, Select::default())?,
            Some(Choice::Options) => ctx.push(Options::default())?,
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let hall = ctx.asset(HALL)?;
        self.hall.draw(ctx, canvas, hall, &Board::new(&hall.room))?;
        canvas.sprite(LOGO, Sprite::at(vec2(SIZE.x / 2.0, 25.0)).centered());
        self.ui.draw(canvas, menu(ctx.model()?, ctx.can_quit()));
        Ok(())
    }
}
