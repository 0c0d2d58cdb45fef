use std::{ops::Range, sync::Arc};

use greenroom_abstractions::{AssetLookup, Cue};
use greenroom_media::{Sound, SoundDecoder};
use kira::Frame;

/// How many frames are taken from a decoder at a time.
const BLOCK: usize = 256;

/// Gives the frames of a cue in the order in which they are heard: the intro, and then the sound,
/// once or round and round.
pub(crate) struct Reader {
    intro: Option<Box<dyn SoundDecoder>>,
    sound: Box<dyn SoundDecoder>,
    /// Where the sound begins. This and the other places count the intro's frames too.
    sound_start: usize,
    loop_start: Option<usize>,
    end: usize,
    /// Where the next block begins.
    position: usize,
    block: [Frame; BLOCK],
    unread: Range<usize>,
}

impl Reader {
    /// One that has come so many seconds already.
    pub(crate) fn new(
        cue: &Cue,
        sound: &Sound,
        assets: &dyn AssetLookup,
        is_looping: bool,
        seconds: f64,
    ) -> Self {
        let frame = |seconds: f64| (seconds * f64::from(sound.sample_rate)).round() as u64;
        let within = |seconds, last: usize| frame(seconds).min(last as u64) as usize;
        // The game has checked the intro and the loop points, but a file may have been edited since.
        let intro = cue.intro.and_then(|intro| intro.get(assets).ok()).map(Arc::as_ref);
        let intro = intro.filter(|intro| intro.sample_rate == sound.sample_rate);
        let gone = cue.intro_seconds.filter(|_| intro.is_none()).unwrap_or(0.0);
        let seconds = (seconds - gone).max(0.0);
        let (sound_start, length) = (intro.map_or(0, Sound::frame_count), sound.frame_count());
        let points = cue.loop_start.map_or(0, |start| within(start, length))
            ..cue.loop_end.map_or(length, |end| within(end, length));
        let turn = if is_looping && !points.is_empty() { points } else { 0..length };

        let (start, end) = (sound_start + turn.start, sound_start + turn.end);
        let loop_start = (is_looping && start < end).then_some(start);
        let position = match frame(seconds).checked_sub(end as u64) {
            Some(past) if loop_start.is_some() => start + (past % turn.len() as u64) as usize,
            _ => within(seconds, end),
        };
        let (intro, sound) = (intro.map(Sound::decoder), sound.decoder());
        let (block, unread) = ([Frame::ZERO; BLOCK], 0..0);
        Self { intro, sound, sound_start, loop_start, end, position, block, unread }
    }

    fn read_block(&mut self) {
        if self.position == self.end {
            self.position = self.loop_start.unwrap_or(self.end);
        }
        let frames = match &mut self.intro {
            Some(intro) if self.position < self.sound_start => intro.frames_from(self.position),
            _ => self.sound.frames_from(self.position - self.sound_start),
        };
        let count = frames.len().min(BLOCK).min(self.end - self.position);
        for (frame, &[left, right]) in self.block.iter_mut().zip(&frames[..count]) {
            *frame = Frame::new(f32::from(left) / 32768.0, f32::from(right) / 32768.0);
        }
        (self.position, self.unread) = (self.position + count, 0..count);
    }
}

impl Iterator for Reader {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.unread.is_empty() {
            self.read_block();
        }
        self.unread.next().map(|index| self.block[index])
    }
}
