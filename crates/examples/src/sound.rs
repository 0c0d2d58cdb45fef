//! Loops music, plays an effect to the left or the right, and turns the music up and down.

use greenroom::{Volumes, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const CHIME: Handle<Sound> = Handle::new("chime.wav");
const TUNE: Handle<Sound> = Handle::new("tune.ogg");

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Sound").model(Volumes::default()).start(Jukebox { volume: 1.0 }))
}

#[derive(Serialize, Deserialize)]
struct Jukebox {
    volume: f32,
}

impl Scene for Jukebox {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CHIME);
        setup.load(TUNE);
        Ok(())
    }

    // The music loops until the scene ends.
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(TUNE)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (action, pan) in [("left", -1.0), ("right", 1.0)] {
            if ctx.input().pressed(action) {
                ctx.play(Cue::of(CHIME).pan(pan))?;
            }
        }
        for (action, change) in [("down", -0.25), ("up", 0.25)] {
            if ctx.input().pressed(action) {
                self.volume = (self.volume + change).clamp(0.0, 1.0);
                ctx.model_mut::<Volumes>()?.set(Volumes::MUSIC, self.volume);
            }
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text("Left and right ring a chime. Up and down set the music.", vec2(16.0, 16.0));
        let bar = |filled: f32| Rect::new(vec2(16.0, 60.0), vec2(400.0 * filled, 24.0));
        canvas.rect(bar(1.0), Color::BLACK);
        canvas.rect(bar(self.volume), Color::hex(0xF2B84B));
        Ok(())
    }
}
