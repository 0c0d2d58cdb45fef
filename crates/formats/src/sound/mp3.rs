//! The frames of an MP3 go straight to the decoder. Its own reader finds frames in cover art, and
//! cuts off a file of varying bit rate at a length that it has guessed.

use std::ops::Range;

use greenroom_abstractions::LoadContext;
use greenroom_media::Sound;
use symphonia::core::{
    codecs::audio::{AudioCodecParameters, well_known::CODEC_ID_MP3},
    packet::PacketRef,
    units::{Duration, Timestamp},
};

use super::{
    EXPORT_AGAIN, FRAMES,
    codec::Codec,
    cut_short,
    packets::{Packets, SoundBuilder},
    tags,
};
use crate::{
    problem::Problem,
    sound_kind::{
        mpeg::{Header, find_frames},
        without_id3,
    },
};

/// Every decoder's output lags by so many samples, on top of the encoder's delay.
const DECODER_DELAY: usize = 529;
/// The most bytes of earlier frames that a frame can use.
const RESERVOIR: usize = 511;

pub(super) fn decode(file: &[u8], context: &mut dyn LoadContext) -> Result<Sound, Problem> {
    let file = tags::without_trailing(file);
    let first = Frames(file).next().ok_or_else(cut_short)?;
    let (sample_rate, summary) = (first.sample_rate, first.summary().unwrap_or_default());
    let audible = || Frames(file).filter(|frame| frame.summary().is_none());
    if audible().any(|frame| frame.sample_rate != sample_rate) {
        return Err(Problem::unsupported("an MP3 whose sample rate changes", EXPORT_AGAIN));
    }
    let (count, step) = (audible().count(), first.samples());
    FRAMES.check(count as u64 * step as u64)?;

    let mut end = count * step;
    // Joined files have more frames than the first of them states, and an unknown padding.
    if let Some(stated) = summary.frames.filter(|&stated| stated >= count) {
        end = end.min(stated.saturating_mul(step).saturating_sub(summary.trim_end));
        // Some encoders count the summary's own frame.
        if stated > count + 1 {
            context.warn(format!(
                "the sound may be cut short: it has {count} of the {stated} MP3 frames that it states"
            ));
        }
    }
    if end <= summary.trim_start {
        return Err(cut_short());
    }

    let parameters = AudioCodecParameters::new().for_codec(CODEC_ID_MP3).clone();
    let (mut sound, mut first_flaw) = (SoundBuilder::new(parameters, file)?, None);
    for (frame, start) in audible().zip((0..).step_by(step)) {
        let [from, to] = [summary.trim_start, end].map(|at| at.saturating_sub(start).min(step));
        let [before, kept, after] = [from, to - from, step - to].map(|it| Duration::new(it as u64));
        let mut packet = PacketRef::new(0, Timestamp::ZERO, kept, frame.bytes);
        (packet.trim_start, packet.trim_end) = (before, after);
        if sound.push(&packet).is_err() {
            first_flaw.get_or_insert(sound.frame_count());
            sound.push_damaged(&packet)?;
        }
    }
    if let Some(at) = first_flaw {
        let seconds = at as f32 / sample_rate as f32;
        context.warn(format!("the sound is damaged at {seconds:.2} s, and is silent there"));
    }
    Ok(sound.finish(sample_rate))
}

pub(super) fn is_codec(parameters: &AudioCodecParameters) -> bool {
    parameters.codec == CODEC_ID_MP3
}

pub(super) fn is_mono(frame: &[u8]) -> bool {
    frame[3] >> 6 == 3
}

/// A frame's data may begin in the frames before it. This hands those to a decoder that has been
/// reset, each rewritten to have no sound and to use up nothing: as they are, they would refer to
/// yet earlier ones, and the decoder would log that.
pub(super) fn fill_reservoir(codec: &mut Codec, packets: &Packets, packet: usize) {
    let frame = |index| Frames(packets.get(index).data).next();
    let mut missing = RESERVOIR;
    let is_needed = |frame: &Frame| {
        let had_enough = missing == 0;
        missing = missing.saturating_sub(frame.main_data_length());
        !had_enough
    };
    let count = (0..packet).rev().take(RESERVOIR).filter_map(frame).take_while(is_needed).count();

    let (mut bytes, mut silence, mut filled) = (Vec::new(), Vec::new(), 0);
    for frame in (packet - count..packet).filter_map(frame) {
        frame.bytes.clone_into(&mut bytes);
        let Some(side_info) = bytes.get_mut(frame.side_info()) else { continue };
        // It starts with how far back the frame's data begins, in 9 bits or in 8.
        let bits = if frame.is_mpeg1() { 9 } else { 8 };
        let back = filled.min((1 << bits) - 1) << (16 - bits);
        side_info.fill(0);
        side_info[..2].copy_from_slice(&(back as u16).to_be_bytes());
        silence.clear();
        let packet = PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, &bytes);
        filled =
            codec.decode(&packet, &mut silence).map_or(0, |()| filled + frame.main_data_length());
    }
}

/// The whole frames in these bytes, without whatever lies between them.
struct Frames<'a>(&'a [u8]);

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        let rest = without_id3(self.0);
        let rest = if Header::at(rest).is_some() { rest } else { find_frames(rest)? };
        let Header { sample_rate, length } = Header::at(rest)?;
        let (bytes, rest) = rest.split_at_checked(length)?;
        self.0 = rest;
        Some(Frame { bytes, sample_rate })
    }
}

struct Frame<'a> {
    bytes: &'a [u8],
    sample_rate: u32,
}

/// What an encoder says of the file, in a first frame that has no sound.
#[derive(Default)]
struct Summary {
    frames: Option<usize>,
    /// How many samples at each end were not in the original.
    trim_start: usize,
    trim_end: usize,
}

impl Frame<'_> {
    fn is_mpeg1(&self) -> bool {
        self.sample_rate >= 32_000
    }

    /// Where its side information is, which follows the header and any checksum.
    fn side_info(&self) -> Range<usize> {
        let start = if self.bytes[1] & 1 == 0 { 6 } else { 4 };
        let length = match (self.is_mpeg1(), is_mono(self.bytes)) {
            (true, false) => 32,
            (false, true) => 9,
            _ => 17,
        };
        start..start + length
    }

    fn main_data_length(&self) -> usize {
        self.bytes.len().saturating_sub(self.side_info().end)
    }

    fn samples(&self) -> usize {
        if self.is_mpeg1() { 1152 } else { 576 }
    }

    /// Reads Xing's header with LAME's extension. Fraunhofer's has nothing that is needed.
    fn summary(&self) -> Option<Summary> {
        if self.bytes.get(36..42) == Some(b"VBRI\0\x01") {
            return Some(Summary::default());
        }
        let tag = self.bytes.get(4 + self.side_info().len()..)?;
        if !matches!(tag.first_chunk()?, b"Xing" | b"Info") {
            return None;
        }
        let word = |at: usize| Some(u32::from_be_bytes(*tag.get(at..)?.first_chunk()?) as usize);
        let flags = word(4)?;
        // Each flag announces a field: the frames, the bytes, a table for seeking, and the quality.
        let fields =
            [4, 4, 100, 4].into_iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
        let extension = 8 + fields.map(|(_, length)| length).sum::<usize>();
        let is_lame =
            matches!(tag.get(extension..extension + 4), Some(b"LAME" | b"Lavf" | b"Lavc"));
        let gaps = word(extension + 20).filter(|_| is_lame);
        Some(Summary {
            frames: word(8).filter(|&frames| flags & 1 == 1 && frames > 0),
            trim_start: gaps.map_or(0, |gaps| (gaps >> 12 & 0xFFF) + DECODER_DELAY),
            trim_end: gaps.map_or(0, |gaps| (gaps & 0xFFF).saturating_sub(DECODER_DELAY)),
        })
    }
}
