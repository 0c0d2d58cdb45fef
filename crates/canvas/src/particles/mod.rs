//! Particles. None is stored: where one is follows from its emitter, its number and the time.

mod births;
mod draw;
mod flight;
mod path;

use std::collections::VecDeque;

use greenroom_media::Emitter;
use serde::{Deserialize, Serialize};

use self::path::Path;
pub use self::path::Place;

/// Past this many plays that are still showing, the oldest go.
const MAX_PLAYS: usize = 16_384;

/// When and where an [`Emitter`] has been emitting. It is plain data: keep one for each emitter in a
/// scene or a component. Its size does not depend on how many particles there are, and it takes none
/// of the game's random numbers.
///
/// ```
/// # use glam::Vec2;
/// # use greenroom_canvas::{Canvas, Particles};
/// # use greenroom_media::Emitter;
/// # use std::sync::Arc;
/// # fn tick(sparks: &mut Particles, emitter: &Arc<Emitter>, canvas: &mut Canvas, hit: Option<Vec2>) {
/// # let (dt, between) = (1.0 / 60.0, 1.0);
/// // In every tick, with the asset from `ctx.asset(SPARKS)?`.
/// if let Some(at) = hit {
///     sparks.play(at);
/// }
/// sparks.advance(emitter, dt);
///
/// // In `draw`, with `ctx.between()`.
/// canvas.particles(emitter, sparks, between);
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Particles {
    seconds: f64,
    /// The length of the last tick.
    dt: f32,
    /// The seed of the next play.
    seed: u64,
    plays: VecDeque<Play>,
    /// The play that [`emit`](Self::emit) keeps going.
    stream: Option<Play>,
    /// Where it was asked to in this tick.
    wanted: Option<Place>,
    /// Where [`follow`](Self::follow) has put it in this tick.
    followed: Option<Place>,
    /// Where it has been lately.
    path: Path,
}

/// One stretch of emitting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Play {
    seed: u64,
    began: f64,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    /// At one place, for the emitter's duration.
    Once(Place),
    /// Along the path, until this time.
    Stream(f64),
}

impl Particles {
    /// Two with the same seed, such as the default of 0, scatter their particles alike.
    pub fn with_seed(seed: u64) -> Self {
        Self { seed: births::mix(seed), ..Self::default() }
    }

    /// Plays the emitter once at a place, for its duration: an explosion, or a puff of dust.
    pub fn play(&mut self, place: impl Into<Place>) {
        let play = self.begin(Kind::Once(place.into()));
        self.keep(play);
    }

    /// Emits from a place during this tick. Call it in every tick for as long as the stream lasts.
    pub fn emit(&mut self, place: impl Into<Place>) {
        self.wanted = Some(place.into());
    }

    /// Moves the emitter during this tick, whether or not it emits. Particles in `local` space go
    /// with it, those of [`play`](Self::play) too.
    pub fn follow(&mut self, place: impl Into<Place>) {
        self.followed = Some(place.into());
    }

    /// Lets time pass. Call it once in every tick, after `play`, `emit` and `follow`.
    pub fn advance(&mut self, emitter: &Emitter, dt: f32) {
        let (wanted, followed) = (self.wanted.take(), self.followed.take());
        self.dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        if self.dt == 0.0 {
            return;
        }
        // A frame may show any moment of the tick that begins here.
        let settings = emitter.settings();
        let oldest = self.seconds - f64::from(settings.longest_life());
        let now = self.seconds + f64::from(dt);
        match (self.stream.take(), wanted) {
            (stream, Some(place)) => {
                let stream = stream.unwrap_or_else(|| {
                    self.path.extend(self.seconds, place, oldest);
                    self.begin(Kind::Stream(now))
                });
                self.path.extend(now, place, oldest);
                self.stream = Some(Play { kind: Kind::Stream(now), ..stream });
            }
            (Some(ended), None) => self.keep(ended),
            (None, None) => {}
        }
        if let Some(place) = followed.filter(|_| wanted.is_none() && settings.is_local) {
            self.path.extend(now, place, oldest);
        }
        self.plays.retain(|play| play.source(settings).end > oldest);
        if self.is_done() {
            self.path.clear();
        }
        self.seconds = now;
    }

    /// Whether it has stopped, and its last particle has died.
    pub fn is_done(&self) -> bool {
        self.plays.is_empty() && self.stream.is_none() && self.wanted.is_none()
    }

    /// Stops, and takes every particle away at once.
    pub fn clear(&mut self) {
        self.plays.clear();
        self.path.clear();
        (self.stream, self.wanted) = (None, None);
    }

    fn begin(&mut self, kind: Kind) -> Play {
        self.seed = self.seed.wrapping_add(1);
        Play { seed: self.seed, began: self.seconds, kind }
    }

    fn keep(&mut self, play: Play) {
        self.plays.drain(..(self.plays.len() + 1).saturating_sub(MAX_PLAYS));
        self.plays.push_back(play);
    }
}
