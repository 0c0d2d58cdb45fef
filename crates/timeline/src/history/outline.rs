//! The past from end to end. A *position* counts the ticks since the history began, so unlike the
//! game's own clock it does not jump at a load.

use greenroom_state::Snapshot;

use super::{History, Span};
use crate::Entry;

impl History {
    pub(crate) fn position(&self) -> u64 {
        self.forgotten + self.ticks()
    }

    /// Notes that the latest keyframe came from a save.
    pub(crate) fn note_load(&mut self) {
        self.spans.back_mut().into_iter().for_each(|span| span.is_loaded = true);
    }

    /// The state so many ticks ago, if today's code captured it.
    pub(crate) fn keyframe_at(&self, ticks_ago: u64) -> Option<&Snapshot> {
        let (index, entries) = self.locate(ticks_ago)?;
        let span = &self.spans[index];
        (entries == 0 && !span.is_stale).then_some(&span.keyframe)
    }

    /// The oldest keyframe and each one that was loaded, by position.
    pub(crate) fn beginnings(&self) -> impl Iterator<Item = (u64, &Snapshot)> {
        let chosen = self.placed().enumerate().filter(|(nth, (_, it))| *nth == 0 || it.is_loaded);
        chosen.map(|(_, (position, span))| (position, &span.keyframe))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.spans.iter().flat_map(|span| &span.entries)
    }

    /// What has reached the game since the latest keyframe, last of all.
    pub(crate) fn last_entry(&self) -> Option<&Entry> {
        self.spans.back()?.entries.last()
    }

    fn placed(&self) -> impl Iterator<Item = (u64, &Span)> {
        self.spans.iter().scan(self.forgotten, |next, span| {
            Some((std::mem::replace(next, *next + span.ticks), span))
        })
    }
}
