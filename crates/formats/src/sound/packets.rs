//! A long sound keeps its packets, and an index of them that is made as each is checked. So a seek is
//! exact in every format, whatever the file's own timestamps say.

use std::{fmt, ops::Range, sync::Arc};

use greenroom_media::{EncodedSound, Sound, SoundDecoder};
use symphonia::core::{
    codecs::audio::AudioCodecParameters,
    packet::PacketRef,
    units::{Duration, Timestamp},
};

use super::{FRAMES, codec::Codec, stream::Stream};
use crate::problem::{Budget, Problem};

/// A sound of up to so many frames is kept decoded: 2 MiB, or 12 seconds at 44.1 kHz.
const SHORT: usize = 1 << 19;

const BYTES: Budget = Budget::new(u32::MAX as u64, "bytes in a sound");

pub(super) struct Packets {
    pub(super) parameters: AudioCodecParameters,
    bytes: Vec<u8>,
    index: Vec<Entry>,
}

/// Where a packet ends, and the next one begins.
#[derive(Clone, Copy, Default)]
struct Entry {
    byte: u32,
    frame: u32,
    /// How many frames the decoder drops from its start.
    trim: u32,
}

impl Packets {
    /// The packet that holds a frame.
    pub(super) fn find(&self, frame: usize) -> Option<usize> {
        let packet = self.index.partition_point(|end| end.frame as usize <= frame);
        (packet < self.index.len()).then_some(packet)
    }

    /// The frames that a packet decodes to.
    pub(super) fn frames(&self, packet: usize) -> Range<usize> {
        self.before(packet).frame as usize..self.index[packet].frame as usize
    }

    pub(super) fn get(&self, packet: usize) -> PacketRef<'_> {
        let (start, end) = (self.before(packet), self.index[packet]);
        let data = &self.bytes[start.byte as usize..end.byte as usize];
        let duration = Duration::from(end.frame - start.frame);
        let mut packet = PacketRef::new(0, Timestamp::ZERO, duration, data);
        packet.trim_start = end.trim.into();
        packet
    }

    fn before(&self, packet: usize) -> Entry {
        self.index[..packet].last().copied().unwrap_or_default()
    }
}

impl EncodedSound for Packets {
    fn frame_count(&self) -> usize {
        self.before(self.index.len()).frame as usize
    }

    fn bytes(&self) -> usize {
        self.bytes.len() + size_of_val(self.index.as_slice())
    }

    fn decoder(self: Arc<Self>) -> Box<dyn SoundDecoder> {
        Box::new(Stream::new(self))
    }
}

impl fmt::Debug for Packets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} packets of {} frames in all", self.index.len(), self.frame_count())
    }
}

/// Decodes each packet once, so that a flaw is found now and not in play.
pub(super) struct SoundBuilder {
    packets: Packets,
    codec: Codec,
    /// All the frames while the sound is short, and then only the last packet's.
    frames: Vec<[i16; 2]>,
}

impl SoundBuilder {
    pub(super) fn new(parameters: AudioCodecParameters, file: &[u8]) -> Result<Self, Problem> {
        BYTES.check(file.len() as u64)?;
        let (codec, bytes) = (Codec::new(&parameters)?, Vec::with_capacity(file.len()));
        let packets = Packets { parameters, bytes, index: Vec::new() };
        Ok(Self { packets, codec, frames: Vec::new() })
    }

    pub(super) fn frame_count(&self) -> usize {
        self.packets.frame_count()
    }

    /// Adds a packet, unless it cannot be decoded.
    pub(super) fn push(&mut self, packet: &PacketRef) -> Result<(), Problem> {
        let before = self.frames.len();
        self.codec.decode(packet, &mut self.frames)?;
        self.keep(packet, self.frames.len() - before)
    }

    /// Adds a packet that cannot be decoded, as silence of its duration.
    #[cfg(feature = "mp3")]
    pub(super) fn push_damaged(&mut self, packet: &PacketRef) -> Result<(), Problem> {
        let count = packet.dur.get() as usize;
        self.frames.resize(self.frames.len() + count, [0; 2]);
        self.keep(packet, count)
    }

    pub(super) fn finish(self, sample_rate: u32) -> Sound {
        let Self { mut packets, mut frames, .. } = self;
        if packets.frame_count() <= SHORT {
            frames.shrink_to_fit();
            return Sound::new(sample_rate, frames);
        }
        packets.bytes.shrink_to_fit();
        packets.index.shrink_to_fit();
        let sound = Sound::streamed(sample_rate, packets);
        // A stereo WAV of 16 bits or more is no smaller than its frames.
        if sound.bytes() < sound.frame_count() * size_of::<[i16; 2]>() {
            sound
        } else {
            Sound::new(sample_rate, sound.frames().into_owned())
        }
    }

    fn keep(&mut self, packet: &PacketRef, count: usize) -> Result<(), Problem> {
        let frame = self.frame_count() + count;
        FRAMES.check(frame as u64)?;
        let Packets { bytes, index, .. } = &mut self.packets;
        bytes.extend_from_slice(packet.data);
        let trim = u32::try_from(packet.trim_start.get()).unwrap_or(u32::MAX);
        index.push(Entry { byte: bytes.len() as u32, frame: frame as u32, trim });
        if frame > SHORT {
            self.frames.clear();
        }
        Ok(())
    }
}
