//! Draws text in the built-in font and in one of its own, wraps it and measures it.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const PIXELS: Handle<Font> = Handle::new("pixels.ttf");

const STORY: &str = "The stairs go down further than the light does. Someone has scratched \
    «défense d’entrer» into the first step.";

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Text").start(Page))
}

#[derive(Serialize, Deserialize)]
struct Page;

impl Scene for Page {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(PIXELS);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::letterboxed(480, 270));

        // Anything that is `Display` will do, and a position is the simplest style.
        canvas.text(format_args!("{:.0} seconds", ctx.clock().seconds()), vec2(16.0, 12.0));

        let title = TextStyle::at(vec2(240.0, 80.0)).centered().size(32.0).fonts(&[PIXELS]);
        canvas.text("Chapter One", title.color(Color::hex(0xF2B84B)));

        // Measure a text to put a box behind it.
        let corner = vec2(90.0, 140.0);
        let story = TextStyle::at(corner).wrap(300.0);
        let size = canvas.measure_text(STORY, story);
        canvas.rect(Rect::new(corner - 12.0, size + 24.0), Paint::fill(Color::BLACK).rounded(8.0));
        canvas.text(STORY, story);
        Ok(())
    }
}
