use greenroom_abstractions::{AssetLookup, Cue, Mix, Owner};

use crate::{
    NoSpeakers, group::Groups, lasting::Lasting, music::Music, one_shots::OneShots, output::Output,
    units::glide,
};

/// Plays a game's sounds and music, each in its group.
///
/// There can be 128 groups, with 128 sounds at once in each. A sound past that is not played, and
/// nor is one that is not loaded.
pub struct Mixer {
    music: Music,
    lasting: Lasting,
    one_shots: OneShots,
    groups: Groups,
    /// Whether the next mix does not follow on from the last.
    has_jumped: bool,
    output: Output,
}

impl Mixer {
    /// A mixer that plays on the system's default sound device, whichever that is at the time.
    pub fn speakers() -> Result<Self, NoSpeakers> {
        Output::speakers().map(Self::new)
    }

    /// A mixer that needs no device, and in which time passes only in [`render`](Self::render).
    pub fn offline(sample_rate: u32) -> Self {
        Self::new(Output::offline(sample_rate))
    }

    /// Plays a sound once, or until its owner is [silenced](Self::silence).
    pub fn play(&mut self, owner: Owner, cue: Cue, assets: &dyn AssetLookup) {
        self.one_shots.play(owner, cue, &mut self.groups, assets);
    }

    /// Fades out all that this owner has [played](Self::play).
    pub fn silence(&mut self, owner: Owner) {
        self.one_shots.silence(owner);
    }

    /// Makes all that lasts what the game now says. Call it once a frame.
    pub fn follow(&mut self, mix: Mix, assets: &dyn AssetLookup) {
        let has_jumped = std::mem::take(&mut self.has_jumped);
        self.groups.follow(&mix);
        self.music.follow(&mix, &mut self.groups, assets, has_jumped);
        self.lasting.follow(&mix, &mut self.groups, assets, has_jumped);
        self.one_shots.follow(mix.listeners);
    }

    /// Says that the game has jumped in time, as in a load or a rewind. At the next
    /// [`follow`](Self::follow), the music and each lasting sound go to where the game has them.
    pub fn jump(&mut self) {
        self.has_jumped = true;
    }

    /// Holds every sound where it is, or lets them all go on.
    pub fn set_paused(&mut self, paused: bool) {
        let master = self.groups.master();
        if paused { master.pause(glide(0.0)) } else { master.resume(glide(0.0)) }
    }

    /// The next left and right samples of an [`offline`](Self::offline) mixer. Any other has none.
    pub fn render(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        self.output.render(seconds)
    }

    /// The game may have run for a while already, as it does in a browser until the first click.
    fn new((output, groups): (Output, Groups)) -> Self {
        let (music, lasting, one_shots) = Default::default();
        Self { music, lasting, one_shots, groups, has_jumped: true, output }
    }
}
