mod outline;
mod spans;

use std::collections::VecDeque;

use greenroom_abstractions::{AssetData, Name};
use greenroom_state::Snapshot;
pub(crate) use spans::Played;

use crate::{AssetVersions, Entry};

/// The ticks from one keyframe to the next, which is the most that a rewind has to run again.
const KEYFRAME_TICKS: u64 = 60;

/// The most keyframes that are kept, which at 60 ticks a second is two minutes.
const MAX_KEYFRAMES: usize = 120;

/// The recent past: keyframes, each with what reached the game after it.
pub(crate) struct History {
    spans: VecDeque<Span>,
    /// The oldest keyframes are let go to stay under this. The newest always stays.
    max_bytes: usize,
    /// How many ticks went with them.
    forgotten: u64,
}

#[derive(Default)]
struct Span {
    keyframe: Snapshot,
    /// The assets that the game held at the keyframe.
    versions: AssetVersions,
    entries: Vec<Entry>,
    /// The versions of assets that edits replaced.
    superseded: Vec<(Name, AssetData)>,
    /// Whether play led to the keyframe from the span before, and no load or reload did.
    follows_on: bool,
    /// Whether a load led to the keyframe.
    is_loaded: bool,
    /// Whether it was played by code that has been replaced.
    is_stale: bool,
    /// Whether new code took over at its end.
    ends_in_reload: bool,
    ticks: u64,
    bytes: usize,
}

/// A moment in the past, as a keyframe and the way from there.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) keyframe: &'a Snapshot,
    pub(crate) keyframe_ticks_ago: u64,
    pub(crate) versions: &'a AssetVersions,
    /// What led from the keyframe to the moment.
    pub(crate) before: &'a [Entry],
    /// What led on from the moment to the outcome.
    pub(crate) after: &'a [Entry],
    pub(crate) outcome: Outcome<'a>,
}

/// Where the running code arrives at the end of a span.
#[derive(Clone, Copy)]
pub(crate) enum Outcome<'a> {
    Keyframe(&'a Snapshot),
    Present,
    Unknown,
}

impl History {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { spans: VecDeque::new(), max_bytes, forgotten: 0 }
    }

    /// Notes what reached the game, which now holds these `versions`.
    pub(crate) fn push(&mut self, entry: Entry, versions: impl FnOnce() -> AssetVersions) {
        if let Entry::State(state) = entry {
            self.begin_span(*state, versions(), false);
        } else if let Some(span) = self.spans.back_mut() {
            span.ticks += u64::from(entry.is_tick());
            span.bytes += entry.bytes();
            span.entries.push(entry);
        }
    }

    /// Notes the state that play has led to.
    pub(crate) fn push_keyframe(&mut self, keyframe: Snapshot, versions: AssetVersions) {
        self.begin_span(keyframe, versions, true);
    }

    pub(crate) fn note_new_code(&mut self) {
        self.spans.iter_mut().for_each(|span| span.is_stale = true);
        self.spans.back_mut().into_iter().for_each(|span| span.ends_in_reload = true);
    }

    /// Keeps a version of an asset, unless it would push out much of the past that it is for.
    pub(crate) fn keep_superseded(&mut self, name: Name, data: &AssetData) {
        let is_wanted = data.bytes() <= self.max_bytes / 8
            && !self.superseded(name, data.checksum()).any(|kept| kept.is_same(data));
        if let Some(span) = self.spans.back_mut().filter(|_| is_wanted) {
            span.bytes += data.bytes();
            span.superseded.push((name, data.clone()));
        }
    }

    /// The kept versions of an asset that have this checksum. A file that is saved unchanged makes
    /// more than one.
    pub(crate) fn superseded(&self, name: Name, checksum: u32) -> impl Iterator<Item = &AssetData> {
        let kept = self.spans.iter().flat_map(|span| &span.superseded);
        kept.filter(move |(other, data)| (*other, data.checksum()) == (name, checksum))
            .map(|it| &it.1)
    }

    pub(crate) fn wants_keyframe(&self) -> bool {
        self.spans.back().is_none_or(|span| span.ticks >= KEYFRAME_TICKS)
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
        let (index, entries) = self.locate(ticks_ago)?;
        let span = &self.spans[index];
        let (before, after) = span.entries.split_at(entries);
        Some(Moment {
            keyframe: &span.keyframe,
            keyframe_ticks_ago: self.spans.range(index..).map(|span| span.ticks).sum(),
            versions: &span.versions,
            before,
            after,
            outcome: match self.spans.get(index + 1) {
                _ if span.is_stale => Outcome::Unknown,
                Some(next) if next.follows_on => Outcome::Keyframe(&next.keyframe),
                Some(_) => Outcome::Unknown,
                None => Outcome::Present,
            },
        })
    }

    /// Makes that moment the present, and gives what came after it.
    pub(crate) fn cut(&mut self, ticks_ago: u64) -> Vec<Entry> {
        let Some((index, entries)) = self.locate(ticks_ago) else { return Vec::new() };
        let later = self.spans.split_off(index + 1);
        let span = &mut self.spans[index];
        let mut future = span.entries.split_off(entries);
        span.ticks = span.entries.iter().filter(|entry| entry.is_tick()).count() as u64;
        span.bytes -= future.iter().map(Entry::bytes).sum::<usize>();
        for later in later {
            future.extend(later.is_loaded.then(|| Entry::State(later.keyframe.into())));
            future.extend(later.entries);
            // The past that stays was played with these too.
            span.bytes += later.superseded.iter().map(|(_, data)| data.bytes()).sum::<usize>();
            span.superseded.extend(later.superseded);
        }
        future
    }

    fn begin_span(&mut self, keyframe: Snapshot, versions: AssetVersions, follows_on: bool) {
        let bytes = keyframe.as_bytes().len() + versions.len() * size_of::<(Name, u32)>();
        let span = Span { keyframe, versions, follows_on, bytes, ..Span::default() };
        self.push_or_merge(span);
        let mut total = self.bytes();
        while self.spans.len() > MAX_KEYFRAMES || (total > self.max_bytes && self.spans.len() > 1) {
            let Span { bytes, ticks, .. } = self.spans.pop_front().unwrap_or_default();
            (total, self.forgotten) = (total - bytes, self.forgotten + ticks);
        }
    }

    /// A loop and a dragged slider begin spans without end at one moment. Those must not push out
    /// the past.
    fn push_or_merge(&mut self, mut span: Span) {
        if let Some(last) = self.spans.back_mut()
            && last.entries.is_empty()
            && !last.is_stale
            && last.keyframe == span.keyframe
        {
            last.versions = span.versions;
            return;
        }
        // The first span of a moment is what the ticks before it are checked against.
        let at_this_moment = self.spans.iter().rev().take_while(|it| it.ticks == 0).count();
        let can_go = |it: &mut Span| at_this_moment > 1 && (it.follows_on || it.entries.is_empty());
        if let Some(hidden) = self.spans.pop_back_if(can_go)
            && let Some(before) = self.spans.back_mut()
        {
            span.bytes += hidden.superseded.iter().map(|(_, data)| data.bytes()).sum::<usize>();
            span.superseded = hidden.superseded;
            span.follows_on &= hidden.follows_on;
            span.is_loaded = hidden.is_loaded;
            // Its commands have to come again after a rewind to an earlier tick.
            before.bytes += hidden.entries.iter().map(Entry::bytes).sum::<usize>();
            before.entries.extend(hidden.entries);
        }
        self.spans.push_back(span);
    }

    /// A span, and how many of its entries lead up to the moment.
    fn locate(&self, mut ticks_ago: u64) -> Option<(usize, usize)> {
        for (index, span) in self.spans.iter().enumerate().rev() {
            if ticks_ago <= span.ticks {
                let ticks = span.entries.iter().enumerate().rev().filter(|(_, it)| it.is_tick());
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
    use crate::TickInput;

    const MAX_BYTES: usize = 1 << 22;

    fn played(keyframes: usize, keyframe_bytes: usize) -> History {
        let mut keyframe = Snapshot::default();
        keyframe.write("all", &Schema::new("all", 1), &"x".repeat(keyframe_bytes)).unwrap();
        let mut history = History::new(MAX_BYTES);
        for _ in 0..keyframes {
            history.push_keyframe(keyframe.clone(), AssetVersions::new());
            while !history.wants_keyframe() {
                history.push(Entry::Tick(TickInput::default()), AssetVersions::new);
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
    fn keyframes_of_one_moment_do_not_push_out_the_past() {
        let mut history = played(3, 10);
        for edit in 0..2 * MAX_KEYFRAMES {
            let mut state = Snapshot::default();
            state.write("all", &Schema::new("all", 1), &edit).unwrap();
            history.push(Entry::State(state.into()), AssetVersions::new);
        }
        assert_eq!((history.ticks(), history.spans.len()), (180, 5));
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
