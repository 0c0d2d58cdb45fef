//! The tracks of one layer, as they fade into each other.

use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{
    Motion, RootMotion, finite,
    track::{Step, Track},
};

/// At most so many tracks have weight. One more may wait for its turn.
const MAX_SHOWN: usize = 6;
/// Twelve steps of a twelfth may fall just short of 1.
const SLACK: f32 = 1e-5;

/// The last track plays, and the others fade out. Their weights sum to 1, and are never set, only
/// moved, so the pose has no jump however often a fade is interrupted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CrossFade {
    pub(crate) tracks: Vec<Track>,
    /// How long the last track takes to gain all the weight.
    seconds: f32,
}

/// The root motion of some clips, and how much of the weight is in those that move the root joint.
#[derive(Default)]
pub(crate) struct Travel {
    pub(crate) weighted: RootMotion,
    pub(crate) share: f32,
}

impl CrossFade {
    pub(crate) fn start(&mut self, motion: Motion, fade: f32) {
        let mut track = Track::new(motion, self.tracks.last());
        self.seconds = finite(fade).max(0.0);
        self.tracks.retain(|it| it.weight > 0.0 && self.seconds > 0.0);
        if self.tracks.is_empty() {
            track.weight = 1.0;
        }
        // Most layers only ever have one or two, and a track is large.
        self.tracks.reserve_exact(1);
        self.tracks.push(track);
    }

    pub(crate) fn advance(&mut self, step: &Step, fired: &mut Vec<Name>) -> Travel {
        // Only a state that was written by hand can have more.
        self.tracks.drain(..self.tracks.len().saturating_sub(MAX_SHOWN + 1));
        let mut before = [0.0; MAX_SHOWN + 1];
        for (weight, track) in before.iter_mut().zip(&mut self.tracks) {
            *weight = track.weight;
            track.follow_point(step.seconds);
        }
        let time_fading = self.move_weights(step.seconds / self.seconds);

        let (count, (first_synced, shared_rate)) = (self.tracks.len(), self.shared_rate(step));
        let mut travel = Travel::default();
        for (index, track) in self.tracks.iter_mut().enumerate() {
            let rate = shared_rate.filter(|_| index >= first_synced);
            let fired = (index + 1 == count).then_some(&mut *fired);
            if let Some(own) = track.advance(step, rate, fired) {
                let mean = track.weight + (before[index] - track.weight) * time_fading / 2.0;
                travel.weighted = travel.weighted.plus(own.weighted.scaled(mean));
                travel.share += own.share * mean;
            }
        }
        let mut left = count;
        self.tracks.retain(|track| {
            left -= 1;
            track.weight > 0.0 || left == 0
        });
        travel
    }

    /// Gives the last track up to so much more weight, and says what part of that it needed.
    fn move_weights(&mut self, offered: f32) -> f32 {
        let is_crowded = self.tracks.len() > MAX_SHOWN;
        let [earlier @ .., last] = &mut self.tracks[..] else { return 0.0 };
        let room = 1.0 - last.weight;
        let mut gain = offered;
        if earlier.is_empty() || gain + SLACK >= room || gain.is_nan() {
            earlier.iter_mut().for_each(|track| track.weight = 0.0);
            last.weight = 1.0;
            return finite(room / offered).clamp(0.0, 1.0);
        }
        // The last stays without weight until there is room, so it can be replaced unseen.
        if is_crowded
            && let [older @ .., previous] = earlier
            && let Some(lightest) = older.iter_mut().min_by(|a, b| a.weight.total_cmp(&b.weight))
        {
            let moved = lightest.weight.min(gain);
            lightest.weight -= moved;
            previous.weight += moved;
            gain -= moved;
        }
        last.weight += gain;
        let scale = (1.0 - last.weight) / earlier.iter().map(|it| it.weight).sum::<f32>();
        earlier.iter_mut().for_each(|track| track.weight *= finite(scale));
        1.0
    }

    /// The first of the tracks that keep in step with the last, and their mean cycles in a second.
    fn shared_rate(&self, step: &Step) -> (usize, Option<f64>) {
        let first = self.tracks.iter().rposition(|track| !track.is_synced).unwrap_or(0);
        let (mut sum, mut total) = (0.0, 0.0);
        if let synced @ [_, _, ..] = &self.tracks[first..] {
            for track in synced {
                if let Some(rate) = track.rate(&step.models) {
                    sum += rate * f64::from(track.weight);
                    total += f64::from(track.weight);
                }
            }
        }
        (first, (total > 0.0 && sum.is_finite()).then(|| sum / total))
    }
}
