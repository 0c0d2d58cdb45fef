//! Keeps text as blocky as the art around it, with a BMFont and with an outline font.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const DIGITS: Handle<Font> = Handle::new("digits.fnt");
const PIXELS: Handle<Font> = Handle::new("pixels.ttf");

pub(crate) fn game() -> Game {
    Game::new("Pixel fonts").start(Score)
}

#[derive(Serialize, Deserialize)]
struct Score;

impl Scene for Score {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(DIGITS);
        setup.load(PIXELS);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x506890));
        canvas.set_screen(Screen::pixel_art(160, 90));
        let style = TextStyle::at(vec2(80.0, 24.0)).centered().crisp().outline(1.0, Color::BLACK);
        canvas.text("High score", style.fonts(&[PIXELS]).size(16.0));

        // The file's size is 6, so each of its pixels is three of the screen's.
        canvas.text(1_907_250, style.moved_to(vec2(80.0, 56.0)).fonts(&[DIGITS]).size(18.0));
        Ok(())
    }
}
