use kira::{Frame, interpolate_frame};

use crate::reader::Reader;

/// The most frames that are read for one that is heard. A file may state any sample rate.
const LONGEST_STEP: f64 = 256.0;

/// Reads a sound at any speed.
pub(crate) struct Resampler {
    reader: Reader,
    /// The frame before the current one, that one, and the next two.
    window: [Frame; 4],
    fraction: f64,
    /// How many times the reader has had nothing to give.
    past_end: usize,
}

impl Resampler {
    pub(crate) fn new(reader: Reader) -> Self {
        let mut resampler = Self { reader, window: [Frame::ZERO; 4], fraction: 0.0, past_end: 0 };
        (0..3).for_each(|_| resampler.shift());
        resampler
    }

    /// Gives the current frame, and moves on by so many.
    pub(crate) fn next(&mut self, step: f64) -> Frame {
        let [before, current, next, last] = self.window;
        let frame = interpolate_frame(before, current, next, last, self.fraction as f32);
        self.fraction += step.min(LONGEST_STEP);
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.shift();
        }
        frame
    }

    pub(crate) fn is_over(&self) -> bool {
        self.past_end >= self.window.len()
    }

    fn shift(&mut self) {
        let ([_, a, b, c], new) = (self.window, self.reader.next());
        self.past_end += usize::from(new.is_none());
        self.window = [a, b, c, new.unwrap_or(Frame::ZERO)];
    }
}
