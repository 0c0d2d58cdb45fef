//! Counts in two languages, each with its own plurals. Edit `assets/locales` while it runs.

use greenroom::{Translations, prelude::*};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    let translations = Translations::new(["locales/en.ftl", "locales/pl.ftl"]);
    Game::new("Translations").plugin(translations).start(Purse)
}

#[derive(Serialize, Deserialize)]
struct Purse;

impl Scene for Purse {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.set_language(if ctx.language() == "en" { "pl" } else { "en" })?;
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::letterboxed(480, 270));

        canvas.text(ctx.tr("language-name"), TextStyle::at(vec2(24.0, 16.0)).size(32.0));
        for (row, count) in [0, 1, 2, 5, 22].into_iter().enumerate() {
            canvas.text(ctx.tr("coins").with("count", count), vec2(24.0, 72.0 + 26.0 * row as f32));
        }
        canvas.text(ctx.tr("hint").with("button", "Enter"), vec2(24.0, 230.0));
        Ok(())
    }
}
