//! How much each clip of a blend counts.

use glam::Vec2;
use greenroom_media::Playback;
use smallvec::SmallVec;

use crate::{
    AnimationError, Clip, Motion, finite,
    models::{Models, Source},
};

/// A place in a blend: a number, or a pair of them.
pub trait BlendPoint {
    /// The place on a plane.
    fn to_point(self) -> Vec2;
}

impl BlendPoint for f32 {
    fn to_point(self) -> Vec2 {
        Vec2::new(finite(self), 0.0)
    }
}

impl BlendPoint for Vec2 {
    fn to_point(self) -> Vec2 {
        self.map(finite)
    }
}

/// One clip that counts, with its keyframes.
pub(crate) struct Part<'a> {
    pub(crate) clip: &'a Clip,
    pub(crate) source: Source<'a>,
    pub(crate) weight: f32,
    /// How far through the animation its cycle begins, from 0 to 1.
    pub(crate) offset: f64,
}

/// The clips of a motion that count at one point. Their weights sum to 1, unless there are none.
pub(crate) struct Mix<'a>(pub(crate) SmallVec<[Part<'a>; Motion::MAX_CLIPS]>);

/// The weight of each clip, before they are made to sum to 1.
///
/// These are the gradient bands of Johansen's "Automated Semi-Procedural Animation for Character
/// Locomotion". On a line they are the plain mix of the two neighbours.
pub(crate) fn weights(motion: &Motion, point: Vec2) -> impl Iterator<Item = (&Clip, f32)> {
    let clips = &motion.clips[..motion.clips.len().min(Motion::MAX_CLIPS)];
    clips.iter().map(move |(clip, place)| {
        let spans = clips.iter().map(|(_, other)| *other - *place).filter(|it| *it != Vec2::ZERO);
        let bands = spans.map(|span| 1.0 - (point - *place).dot(span) / span.length_squared());
        (clip, bands.fold(1.0, f32::min).max(0.0))
    })
}

impl<'a> Mix<'a> {
    /// Clips that cannot be found are left out: an edit may remove one that is still fading away.
    pub(crate) fn new(motion: &'a Motion, point: Vec2, models: &Models<'a>) -> Self {
        let mut parts = SmallVec::<[Part; Motion::MAX_CLIPS]>::new();
        for (clip, weight) in weights(motion, point).filter(|&(_, weight)| weight > 0.0) {
            let Ok(source) = models.find(clip) else { continue };
            let duration = f64::from(source.animation.duration());
            let has_offset =
                clip.offset != 0.0 && motion.playback == Playback::Loop && duration > 0.0;
            let cycles = if has_offset { f64::from(clip.offset) / duration } else { 0.0 };
            parts.push(Part { clip, source, weight, offset: cycles.rem_euclid(1.0) });
        }
        let total: f32 = parts.iter().map(|part| part.weight).sum();
        parts.iter_mut().for_each(|part| part.weight /= total);
        Self(parts)
    }

    /// The seconds of one cycle, or `None` if every clip is a still pose.
    pub(crate) fn cycle(&self) -> Option<f64> {
        let (mut sum, mut total) = (0.0, 0.0);
        for Part { clip, source, weight, .. } in &self.0 {
            let speed = f64::from(clip.speed.unwrap_or(1.0));
            let seconds = f64::from(source.animation.duration()) / speed;
            if seconds > 0.0 && seconds.is_finite() {
                (sum, total) = (sum + seconds * f64::from(*weight), total + f64::from(*weight));
            }
        }
        (sum > 0.0).then(|| sum / total)
    }

    /// The heaviest clip, whose events are the motion's.
    pub(crate) fn leader(&self) -> Option<&Part<'a>> {
        self.0.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))
    }
}

impl Part<'_> {
    /// The animation's own time, at a place in the cycle from 0 to 1.
    pub(crate) fn time(&self, along: f64) -> f32 {
        let along = along + self.offset;
        let along = if along > 1.0 { along - 1.0 } else { along };
        (along * f64::from(self.source.animation.duration())) as f32
    }

    /// The place in the cycle of one of the animation's times.
    pub(crate) fn along(&self, time: f32) -> f64 {
        let duration = f64::from(self.source.animation.duration());
        let along = if duration > 0.0 { (f64::from(time) / duration).min(1.0) } else { 0.0 };
        if along < self.offset { along - self.offset + 1.0 } else { along - self.offset }
    }
}

impl Motion {
    /// Checks that its clips are there. `thoroughly` also checks their skeletons and events.
    pub(crate) fn check(&self, models: &Models, thoroughly: bool) -> Result<(), AnimationError> {
        if self.clips.len() > Self::MAX_CLIPS {
            return Err(AnimationError::Limit { what: "clips in a blend", limit: Self::MAX_CLIPS });
        }
        self.clips.iter().try_for_each(|(clip, _)| match thoroughly {
            true => clip.check_in(models),
            false => models.find(clip).and_then(|_| clip.check_limit()),
        })
    }
}
