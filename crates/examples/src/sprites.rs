//! Draws images, and the frames of a sprite sheet. Edit one of the files while this runs.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const LOGO: Handle<Image> = Handle::new("logo.png");
const SWORD: Handle<Image> = Handle::new("sword.png");
const HERO: Handle<Atlas> = Handle::new("hero.json");

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Sprites").start(Sprites))
}

#[derive(Serialize, Deserialize)]
struct Sprites;

impl Scene for Sprites {
    // The scene starts once these have loaded, and holds them until it ends.
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LOGO);
        setup.load(SWORD);
        setup.load(HERO);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        // From here on the picture is 240 by 135 pixels, whatever the size of the window.
        canvas.set_screen(Screen::pixel_art(240, 135));

        // A bare position is the image's top left corner.
        canvas.sprite(LOGO, vec2(8.0, 8.0));

        let angle = ctx.clock().seconds() as f32;
        canvas.sprite(SWORD, Sprite::at(vec2(195.0, 95.0)).centered().scale(3.0).rotate(angle));

        let at = |x| Sprite::at(vec2(x, 95.0)).centered().scale(2.0);
        canvas.frame(HERO, 18, at(35.0));
        canvas.frame(HERO, 18, at(80.0).flip(true, false));
        canvas.frame(HERO, 0, at(125.0).tint(Color::hex(0x80FF80)));
        Ok(())
    }
}
