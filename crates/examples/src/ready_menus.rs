//! The ready menus for options and for saves. What they keep outlasts the program.

use greenroom::{
    menus::{Options, OptionsMenu, SaveMenu, SaveSlots},
    prelude::*,
};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    Game::new("Ready menus")
        .id("greenroom-ready-menus")
        .bind("dig", [Key::X])
        .bind("save", [Key::F5])
        .bind("load", [Key::F9])
        .plugin(OptionsMenu::new().actions([("dig", "Dig"), ("save", "Save"), ("load", "Load")]))
        .plugin(SaveMenu::new(3))
        .start(Mine { gold: 0 })
}

#[derive(Serialize, Deserialize)]
struct Mine {
    gold: u32,
}

impl Scene for Mine {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.gold += u32::from(ctx.input().pressed("dig"));
        match ["cancel", "save", "load"].map(|action| ctx.input().pressed(action)) {
            [true, ..] => ctx.push(Options::default()),
            [_, true, _] => ctx.push(SaveSlots::saving()),
            [.., true] => ctx.push(SaveSlots::loading()),
            _ => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text(format_args!("Gold: {}", self.gold), vec2(40.0, 24.0));
        let hints =
            [("dig", "digs"), ("save", "saves"), ("load", "loads"), ("cancel", "has the options")];
        for (line, (action, hint)) in (2_u8..).zip(hints) {
            let Some(button) = ctx.input().prompt(action) else { continue };
            let at = vec2(40.0, 24.0 + 24.0 * f32::from(line));
            canvas.text(format_args!("{} {hint}.", ctx.label(button)), at);
        }
        Ok(())
    }
}
