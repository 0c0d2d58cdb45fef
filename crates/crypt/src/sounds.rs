//! The tune, and a sound for each event. Nothing that makes a noise knows of this file.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Event, Fate},
    scenes::Chose,
};

pub(crate) const TUNE: Cue = Cue::of(Handle::new("sounds/tune.ogg")).fade(1.0);

const STEP: Handle<Sound> = Handle::new("sounds/step.wav");
const SWING: Handle<Sound> = Handle::new("sounds/swing.wav");
const BUMP: Handle<Sound> = Handle::new("sounds/bump.wav");
const SLAY: Handle<Sound> = Handle::new("sounds/slay.wav");
const CRUMBLE: Handle<Sound> = Handle::new("sounds/crumble.wav");
const SPIKES: Handle<Sound> = Handle::new("sounds/spikes.wav");
const DOOR: Handle<Sound> = Handle::new("sounds/door.wav");
const WIN: Handle<Sound> = Handle::new("sounds/win.wav");
const DIE: Handle<Sound> = Handle::new("sounds/die.wav");
const UNDO: Handle<Sound> = Handle::new("sounds/undo.wav");
const CHOOSE: Handle<Sound> = Handle::new("sounds/choose.wav");

/// A system outlives the scenes, so its sounds ring on through a switch.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sounds;

impl System for Sounds {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load_optional(TUNE.sound);
        for sound in [STEP, SWING, BUMP, SLAY, CRUMBLE, SPIKES, DOOR, WIN, DIE, UNDO, CHOOSE] {
            setup.load_optional(sound);
        }
        setup.on(Self::hear);
        setup.on(|_, ctx, _: &Chose| ctx.play(CHOOSE));
        Ok(())
    }

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(TUNE)
    }
}

impl Sounds {
    fn hear(&mut self, ctx: &mut Context, event: &Event) -> Result {
        // What is heard often varies a little. What has notes stays in tune.
        let speed = ctx.random().between(0.9, 1.1);
        ctx.play(match event {
            Event::Stepped => Cue::of(STEP).speed(speed),
            Event::Turned => Cue::of(SWING).speed(speed),
            Event::Bumped(_) => Cue::of(BUMP).speed(speed),
            Event::Slew(_) => Cue::of(SLAY).speed(speed),
            Event::Crumbled(_) => Cue::of(CRUMBLE),
            Event::SpikesRose => Cue::of(SPIKES),
            Event::DoorOpened => Cue::of(DOOR),
            Event::Ended(Fate::Escaped) => Cue::of(WIN),
            Event::Ended(_) => Cue::of(DIE),
            Event::TookBack => Cue::of(UNDO),
        })
    }
}
