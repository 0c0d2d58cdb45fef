//! Types out a line of dialogue with colours and an icon, under a title with an outline.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const SWORD: Handle<Image> = Handle::new("sword.png");
const GOLD: Color = Color::hex(0xF2B84B);
const LETTERS_IN_A_SECOND: f32 = 40.0;

pub(crate) fn game() -> Game {
    Game::new("Rich text").start(Talk { name: "<b>Ada</b>".into(), typed: 0.0 })
}

#[derive(Serialize, Deserialize)]
struct Talk {
    /// Whatever the player chose. It is never markup.
    name: String,
    typed: f32,
}

impl Scene for Talk {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SWORD);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.typed += LETTERS_IN_A_SECOND * ctx.dt();
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x506890));
        canvas.set_screen(Screen::letterboxed(480, 270));

        let title = TextStyle::at(vec2(240.0, 56.0)).centered().size(44.0).color(GOLD);
        let shade = Color::hex(0x303C58);
        canvas.text("The Smith", title.outline(3.0, Color::BLACK).shadow(vec2(4.0, 5.0), shade));

        let speech = [
            Span::text("Take this "),
            Span::icon(SWORD).size(28.0),
            Span::text(", "),
            Span::text(&self.name).color(GOLD),
            Span::text(". It is quite un\u{AD}break\u{AD}able, and costs only "),
            Span::value(&250).size(34.0).color(GOLD),
            Span::text(" coins. Do try not to break it."),
        ];
        let style = TextStyle::at(vec2(40.0, 110.0)).size(20.0).wrap(400.0);
        canvas.rich_text(&speech, style.reveal(self.typed as usize));
        Ok(())
    }
}
