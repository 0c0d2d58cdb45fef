//! Turns packets into frames, in the same way when a sound is loaded and when it is streamed.

use symphonia::core::{
    codecs::audio::{AudioCodecParameters, AudioDecoder},
    packet::PacketRef,
};

use super::EXPORT_AGAIN;
use crate::problem::Problem;

pub(super) struct Codec {
    decoder: Box<dyn AudioDecoder>,
    /// Whether the last MP3 frame was in mono.
    #[cfg(feature = "mp3")]
    is_mono: Option<bool>,
    samples: Vec<i16>,
}

impl Codec {
    pub(super) fn new(parameters: &AudioCodecParameters) -> Result<Self, Problem> {
        let codecs = symphonia::default::get_codecs();
        Ok(Self {
            decoder: codecs.make_audio_decoder(parameters, &Default::default())?,
            #[cfg(feature = "mp3")]
            is_mono: None,
            samples: Vec::new(),
        })
    }

    /// Forgets the packets so far.
    pub(super) fn reset(&mut self) {
        self.decoder.reset();
    }

    /// Adds the packet's frames.
    pub(super) fn decode(
        &mut self,
        packet: &PacketRef,
        frames: &mut Vec<[i16; 2]>,
    ) -> Result<(), Problem> {
        // MP3 files that were joined may differ, and a decoder keeps to the channels that it saw first.
        #[cfg(feature = "mp3")]
        if super::mp3::is_codec(self.decoder.codec_params()) {
            let is_mono = super::mp3::is_mono(packet.data);
            if self.is_mono == Some(!is_mono) {
                *self = Self::new(self.decoder.codec_params())?;
            }
            self.is_mono = Some(is_mono);
        }
        let block = self.decoder.decode_ref(packet)?;
        block.copy_to_vec_interleaved(&mut self.samples);
        match block.num_planes() {
            1 => frames.extend(self.samples.iter().map(|&sample| [sample; 2])),
            2 => frames.extend_from_slice(self.samples.as_chunks().0),
            count => {
                let what = format!("a sound of {count} channels");
                return Err(Problem::unsupported(what, EXPORT_AGAIN));
            }
        }
        Ok(())
    }
}
