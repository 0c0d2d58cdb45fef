//! Switches between scenes. A switch that fails is undone, and the game is told why.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    // Every type of scene is registered, so that a save or a reload can bring it back.
    Host::new(|| Game::new("Scenes").scene(Pause).start(Room::new(1)))
}

#[derive(Serialize, Deserialize)]
struct Room {
    number: u32,
    complaint: String,
}

impl Room {
    fn new(number: u32) -> Self {
        Self { number, complaint: String::new() }
    }
}

impl Scene for Room {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|room, _, report: &SwitchReport| {
            if let Some(error) = &report.error {
                room.complaint = greenroom::describe(error);
            }
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        ensure!(self.number != 2, "room 2 is flooded");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.goto(Room::new(2))?;
        } else if ctx.input().pressed("down") {
            ctx.switch(Switch::goto(Room::new(self.number + 2)).fade(0.5))?;
        } else if ctx.input().pressed("cancel") {
            ctx.push(Pause)?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        let at = |y| TextStyle::at(vec2(16.0, y)).wrap(450.0);
        canvas.background(Color::hex(0x303650));
        canvas.text(format_args!("Room {}", self.number), at(16.0).size(32.0));
        canvas.text("Down takes the stairs. Enter tries room 2. Escape pauses.", at(64.0));
        canvas.text(&self.complaint, at(200.0).color(Color::hex(0xFF8070)));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Pause;

impl Scene for Pause {
    // The scene below is still drawn, but not updated.
    const IS_OVERLAY: bool = true;

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("cancel") {
            ctx.pop()?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.rect(Rect::new(Vec2::ZERO, canvas.size()), Color::BLACK.with_alpha(0.4));
        canvas.text("Paused", TextStyle::at(canvas.size() / 2.0).centered().size(32.0));
        Ok(())
    }
}
