use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{Select, Welcome, choose, fade_to};
use crate::{
    look::{self, GOLD, STEEL, THEME},
    progress::{Progress, ROOMS},
};

const DAWN: Handle<Image> = Handle::new("dawn.png");

/// Outside at last.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ending {
    ui: Ui,
    daylight: Tween<f32>,
}

enum Choice {
    Rooms,
    Title,
}

fn menu(progress: &Progress) -> Widget<'static, Choice> {
    let moves: u32 = progress.records().map(|record| record.moves).sum();
    let stars = progress.records().filter(|record| record.is_perfect).count();
    let words = [
        heading("Daybreak").color(GOLD),
        text("At last, room to swing a sword."),
        text(format!("{moves} moves, and {stars} of {} ★", ROOMS.len())).color(STEEL),
    ];
    let buttons = [button("Title", Choice::Title), button("Rooms", Choice::Rooms)];
    let parts = [
        column(words.map(|line| line.align(Align::Center))).padding(8.0).anchor(Anchor::Top),
        grid(2, buttons).width(101.0).anchor(Anchor::BottomRight),
    ];
    stack(parts).theme(&THEME)
}

impl Scene for Ending {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(DAWN);
        Ok(())
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        self.daylight = Tween::new(0.2, 1.0, 3.0).ease(Ease::OutSine);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.daylight.advance(ctx.dt());
        match choose(ctx, &mut self.ui, menu(ctx.model()?), Some(Choice::Title)) {
            Some(Choice::Rooms) => fade_to(ctx, Select::default()),
            Some(Choice::Title) => fade_to(ctx, Welcome::default()),
            None => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        look::clear(canvas);
        let daylight = Color::WHITE.with_alpha(self.daylight.at(ctx.between()));
        canvas.sprite(DAWN, Sprite::at(Vec2::ZERO).tint(daylight));
        self.ui.draw(canvas, menu(ctx.model()?));
        Ok(())
    }
}
