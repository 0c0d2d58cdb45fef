use greenroom::{prelude::*, ui::Ui};
use serde::{Deserialize, Serialize};

use super::{Ending, Pause, fade_to, hud::hud};
use crate::{
    attempt::{Attempt, CurrentBoard, Play, Restart, Undo},
    controls::{self, Order},
    level::LevelFile,
    progress::Progress,
    rules::{Event, Fate},
    view::View,
};

/// How long a win is shown before the next room.
const WIN_SECONDS: f32 = 1.2;

/// A room in play. It turns input into commands, and events into what is seen.
#[derive(Serialize, Deserialize)]
pub(super) struct Playing {
    room: LevelFile,
    /// Whether every other room was won, and this one not yet, when it began.
    is_last: bool,
    view: View,
    ui: Ui,
}

impl Scene for Playing {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        // If the map is no room, the switch to this scene is rolled back.
        setup.load(self.room);
        View::setup(setup);
        setup.on(Self::react);
        setup.on_timer("go_on", Self::go_on);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        *ctx.model_mut()? = Attempt::at(self.room);
        self.is_last = ctx.model::<Progress>()?.remaining().eq([self.room]);
        self.view = View::new(ctx, ctx.asset(self.room)?, &ctx.query(CurrentBoard)?)?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let tapped = ctx.interact(&mut self.ui, hud(ctx, self.room)?);
        for order in controls::orders(ctx.input()).into_iter().chain(tapped) {
            match order {
                _ if ctx.switching().is_some() => {}
                Order::Move(action) => ctx.run(Play(action))?,
                Order::Undo => ctx.run(Undo)?,
                Order::Restart => ctx.run(Restart)?,
                Order::Pause => ctx.push(Pause::default())?,
            }
        }
        self.view.follow(ctx, ctx.asset(self.room)?, &ctx.query(CurrentBoard)?)
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        self.view.draw(ctx, canvas, ctx.asset(self.room)?, &ctx.query(CurrentBoard)?)?;
        self.ui.draw(canvas, hud(ctx, self.room)?);
        Ok(())
    }
}

impl Playing {
    pub(super) fn new(room: LevelFile) -> Self {
        Self { room, is_last: false, view: View::default(), ui: Ui::pointer_only() }
    }

    fn react(&mut self, ctx: &mut Context, &event: &Event) -> Result {
        match event {
            Event::Ended(Fate::Escaped) => ctx.after("go_on", WIN_SECONDS)?,
            Event::TookBack => ctx.cancel_timer("go_on"),
            _ => {}
        }
        self.view.react(ctx, &ctx.query(CurrentBoard)?, event)
    }

    fn go_on(&mut self, ctx: &mut Context) -> Result {
        match ctx.model::<Progress>()?.after(self.room).filter(|_| !self.is_last) {
            Some(room) => fade_to(ctx, Self::new(room)),
            None => fade_to(ctx, Ending::default()),
        }
    }
}
