//! The whole past, a keyframe at a time.

use greenroom_state::Snapshot;

use super::{History, Moment, Outcome};

/// The play from one keyframe on, and what is known of its end.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    /// The moment at its end.
    pub(crate) moment: Moment<'a>,
    pub(crate) ticks: u64,
    /// The next state that is known.
    pub(crate) next: &'a Snapshot,
    /// What put that in the place of the state which play had led to, if anything did.
    pub(crate) replaced_by: Option<&'static str>,
    /// Whether it was played by code that has been replaced.
    pub(crate) is_stale: bool,
}

impl History {
    /// From the oldest keyframe to the `present`.
    pub(crate) fn played<'a>(&'a self, present: &'a Snapshot) -> Vec<Played<'a>> {
        let played = self.spans.iter().enumerate().map(|(index, span)| {
            let next = self.spans.get(index + 1);
            let cause = if span.ends_in_reload { "a reload" } else { "a load" };
            Played {
                moment: Moment {
                    keyframe: &span.keyframe,
                    keyframe_ticks_ago: self.spans.range(index..).map(|span| span.ticks).sum(),
                    versions: &span.versions,
                    before: &span.entries,
                    after: &[],
                    outcome: Outcome::Unknown,
                },
                ticks: span.ticks,
                next: next.map_or(present, |next| &next.keyframe),
                replaced_by: next.filter(|next| !next.follows_on).map(|_| cause),
                is_stale: span.is_stale,
            }
        });
        played.collect()
    }
}
