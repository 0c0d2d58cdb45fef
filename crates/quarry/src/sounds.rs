use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const JUMP: Handle<Sound> = Handle::new("sounds/jump.wav");
pub(crate) const SWING: Handle<Sound> = Handle::new("sounds/swing.wav");
pub(crate) const ROCK: Handle<Sound> = Handle::new("sounds/rock.wav");
pub(crate) const BEAT: Handle<Sound> = Handle::new("sounds/beat.wav");
pub(crate) const GEM: Handle<Sound> = Handle::new("sounds/gem.wav");
pub(crate) const HURT: Handle<Sound> = Handle::new("sounds/hurt.wav");
pub(crate) const LANTERN: Handle<Sound> = Handle::new("sounds/lantern.wav");
const TUNE: Handle<Sound> = Handle::new("sounds/tune.ogg");

/// Holds the sounds for as long as the game runs, and plays the tune through every scene.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sounds;

impl System for Sounds {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        for sound in [JUMP, SWING, ROCK, BEAT, GEM, HURT, LANTERN, TUNE] {
            setup.load(sound);
        }
        Ok(())
    }

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(Cue::of(TUNE).volume(0.6).fade(1.0))
    }
}
