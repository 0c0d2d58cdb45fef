use greenroom_abstractions::{Inbox, InputEvent};
use greenroom_state::Snapshot;
use serde::Serialize;

use super::Mask;
use crate::{AssetVersions, Entry, TickInput};

/// A span that passes this size asks for a keyframe whatever that costs. It is twice as large
/// before it is given up.
pub(super) const FULL_BYTES: usize = 1 << 20;

/// A tick takes no memory, but this much of the file.
const TICK_BYTES: usize = r#"{"tick":{}}"#.len() + 1;

/// An event, with the number of ticks before it.
type Event = (u32, InputEvent);

/// A keyframe, and what reached the game after it.
pub(super) struct Span {
    /// Empty if the span is not in use, and then nothing that follows is reported.
    pub(super) keyframe: Snapshot,
    versions: AssetVersions,
    /// Whether the keyframe took the game's place, as a load does, and play did not lead to it.
    is_replacement: bool,
    ticks: u32,
    /// The input of the ticks that had nothing else.
    input: Vec<Event>,
    /// The other ticks and what came between ticks, each with the number of ticks before it.
    entries: Vec<(u32, Entry)>,
    bytes: usize,
    /// The size at which it is full. A large state may have as much to go with it.
    max_bytes: usize,
}

impl Span {
    pub(super) fn new() -> Self {
        Self {
            keyframe: Snapshot::default(),
            versions: AssetVersions::new(),
            is_replacement: false,
            ticks: 0,
            input: Vec::with_capacity(FULL_BYTES / size_of::<Event>() + 1024),
            entries: Vec::new(),
            bytes: 0,
            max_bytes: FULL_BYTES,
        }
    }

    /// Uses a span that has been cleared.
    pub(super) fn begin(&mut self, keyframe: Snapshot, versions: AssetVersions, replaces: bool) {
        self.max_bytes = keyframe.as_bytes().len().max(FULL_BYTES);
        (self.keyframe, self.versions, self.is_replacement) = (keyframe, versions, replaces);
    }

    /// Empties it, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.keyframe.clear();
        self.input.clear();
        self.entries.clear();
        (self.ticks, self.bytes) = (0, 0);
    }

    pub(super) fn has_keyframe(&self) -> bool {
        self.keyframe.keys().len() > 0
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.bytes > self.max_bytes
    }

    #[inline]
    pub(super) fn is_overfull(&self) -> bool {
        self.bytes / 2 > self.max_bytes
    }

    #[inline]
    pub(super) fn push_tick(&mut self, inbox: &Inbox) {
        let Inbox { input, assets, saves, save_lists, messages, .. } = inbox;
        if assets.len() + saves.len() + save_lists.len() + messages.len() > 0 {
            self.push_change(Entry::Tick(TickInput::of(inbox, Vec::new())));
        } else {
            self.input.extend(input.iter().map(|&event| (self.ticks, event)));
            self.bytes += input.len() * size_of::<Event>();
        }
        self.ticks += 1;
        self.bytes += TICK_BYTES;
    }

    pub(super) fn push_change(&mut self, entry: Entry) {
        self.bytes += entry.bytes();
        self.entries.push((self.ticks, entry));
    }

    /// Appends its lines. A keyframe that play led to has one only if it `is_first`.
    pub(super) fn write(&self, out: &mut Vec<u8>, is_first: bool, mask: &Mask) {
        if !self.has_keyframe() {
            return;
        }
        let mut versions = None;
        if is_first || self.is_replacement {
            write_entry(out, Entry::State(Box::new(self.keyframe.clone())), mask);
            versions = Some(&self.versions);
        }
        let (mut input, mut entries) = (&self.input[..], self.entries.iter().peekable());
        for tick in 0..=self.ticks {
            let mut whole = None;
            while let Some((_, entry)) = entries.next_if(|(at, _)| *at == tick) {
                match entry.clone() {
                    Entry::Tick(input) => whole = Some(input),
                    change => write_entry(out, change, mask),
                }
            }
            if tick == self.ticks {
                break;
            }
            let mut whole = whole.unwrap_or_default();
            while let [(at, event), rest @ ..] = input
                && *at == tick
            {
                whole.input.push(*event);
                input = rest;
            }
            for (&name, &checksum) in versions.take().into_iter().flatten() {
                whole.versions.entry(name).or_insert(checksum);
            }
            write_entry(out, Entry::Tick(whole), mask);
        }
    }
}

fn write_entry(out: &mut Vec<u8>, mut entry: Entry, mask: &Mask) {
    let hide = |bytes: &mut [u8]| mask.bytes(bytes);
    match &mut entry {
        Entry::State(state) | Entry::Models(state) => {
            state.mask(&hide);
            return write_line(out, &entry);
        }
        Entry::Tick(tick) => {
            mask.typing(&mut tick.input);
            tick.messages.iter_mut().for_each(|message| message.mask(&hide));
        }
        _ => {}
    }
    // The whole line is masked, so that no field with a cause or a name can be forgotten.
    let start = out.len();
    write_line(out, &entry);
    hide(&mut out[start..]);
}

pub(super) fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    // Memory takes every write, and all keys are text.
    _ = serde_json::to_writer(&mut *out, value);
    out.push(b'\n');
}
