use glam::Vec2;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{
    Motion, RootMotion,
    blend::Mix,
    fade::Travel,
    finite, is_default,
    models::Models,
    motion::Start,
    playhead::{Listener, Playhead},
    root::Root,
};

/// A smoothed blend stops this near its point, so that a clip's weight really reaches 0.
const NEAR_ENOUGH: f32 = 1e-3;

/// A motion that is playing, or fading out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Track {
    pub(crate) motion: Motion,
    pub(crate) weight: f32,
    pub(crate) playhead: Playhead,
    /// The blend's point as it is shown, while it lags behind the motion's.
    #[serde(default, skip_serializing_if = "is_default")]
    lagging: Option<Vec2>,
    /// It keeps in step with the track before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_synced: bool,
    /// It has not moved yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_new: bool,
}

/// What the tracks of a layer need for one step.
pub(crate) struct Step<'a> {
    pub(crate) models: Models<'a>,
    pub(crate) root: Option<Root<'a>>,
    pub(crate) seconds: f32,
}

impl Track {
    pub(crate) fn new(motion: Motion, previous: Option<&Self>) -> Self {
        let mut playhead = Playhead { backwards: motion.goes_backwards(), ..Playhead::default() };
        let mut is_synced = false;
        match (motion.start, previous) {
            (Start::Phase(phase), _) => playhead.phase = phase.into(),
            (Start::Synced, Some(previous)) if !previous.motion.clips.is_empty() => {
                playhead = Playhead { finished: false, ..previous.playhead.clone() };
                is_synced = true;
            }
            _ => {}
        }
        Self { motion, weight: 0.0, playhead, lagging: None, is_synced, is_new: true }
    }

    pub(crate) fn point(&self) -> Vec2 {
        self.lagging.unwrap_or(self.motion.at)
    }

    /// Changes the motion in place.
    pub(crate) fn adjust(&mut self, change: impl FnOnce(&mut Motion)) {
        let shown = self.point();
        change(&mut self.motion);
        let lags = self.motion.smooth > 0.0 && !self.is_new && shown != self.motion.at;
        self.lagging = lags.then_some(shown);
    }

    pub(crate) fn follow_point(&mut self, seconds: f32) {
        let (at, smooth) = (self.motion.at, self.motion.smooth);
        let lag = self.lagging.map(|shown| (shown - at) * (smooth / (smooth + seconds)));
        self.lagging = lag.filter(|lag| lag.length() > NEAR_ENOUGH).map(|lag| at + lag);
    }

    /// Its cycles in a second, unless it is a still pose.
    pub(crate) fn rate(&self, models: &Models) -> Option<f64> {
        Mix::new(&self.motion, self.point(), models).cycle().map(|cycle| self.pace() / cycle)
    }

    fn pace(&self) -> f64 {
        finite(self.motion.speed).abs().into()
    }

    /// Moves on at `rate`, or else at its own. Only a track that is given `fired` has events.
    /// Gives its root motion, or `None` if it plays nothing.
    pub(crate) fn advance(
        &mut self,
        step: &Step,
        rate: Option<f64>,
        fired: Option<&mut Vec<Name>>,
    ) -> Option<Travel> {
        let (mix, mut unheard) = (Mix::new(&self.motion, self.point(), &step.models), Vec::new());
        let leader = Some(mix.leader()?).filter(|_| fired.is_some());
        let listener = &mut Listener { leader, fired: fired.unwrap_or(&mut unheard) };
        let moving =
            mix.0.iter().filter(|it| step.root.as_ref().is_some_and(|root| root.is_moved_by(it)));
        let share: f32 = moving.map(|it| it.weight).sum();
        let mut travelled = RootMotion::default();
        let Some(rate) = rate.or_else(|| Some(self.pace() / mix.cycle()?)) else {
            self.is_new = false;
            self.playhead.finish(listener);
            return Some(Travel { weighted: travelled, share });
        };
        if std::mem::take(&mut self.is_new) && !self.is_synced {
            self.playhead.skip(listener);
        }
        let cycles = rate * f64::from(step.seconds);
        if cycles > 0.0 {
            let root = step.root.as_ref().filter(|_| !self.motion.keeps_root);
            self.playhead.advance(&self.motion, cycles, listener, |from, to| {
                if let Some(root) = root {
                    let parts = mix.0.iter().map(|it| root.travel(it, from, to).scaled(it.weight));
                    travelled = travelled.then(parts.fold(RootMotion::default(), RootMotion::plus));
                }
            });
        }
        Some(Travel { weighted: travelled, share })
    }
}
