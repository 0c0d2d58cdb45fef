//! An options menu, which works with keys, a gamepad, a mouse and touch.

use greenroom::{
    prelude::*,
    ui::{Ui, Widget, button, heading, panel, slider, stepper},
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const DIFFICULTIES: [&str; 3] = ["Easy", "Fair", "Cruel"];

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Menu").start(Options { ui: Ui::default(), light: 0.5, difficulty: 0 }))
}

#[derive(Serialize, Deserialize)]
struct Options {
    /// All that a menu remembers, such as the focus.
    ui: Ui,
    light: f32,
    difficulty: usize,
}

enum Choice {
    Light(f32),
    Difficulty(i32),
    Quit,
}

/// The widgets are made anew whenever they are needed, so they always show the present values.
fn menu(light: f32, difficulty: usize) -> Widget<'static, Choice> {
    panel([
        heading("Options"),
        slider("Light", light, Choice::Light),
        stepper("Difficulty", DIFFICULTIES[difficulty], Choice::Difficulty),
        button("Quit", Choice::Quit),
    ])
}

impl Scene for Options {
    fn update(&mut self, ctx: &mut Context) -> Result {
        match ctx.interact(&mut self.ui, menu(self.light, self.difficulty)) {
            Some(Choice::Light(light)) => self.light = light,
            Some(Choice::Difficulty(by)) => {
                self.difficulty = (self.difficulty as i32 + by).clamp(0, 2) as usize;
            }
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::rgb(self.light, self.light, self.light));
        self.ui.draw(canvas, menu(self.light, self.difficulty));
        Ok(())
    }
}
