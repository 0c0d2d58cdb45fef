use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{
    AnimationError, BlendPoint, Clip, Motion, blend, fade::CrossFade, finite, is_default,
    list::List, mask::Mask, models::Models, track::Track,
};

/// Plays one motion at a time on some of a model's joints, over the layers below it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    name: Name,
    pub(crate) weight: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mask: List<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) except: List<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_additive: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) reference: Option<Clip>,
    /// It goes once it has faded out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_removed: bool,
    pub(crate) fade: CrossFade,
}

impl Layer {
    /// A layer that replaces the pose of the whole body, and plays nothing yet.
    pub fn new(name: impl Into<Name>) -> Self {
        let mut layer = Self::without_tracks(name.into());
        layer.stop(0.0);
        layer
    }

    /// Its first motion has nothing to fade in from.
    pub(crate) fn without_tracks(name: Name) -> Self {
        Self {
            name,
            weight: 1.0,
            mask: List::Empty,
            except: List::Empty,
            is_additive: false,
            reference: None,
            is_removed: false,
            fade: CrossFade::default(),
        }
    }

    /// Limits it to these joints and all within them.
    #[must_use]
    pub fn mask<N: Into<Name>>(self, joints: impl IntoIterator<Item = N>) -> Self {
        Self { mask: joints.into_iter().map(Into::into).collect(), ..self }
    }

    /// Leaves out these joints and all within them.
    #[must_use]
    pub fn except<N: Into<Name>>(self, joints: impl IntoIterator<Item = N>) -> Self {
        Self { except: joints.into_iter().map(Into::into).collect(), ..self }
    }

    /// Has it add to the pose below how its clips differ from their own first frames.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    /// The same, for how they differ from the first frame of this clip.
    #[must_use]
    pub fn additive_from(self, reference: impl Into<Clip>) -> Self {
        Self { reference: Some(reference.into()), ..self.additive() }
    }

    /// Fades to a motion over so many seconds. If those clips are playing already they carry on,
    /// with its speed and blend point, so this may be called in every tick.
    pub fn play(&mut self, motion: impl Into<Motion>, fade: f32) {
        let motion = motion.into();
        match self.fade.tracks.last_mut() {
            Some(track) if track.motion.has_same_clips(&motion) => track.adjust(|it| *it = motion),
            _ => self.fade.start(motion, fade),
        }
    }

    /// Fades to a motion from its start, even if it is playing already.
    pub fn restart(&mut self, motion: impl Into<Motion>, fade: f32) {
        self.fade.start(motion.into(), fade);
    }

    /// Fades out, so that the layers below show.
    pub fn stop(&mut self, fade: f32) {
        self.play(Motion::default(), fade);
    }

    /// Moves the point of the blend that is playing.
    pub fn set_blend(&mut self, point: impl BlendPoint) {
        self.adjust(|motion| motion.at = point.to_point());
    }

    /// Changes the [speed](Motion::speed) of the motion that is playing.
    pub fn set_speed(&mut self, speed: f32) {
        self.adjust(|motion| motion.speed = finite(speed));
    }

    /// Sets how much it counts, from 0 to 1. At 0 it still plays, but fires no event.
    pub fn set_weight(&mut self, weight: f32) {
        self.weight = finite(weight).clamp(0.0, 1.0);
    }

    /// The name that it was given.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Whether the clips of this motion are the ones that were played last.
    pub fn is_playing(&self, motion: impl Into<Motion>) -> bool {
        self.current().is_some_and(|track| track.motion.has_same_clips(&motion.into()))
    }

    /// Whether its motion has played to its end, or a repeating one has done so at least once.
    pub fn finished(&self) -> bool {
        self.current().is_some_and(|track| track.playhead.finished)
    }

    /// How far through its cycle the motion is, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.current().map_or(0.0, |track| track.playhead.phase as f32)
    }

    /// Whether earlier motions are still fading out.
    pub fn is_fading(&self) -> bool {
        self.fade.tracks.len() > 1
    }

    /// The clips that show, oldest first, each with its share of the layer.
    pub fn clips(&self) -> impl Iterator<Item = (&Clip, f32)> {
        let shares = self.fade.tracks.iter().flat_map(|track| {
            let weights = || blend::weights(&track.motion, track.point());
            let scale = track.weight / weights().map(|(_, weight)| weight).sum::<f32>();
            weights().map(move |(clip, weight)| (clip, weight * scale))
        });
        shares.filter(|&(_, share)| share > 0.0)
    }

    /// Takes another layer's mask, kind and weight, and keeps playing.
    pub(crate) fn configure_as(&mut self, other: &Self) {
        (self.mask, self.except) = (other.mask.clone(), other.except.clone());
        (self.is_additive, self.reference) = (other.is_additive, other.reference.clone());
        (self.weight, self.is_removed) = (other.weight, false);
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.fade.tracks.iter().all(|track| track.motion.clips.is_empty())
    }

    /// What is only fading out is not checked, since an edit may have taken it away.
    pub(crate) fn check(&self, models: &Models) -> Result<(), AnimationError> {
        let Some(track) = self.current().filter(|_| !self.is_removed) else { return Ok(()) };
        Mask::new(self, models.own)?;
        self.reference.iter().try_for_each(|clip| models.find(clip).map(drop))?;
        track.motion.check(models, track.is_new)
    }

    pub(crate) fn current(&self) -> Option<&Track> {
        self.fade.tracks.last()
    }

    fn adjust(&mut self, change: impl FnOnce(&mut Motion)) {
        if let Some(track) = self.fade.tracks.last_mut() {
            track.adjust(change);
        }
    }
}
