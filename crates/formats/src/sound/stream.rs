use std::sync::Arc;

use greenroom_media::SoundDecoder;

use super::{codec::Codec, packets::Packets};

/// A packet's frames depend on so many before it: one for Vorbis's overlap, and for MP3 another for
/// its filter bank.
const PRE_ROLL: usize = 2;

/// Decodes a long sound a packet at a time.
pub(super) struct Stream {
    packets: Arc<Packets>,
    /// The loader has made one from the same parameters, so this is always there.
    codec: Option<Codec>,
    /// The packet that the codec expects.
    next: usize,
    /// The frames of the one before.
    block: Vec<[i16; 2]>,
}

impl Stream {
    pub(super) fn new(packets: Arc<Packets>) -> Self {
        Self { codec: Codec::new(&packets.parameters).ok(), packets, next: 0, block: Vec::new() }
    }
}

impl SoundDecoder for Stream {
    fn frames_from(&mut self, first: usize) -> &[[i16; 2]] {
        let Self { packets, codec: Some(codec), next, block } = self else { return &[] };
        let Some(wanted) = packets.find(first) else { return &[] };
        if wanted + 1 < *next || wanted > *next + PRE_ROLL {
            *next = wanted.saturating_sub(PRE_ROLL);
            codec.reset();
            #[cfg(feature = "mp3")]
            if super::mp3::is_codec(&packets.parameters) {
                super::mp3::fill_reservoir(codec, packets, *next);
            }
        }
        while *next <= wanted {
            block.clear();
            // The loader has warned of a damaged packet, which is silent.
            _ = codec.decode(&packets.get(*next), block);
            block.resize(packets.frames(*next).len(), [0; 2]);
            *next += 1;
        }
        &block[first - packets.frames(wanted).start..]
    }
}
