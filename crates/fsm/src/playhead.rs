use greenroom_media::{Clip, ClipFrame, Playback};
use serde::{Deserialize, Serialize};

/// Five ticks of `0.02_f32` fall just short of `0.1_f32`, and must still end a frame that long.
const SLACK: f64 = 1e-5;

/// A place in a [`Clip`]. It is plain data, and the clip is lent to each call.
///
/// ```
/// # use greenroom_fsm::Playhead;
/// # use greenroom_media::{Clip, ClipFrame, Playback};
/// let frames = [4, 5, 6].map(|index| ClipFrame { index, seconds: 0.1 }).to_vec();
/// let torch = Clip { frames, playback: Playback::PingPong, reverse: false };
///
/// let mut playhead = Playhead::default();
/// playhead.advance(&torch, 0.35);
/// assert_eq!(playhead.frame(&torch), Some(5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    /// Within one pass, so that precision does not wear away however long a loop runs.
    seconds: f64,
    finished: bool,
}

impl Playhead {
    /// Moves on, or back if `seconds` is negative. A step of any size costs the same, and one that
    /// is not finite is ignored.
    pub fn advance(&mut self, clip: &Clip, seconds: f32) {
        let (pass, step) = (duration(clip), finite(seconds));
        let reached_end = self.seconds + step + SLACK >= pass;
        if clip.playback == Playback::Once || pass == 0.0 {
            self.seconds = (self.seconds + step).clamp(0.0, pass);
            self.finished = reached_end || pass == 0.0;
        } else {
            self.seconds = (self.seconds + step % pass).rem_euclid(pass);
            self.finished |= reached_end;
        }
    }

    /// The atlas index of the frame to show, or `None` if the clip has no frames.
    pub fn frame(&self, clip: &Clip) -> Option<u32> {
        let mut left = self.seconds + SLACK;
        // A second pass is for a playhead within the slack of the end.
        for _ in 0..if clip.playback == Playback::Once { 1 } else { 2 } {
            for frame in pass(clip) {
                left -= seconds(frame);
                if left < 0.0 {
                    return Some(frame.index);
                }
            }
        }
        pass(clip).last().map(|frame| frame.index)
    }

    /// Whether the clip has played to its end, or a repeating one has done so at least once.
    pub fn finished(&self) -> bool {
        self.finished
    }
}

/// The frames in the order they are shown, up to where the clip stops or repeats.
fn pass(clip: &Clip) -> impl Iterator<Item = &ClipFrame> {
    let count = clip.frames.len();
    let back = if clip.playback == Playback::PingPong { count.saturating_sub(2) } else { 0 };
    (0..count + back).map(move |shown| {
        let along = if shown < count { shown } else { 2 * (count - 1) - shown };
        &clip.frames[if clip.reverse { count - 1 - along } else { along }]
    })
}

fn duration(clip: &Clip) -> f64 {
    pass(clip).map(seconds).sum()
}

fn seconds(frame: &ClipFrame) -> f64 {
    finite(frame.seconds).max(0.0)
}

pub(crate) fn finite(seconds: f32) -> f64 {
    if seconds.is_finite() { seconds.into() } else { 0.0 }
}
