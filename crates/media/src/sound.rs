/// A decoded sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Frames in a second.
    pub sample_rate: u32,
    /// Each moment's left and right sample.
    pub frames: Vec<[i16; 2]>,
}

impl Sound {
    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / self.sample_rate.max(1) as f32
    }
}
