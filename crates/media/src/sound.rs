use std::{borrow::Cow, fmt::Debug, sync::Arc};

/// A sound in stereo, which is either decoded or is decoded as it plays.
#[derive(Clone, Debug)]
pub struct Sound {
    /// Frames in a second.
    pub sample_rate: u32,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Decoded(Arc<Vec<[i16; 2]>>),
    Encoded(Arc<dyn EncodedSound>),
}

/// A sound that is still compressed. A loader makes one, and has checked all of it.
pub trait EncodedSound: Debug + Send + Sync {
    /// How many frames it decodes to.
    fn frame_count(&self) -> usize;

    /// How much memory it takes.
    fn bytes(&self) -> usize;

    /// A decoder for one voice.
    fn decoder(self: Arc<Self>) -> Box<dyn SoundDecoder>;
}

/// Reads a sound from any place. It is called while the device waits, so it must not block.
pub trait SoundDecoder: Send {
    /// One or more frames, from the one with this index on. Past the end there are none.
    fn frames_from(&mut self, first: usize) -> &[[i16; 2]];
}

impl Sound {
    /// A sound of each moment's left and right sample.
    pub fn new(sample_rate: u32, frames: Vec<[i16; 2]>) -> Self {
        Self { sample_rate, content: Content::Decoded(Arc::new(frames)) }
    }

    /// A sound that is decoded as it plays.
    pub fn streamed(sample_rate: u32, encoded: impl EncodedSound + 'static) -> Self {
        Self { sample_rate, content: Content::Encoded(Arc::new(encoded)) }
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.frame_count() as f32 / self.sample_rate.max(1) as f32
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> usize {
        match &self.content {
            Content::Decoded(frames) => frames.len(),
            Content::Encoded(encoded) => encoded.frame_count(),
        }
    }

    /// How much memory it takes.
    pub fn bytes(&self) -> usize {
        match &self.content {
            Content::Decoded(frames) => size_of_val(frames.as_slice()),
            Content::Encoded(encoded) => encoded.bytes(),
        }
    }

    /// Each moment's left and right sample. For a streamed sound, each call decodes all of it.
    pub fn frames(&self) -> Cow<'_, [[i16; 2]]> {
        if let Content::Decoded(frames) = &self.content {
            return Cow::Borrowed(frames);
        }
        let (mut decoder, mut frames) = (self.decoder(), Vec::with_capacity(self.frame_count()));
        while let block @ [_, ..] = decoder.frames_from(frames.len()) {
            frames.extend_from_slice(block);
        }
        Cow::Owned(frames)
    }

    /// Reads it a part at a time.
    pub fn decoder(&self) -> Box<dyn SoundDecoder> {
        match &self.content {
            Content::Decoded(frames) => Box::new(Decoded(frames.clone())),
            Content::Encoded(encoded) => encoded.clone().decoder(),
        }
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.sample_rate == other.sample_rate && self.frames() == other.frames()
    }
}

impl Eq for Sound {}

struct Decoded(Arc<Vec<[i16; 2]>>);

impl SoundDecoder for Decoded {
    fn frames_from(&mut self, first: usize) -> &[[i16; 2]] {
        self.0.get(first..).unwrap_or_default()
    }
}
