use greenroom_abstractions::{Cue, Mix, Request, Result, Scope, Volumes};

use crate::{Context, Model};

impl Model for Volumes {
    const SCOPE: Scope = Scope::Player;
}

/// Sound. The caller owns what it plays, which ends when the caller does.
impl Context {
    /// Plays a loaded sound once.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// const STEP: Handle<Sound> = Handle::new("step.wav");
    ///
    /// fn step(ctx: &mut Context) -> Result {
    ///     let speed = ctx.random().between(0.9, 1.1);
    ///     ctx.play(Cue::of(STEP).volume(0.5).speed(speed))
    /// }
    /// ```
    pub fn play(&mut self, cue: impl Into<Cue>) -> Result {
        let cue = cue.into();
        self.asset(cue.sound)?;
        self.outbox.requests.push(Request::Play(self.owner, cue));
        Ok(())
    }

    /// Loops a loaded sound in the place of whatever music is playing, which comes back when the
    /// caller ends or [stops](Self::stop_music) it.
    ///
    /// If it is the same sound, it plays on from where it is and glides to the new volume. So two
    /// scenes can share a tune, and a pause menu can turn it down.
    pub fn play_music(&mut self, cue: impl Into<Cue>) -> Result {
        let cue = cue.into();
        self.asset(cue.sound)?;
        self.stop_music();
        self.music.push((self.owner, cue));
        Ok(())
    }

    /// Ends the caller's music.
    pub fn stop_music(&mut self) {
        self.music.retain(|&(owner, _)| owner != self.owner);
    }

    pub(crate) fn mix(&self) -> Mix<'_> {
        let mut mix = Mix::default();
        (mix.music, mix.volumes) =
            (self.music.last().map(|&(_, cue)| cue), self.architecture.find());
        mix
    }
}
