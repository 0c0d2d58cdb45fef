//! Draws Arabic, Hindi, Thai and emoji, in fonts that the game names once.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

/// Each of these holds only the letters that are needed here.
const FONTS: [Handle<Font>; 4] = [
    Handle::new("noto-arabic.ttf"),
    Handle::new("noto-devanagari.ttf"),
    Handle::new("noto-thai.ttf"),
    Handle::new("noto-emoji.ttf"),
];

const GREETINGS: &str = "Hello, Zoë 🍎\nالسلام عليكم (Ali)!\nनमस्ते दुनिया\nสวัสดี 👩‍🚀";

pub(crate) fn game() -> Game {
    Game::new("Scripts").fallback_fonts(&FONTS).start(Greetings)
}

#[derive(Serialize, Deserialize)]
struct Greetings;

impl Scene for Greetings {
    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::letterboxed(480, 270));

        // Each paragraph lies at the side that it is read from.
        canvas.text(GREETINGS, TextStyle::at(vec2(40.0, 28.0)).size(36.0).wrap(400.0));
        Ok(())
    }
}
