//! Where a worker is, in files that it maps into its memory. To write them costs no system call, and
//! they outlast a process that dies with no last word, as it does of a stack overflow.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use memmap2::MmapMut;

use crate::{Input, Trail};

const TRAIL: &str = "trail";
const CALLS: &str = "calls";
/// Room for some hundred thousand changes of input. A trail with more is cut short.
const TRAIL_BYTES: usize = 16 << 20;
/// The outermost calls that are kept, and the bytes of each: a length, then the text.
const CALL_SLOTS: usize = 16;
const CALL_BYTES: usize = 256;
const WORD: usize = size_of::<u32>();

#[expect(unsafe_code, reason = "a file's mapping is unsafe, as others could change it")]
fn map(path: &Path, bytes: usize) -> io::Result<MmapMut> {
    let file = File::options().read(true).write(true).create_new(true).open(path)?;
    file.set_len(bytes as u64)?;
    // SAFETY: The file is new, in a folder of this worker's own, and is read only once it has ended.
    unsafe { MmapMut::map_mut(&file) }
}

fn put(bytes: &mut [u8], at: usize, word: usize) {
    bytes[at..at + WORD].copy_from_slice(&(word as u32).to_le_bytes());
}

fn get(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The trail that is being run. The file has where its holds end and where the game was restored,
/// and then for each hold its ticks, the length of its JSON, and that.
pub(super) struct TrailJournal {
    file: MmapMut,
    end: usize,
    /// The last hold's place and input.
    last: Option<(usize, Input)>,
    is_full: bool,
}

impl TrailJournal {
    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        let file = map(&folder.join(TRAIL), TRAIL_BYTES)?;
        Ok(Self { file, end: 2 * WORD, last: None, is_full: false })
    }

    pub(super) fn begin(&mut self, trail: &Trail) {
        (self.end, self.last, self.is_full) = (2 * WORD, None, false);
        put(&mut self.file, 0, self.end);
        put(&mut self.file, WORD, trail.len());
        trail.holds().for_each(|(input, ticks)| self.push(input, *ticks as usize));
    }

    pub(super) fn push(&mut self, input: &Input, ticks: usize) {
        if let Some((at, _)) = self.last.as_ref().filter(|(_, last)| last == input) {
            let ticks = get(&self.file, *at).unwrap_or_default() + ticks;
            return put(&mut self.file, *at, ticks);
        }
        let (json, at) = (input.json().as_bytes(), self.end);
        let end = at + 2 * WORD + json.len();
        self.is_full |= end > TRAIL_BYTES;
        if self.is_full {
            self.last = None;
            return;
        }
        put(&mut self.file, at, ticks);
        put(&mut self.file, at + WORD, json.len());
        self.file[at + 2 * WORD..end].copy_from_slice(json);
        put(&mut self.file, 0, end);
        (self.end, self.last) = (end, Some((at, input.clone())));
    }

    /// The trail that a worker ended on, and after how many ticks of it the game had been restored.
    pub(super) fn read(folder: &Path) -> Option<(Trail, usize)> {
        let bytes = fs::read(folder.join(TRAIL)).ok()?;
        let (mut holds, mut at) = (Vec::new(), 2 * WORD);
        while at < get(&bytes, 0)? {
            let json = bytes.get(at + 2 * WORD..)?.get(..get(&bytes, at + WORD)?)?;
            holds.push((serde_json::from_slice(json).ok()?, get(&bytes, at)? as u32));
            at += 2 * WORD + json.len();
        }
        Some((Trail::default().followed_by(&holds), get(&bytes, WORD)?))
    }
}

/// The calls that are under way. The file has how many there are, the game's clock, and then a slot
/// for each.
pub(super) struct CallJournal(MmapMut);

impl CallJournal {
    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        map(&folder.join(CALLS), 2 * WORD + CALL_SLOTS * CALL_BYTES).map(Self)
    }

    /// Notes that a call has begun inside so many others.
    pub(super) fn enter(&mut self, outer: usize, words: &[&str]) {
        if let Some(slot) = self.0[2 * WORD..].chunks_mut(CALL_BYTES).nth(outer) {
            let mut end = WORD;
            for word in words {
                let Some(room) = slot.get_mut(end..end + word.len()) else { break };
                room.copy_from_slice(word.as_bytes());
                end += word.len();
            }
            put(slot, 0, end);
        }
        self.set_depth(outer + 1);
    }

    pub(super) fn set_depth(&mut self, depth: usize) {
        put(&mut self.0, 0, depth);
    }

    pub(super) fn set_tick(&mut self, tick: u64) {
        put(&mut self.0, WORD, tick as usize);
    }

    /// The calls that a worker ended in, from the outermost, and the tick.
    pub(super) fn read(folder: &Path) -> Option<(Vec<String>, u64)> {
        let bytes = fs::read(folder.join(CALLS)).ok()?;
        let text =
            |slot: &[u8]| Some(String::from_utf8_lossy(slot.get(WORD..get(slot, 0)?)?).into());
        let calls = bytes.get(2 * WORD..)?.chunks(CALL_BYTES).take(get(&bytes, 0)?).map(text);
        calls.collect::<Option<_>>().zip(get(&bytes, WORD).map(|tick| tick as u64))
    }
}
