use std::collections::VecDeque;

use greenroom_state::Snapshot;

use super::Entry;

/// The ticks from one keyframe to the next, which is the most that a rewind has to run again.
const KEYFRAME_TICKS: u64 = 60;

/// The most keyframes that are kept, which at 60 ticks a second is two minutes.
const MAX_KEYFRAMES: usize = 120;

/// The recent past: keyframes, each with what reached the game after it.
#[derive(Default)]
pub(crate) struct History {
    spans: VecDeque<Span>,
    /// The oldest keyframes are let go to stay under this. The newest always stays.
    max_bytes: usize,
}

struct Span {
    keyframe: Snapshot,
    entries: Vec<Entry>,
    ticks: u64,
    bytes: usize,
}

/// A moment in the past, as a keyframe and the way from there.
pub(crate) struct Moment<'a> {
    pub(crate) keyframe: &'a Snapshot,
    pub(crate) entries: &'a [Entry],
}

impl History {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { spans: VecDeque::new(), max_bytes }
    }

    pub(crate) fn push(&mut self, entry: Entry) {
        if let Entry::State(keyframe) = entry {
            #[cfg(feature = "hotreload")]
            crate::watchdog::keep(&keyframe);
            let bytes = keyframe.as_bytes().len();
            self.spans.push_back(Span {
                keyframe: *keyframe,
                entries: Vec::new(),
                ticks: 0,
                bytes,
            });
            let mut total = self.bytes();
            while self.spans.len() > MAX_KEYFRAMES
                || (total > self.max_bytes && self.spans.len() > 1)
            {
                total -= self.spans.pop_front().map_or(0, |span| span.bytes);
            }
        } else if let Some(span) = self.spans.back_mut() {
            span.ticks += u64::from(matches!(entry, Entry::Tick(_)));
            span.bytes += entry.bytes();
            span.entries.push(entry);
        }
    }

    pub(crate) fn wants_keyframe(&self) -> bool {
        self.spans.back().is_some_and(|span| span.ticks >= KEYFRAME_TICKS)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.spans.iter().map(|span| span.bytes).sum()
    }

    /// How many ticks back it reaches.
    pub(crate) fn ticks(&self) -> u64 {
        self.spans.iter().map(|span| span.ticks).sum()
    }

    /// The moment that many ticks ago.
    pub(crate) fn moment(&self, ticks_ago: u64) -> Option<Moment<'_>> {
        let (span, entries) = self.locate(ticks_ago)?;
        Some(Moment {
            keyframe: &self.spans[span].keyframe,
            entries: &self.spans[span].entries[..entries],
        })
    }

    /// Makes that moment the present, and gives what came after it.
    pub(crate) fn cut(&mut self, ticks_ago: u64) -> Vec<Entry> {
        let Some((index, entries)) = self.locate(ticks_ago) else { return Vec::new() };
        let later = self.spans.split_off(index + 1);
        let span = &mut self.spans[index];
        let mut future = span.entries.split_off(entries);
        span.ticks =
            span.entries.iter().filter(|entry| matches!(entry, Entry::Tick(_))).count() as u64;
        span.bytes -= future.iter().map(Entry::bytes).sum::<usize>();
        future.extend(later.into_iter().flat_map(|span| span.entries));
        future
    }

    /// A span, and how many of its entries lead up to the moment.
    fn locate(&self, mut ticks_ago: u64) -> Option<(usize, usize)> {
        for (index, span) in self.spans.iter().enumerate().rev() {
            if ticks_ago <= span.ticks {
                let ticks = span
                    .entries
                    .iter()
                    .enumerate()
                    .rev()
                    .filter(|(_, entry)| matches!(entry, Entry::Tick(_)));
                let first_undone = ticks.take(ticks_ago as usize).last();
                return Some((index, first_undone.map_or(span.entries.len(), |(entry, _)| entry)));
            }
            ticks_ago -= span.ticks;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use greenroom_state::Schema;

    use super::*;
    use crate::timeline::TickInput;

    const MAX_BYTES: usize = 1 << 20;

    fn played(keyframes: usize, keyframe_bytes: usize) -> History {
        let mut keyframe = Snapshot::default();
        keyframe.write("all", &Schema::new("all", 1), &"x".repeat(keyframe_bytes)).unwrap();
        let mut history = History::new(MAX_BYTES);
        for _ in 0..keyframes {
            history.push(Entry::State(Box::new(keyframe.clone())));
            while !history.wants_keyframe() {
                history.push(Entry::Tick(TickInput::default()));
            }
        }
        history
    }

    #[test]
    fn it_is_bounded_in_time_and_in_memory() {
        assert_eq!(played(MAX_KEYFRAMES + 30, 10).ticks(), MAX_KEYFRAMES as u64 * KEYFRAME_TICKS);
        assert_eq!(played(5, MAX_BYTES / 3 + 1).spans.len(), 2);
    }

    #[test]
    fn a_cut_parts_the_ticks_exactly() {
        for ticks_ago in [0, 1, 59, 60, 61, 180] {
            let mut history = played(3, 10);
            assert_eq!(history.cut(ticks_ago).len() as u64, ticks_ago);
            assert_eq!(history.ticks(), 180 - ticks_ago);
        }
        assert!(played(3, 10).moment(181).is_none());
    }
}
