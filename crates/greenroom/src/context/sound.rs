use greenroom_abstractions::{
    AudioListener, Cue, GroupEffects, Mix, Request, Result, Scope, Volumes,
};
use greenroom_media::Name;

use crate::{
    Context, Model,
    sound::{SoundId, check, seconds},
};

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
        check(&cue, &self.assets)?;
        self.outbox.requests.push(Request::Play(self.owner, cue));
        Ok(())
    }

    /// Loops a loaded sound in the place of whatever music is playing, which comes back when the
    /// caller ends or [stops](Self::stop_music) it.
    ///
    /// If it is the same sound, it plays on from where it is and glides to the new volume. So two
    /// scenes can share a tune, and a pause menu can turn it down. It keeps the intro and the loop
    /// points that it began with.
    pub fn play_music(&mut self, cue: impl Into<Cue>) -> Result {
        let mut cue = cue.into();
        check(&cue, &self.assets)?;
        cue.intro_seconds = cue.intro.and_then(|it| self.asset(it).ok()).map(|it| seconds(it));
        self.stop_music();
        self.music.push((self.owner, cue));
        Ok(())
    }

    /// Ends the caller's music.
    pub fn stop_music(&mut self) {
        self.music.retain(|&(owner, _)| owner != self.owner);
    }

    /// How many seconds of the music have been played, counting its intro and every turn.
    pub fn music_seconds(&self) -> Option<f64> {
        let mix = self.mix();
        mix.music.map(|_| mix.music_seconds)
    }

    /// Loops a loaded sound under an id of the caller's, until it is [stopped](Self::stop_sound). It
    /// waits while its scene is covered.
    ///
    /// If the id is looping this sound already, that is only [changed](Self::change_sound). So this
    /// can be called in every tick, and then allocates nothing.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// const ENGINE: Handle<Sound> = Handle::new("engine.wav");
    ///
    /// fn hum(ctx: &mut Context, car: Vec2, revs: f32) -> Result {
    ///     ctx.loop_sound("engine", Cue::of(ENGINE).at(car).speed(0.8 + revs))
    /// }
    /// ```
    pub fn loop_sound(&mut self, id: impl Into<SoundId>, cue: impl Into<Cue>) -> Result {
        let (id, cue) = (id.into(), cue.into());
        check(&cue, &self.assets)?;
        match self.sounds.get(self.owner, id) {
            Some(playing) if playing.length.is_none() && playing.cue.sound == cue.sound => {
                self.sounds.change(self.owner, id, |_| cue);
            }
            _ => self.sounds.start(self.owner, id, cue, None)?,
        }
        Ok(())
    }

    /// Plays a loaded sound once from its start, in the place of any with this id. Unlike one that is
    /// [played](Self::play) it is state, as a line of speech should be.
    pub fn start_sound(&mut self, id: impl Into<SoundId>, cue: impl Into<Cue>) -> Result {
        let cue = cue.into();
        let length = check(&cue, &self.assets)?;
        Ok(self.sounds.start(self.owner, id.into(), cue, Some(length))?)
    }

    /// Changes the cue of the caller's lasting sound, if that has not ended. It plays on, with the
    /// sound, the intro and the loop points that it began with.
    pub fn change_sound(&mut self, id: impl Into<SoundId>, change: impl FnOnce(Cue) -> Cue) {
        self.sounds.change(self.owner, id.into(), change);
    }

    /// Holds the caller's lasting sound where it is, or lets it go on.
    pub fn set_sound_paused(&mut self, id: impl Into<SoundId>, paused: bool) {
        if let Some(sound) = self.sounds.get_mut(self.owner, id.into()) {
            sound.is_paused = paused;
        }
    }

    /// Ends the caller's lasting sound, with the fade of its cue.
    pub fn stop_sound(&mut self, id: impl Into<SoundId>) {
        self.sounds.stop(self.owner, id.into());
    }

    /// How many seconds of the caller's lasting sound have been played, counting its intro and every
    /// turn, or `None` once it has ended. It is counted in ticks, so a replay gives the same.
    pub fn sound_seconds(&self, id: impl Into<SoundId>) -> Option<f64> {
        self.sounds.get(self.owner, id.into()).map(|sound| sound.seconds)
    }

    /// Says where placed sounds are heard from, in the place of any other owner's listener, which
    /// comes back when the caller ends. With no listener, they sound as if they were not placed.
    pub fn set_listener(&mut self, listener: AudioListener) {
        self.set_listeners([listener]);
    }

    /// The same for a split screen. Each sound is heard by the listener that hears it loudest.
    pub fn set_listeners(&mut self, listeners: impl IntoIterator<Item = AudioListener>) {
        self.sounds.set_listeners(self.owner, listeners.into_iter());
    }

    /// Filters a group of the [`Volumes`], in the place of any other owner's effects on it. Those come
    /// back when the caller ends or [clears](Self::clear_group_effects) its own.
    pub fn set_group_effects(&mut self, group: impl Into<Name>, effects: GroupEffects) {
        self.sounds.set_effects(self.owner, group.into(), Some(effects));
    }

    /// Takes the caller's effects off a group.
    pub fn clear_group_effects(&mut self, group: impl Into<Name>) {
        self.sounds.set_effects(self.owner, group.into(), None);
    }

    /// Ends a tick. Sound keeps to real time, whatever the clock's pause and scale.
    pub(crate) fn advance_sounds(&mut self) {
        // The rate is a whole number, and a tick's length as an `f32` would drift from the samples.
        let dt = f64::from(self.clock().real_dt().recip().round()).recip();
        self.sounds.advance(dt, self.music.last().copied(), |owner| self.stage.is_covered(owner));
    }

    pub(crate) fn mix(&self) -> Mix<'_> {
        let mut mix = self.sounds.mix(self.music.last().copied());
        mix.volumes = self.architecture.find();
        mix
    }
}
