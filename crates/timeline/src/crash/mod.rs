//! What a shipped game keeps, so that a crash can leave a recording of its last seconds.

mod handover;
mod mask;
mod spacing;
mod span;

use std::time::Duration;

use greenroom_abstractions::{Inbox, Result};
use greenroom_state::Snapshot;
pub use mask::Mask;
use spacing::Spacing;
use span::Span;

use crate::{AssetVersions, Entry, Header};

/// The last two keyframes, and all that has reached the game since the first of them.
///
/// Its memory is bounded, and a tick that has only the player's input allocates nothing.
pub struct CrashLog {
    older: Span,
    newer: Span,
    spacing: Spacing,
    /// Whether it has ever been given a state.
    has_begun: bool,
}

impl CrashLog {
    /// A log for a game with so many ticks in a second.
    pub fn new(tick_rate: u32) -> Self {
        let (older, newer) = (Span::new(), Span::new());
        Self { older, newer, spacing: Spacing::new(tick_rate), has_begun: false }
    }

    /// Whether it is time for a keyframe. A game that is resumed halfway through a switch asks for
    /// its assets again, so only the first state, which has not asked yet, may be from one.
    #[inline]
    pub fn wants_keyframe(&self, is_switching: impl FnOnce() -> bool) -> bool {
        !self.has_begun || ((self.spacing.is_due() || self.newer.is_full()) && !is_switching())
    }

    /// Gives up the older keyframe, for its memory to take the next one. The log stays usable
    /// meanwhile, so a capture that panics is reported too.
    pub fn begin_keyframe(&mut self) -> Snapshot {
        self.older.clear();
        std::mem::take(&mut self.older.keyframe)
    }

    /// Takes the state that play has led to, which `took` so long to capture, and the assets that
    /// the game holds. If there is none, the log goes on from the keyframe before.
    pub fn end_keyframe(
        &mut self,
        state: Result<Snapshot>,
        versions: AssetVersions,
        took: Duration,
    ) {
        self.has_begun = true;
        self.spacing.restart(took);
        match state {
            Ok(state) => self.begin_span(state, versions, false),
            Err(_) if self.newer.is_full() => self.newer.clear(),
            Err(_) => {}
        }
    }

    /// Notes what the next tick gets, and says whether to time it for
    /// [`note_tick_time`](Self::note_tick_time).
    #[inline]
    pub fn note_tick(&mut self, inbox: &Inbox) -> bool {
        self.newer.push_tick(inbox);
        self.drop_if_overfull();
        self.spacing.note_tick()
    }

    /// Notes how long that tick took.
    pub fn note_tick_time(&mut self, took: Duration) {
        self.spacing.note_sample(took);
    }

    /// Notes what has reached the game between two ticks, after which it holds these `versions`.
    pub fn note_change(&mut self, entry: &Entry, versions: &dyn Fn() -> AssetVersions) {
        match entry {
            Entry::Tick(_) => {}
            Entry::State(state) => {
                let mut keyframe = self.begin_keyframe();
                keyframe.clone_from(state);
                self.has_begun = true;
                self.spacing.postpone();
                self.begin_span(keyframe, versions(), true);
            }
            change => self.newer.push_change(change.clone()),
        }
        self.drop_if_overfull();
    }

    /// The recording, with what is private masked. Before the first state it is only the header.
    pub fn report(&self, mut header: Header, mask: &Mask) -> Vec<u8> {
        header.crash.iter_mut().for_each(|crash| crash.message = mask.text(&crash.message));
        let mut out = Vec::new();
        span::write_line(&mut out, &header);
        self.older.write(&mut out, true, mask);
        self.newer.write(&mut out, !self.older.has_keyframe(), mask);
        out
    }

    fn begin_span(&mut self, keyframe: Snapshot, versions: AssetVersions, is_replacement: bool) {
        std::mem::swap(&mut self.older, &mut self.newer);
        self.newer.begin(keyframe, versions, is_replacement);
    }

    /// A switch that never ends allows no keyframe.
    #[inline]
    fn drop_if_overfull(&mut self) {
        if self.newer.is_overfull() {
            self.older.clear();
            self.newer.clear();
        }
    }
}

/// A player's browser writes nothing but reports, which have neither events nor a finding. Saying
/// so keeps their writers out of its download.
pub(crate) fn has_no_events(events: &[greenroom_abstractions::RuntimeEvent]) -> bool {
    !crate::timeline::HAS_REPLAY || events.is_empty()
}

pub(crate) fn has_no_finding(finding: &Option<crate::Finding>) -> bool {
    !crate::timeline::HAS_REPLAY || finding.is_none()
}

#[cfg(test)]
mod tests;
