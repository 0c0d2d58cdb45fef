//! One ETC1S slice: for each block in turn, an entry in each of the two codebooks.
//!
//! `basisu` has this too, but its sums overflow on a damaged run length, which is a panic in a
//! debug build.

use basisu::{
    basislz::{amf::ApproxMoveToFront, decoder::BitwiseDecoder, etc1s::Etc1sTranscoder},
    etc::block::DecoderEtcBlock,
};
use glam::UVec2;

use super::put_block;

/// The shortest run that is coded as one.
const MIN_RUN: u64 = 3;

/// Writes each pixel with `put`, or gives `None` if the slice is damaged.
pub(super) fn decode(
    codec: &Etc1sTranscoder,
    slice: &[u8],
    size: UVec2,
    pixels: &mut [[u8; 4]],
    put: impl Fn(&mut [u8; 4], [u8; 4]),
) -> Option<()> {
    let (across, down) = (size.x.div_ceil(4) as usize, size.y.div_ceil(4) as usize);
    let mut stream = Stream::new(codec, slice);
    let mut predictions = vec![0; across.div_ceil(2)];
    let (mut row, mut above, mut last) = (Vec::new(), Vec::new(), 0);
    for y in 0..down {
        for x in 0..across {
            if x % 2 == 0 && y % 2 == 0 {
                predictions[x / 2] = stream.predictions();
            }
            last = match predictions[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3 {
                0 => *row.last()?,
                1 => *above.get(x)?,
                2 => *above.get(x.checked_sub(1)?)?,
                _ => stream.endpoint_after(last)?,
            };
            row.push(last);
            let (endpoint, selector) =
                (codec.endpoints[last], codec.selectors.get(stream.selector()?)?);
            let colors =
                DecoderEtcBlock::get_block_colors5(endpoint.color5, endpoint.inten5.into());
            put_block(pixels, size, y * across + x, |pixel, at| {
                put(pixel, colors[selector.get_selector(at % 4, at / 4) as usize].c);
            });
        }
        std::mem::swap(&mut row, &mut above);
        row.clear();
    }
    Some(())
}

struct Stream<'a> {
    codec: &'a Etc1sTranscoder,
    bits: BitwiseDecoder<'a>,
    predictions: u32,
    prediction_repeats: u64,
    recent_selectors: ApproxMoveToFront,
    selector_repeats: u64,
}

impl<'a> Stream<'a> {
    fn new(codec: &'a Etc1sTranscoder, slice: &'a [u8]) -> Self {
        Self {
            codec,
            bits: BitwiseDecoder::new(slice),
            predictions: 0,
            prediction_repeats: 0,
            recent_selectors: ApproxMoveToFront::new(codec.selector_history_buf_size as usize),
            selector_repeats: 0,
        }
    }

    /// Two bits for each block in a square of four, which say whose endpoint it copies.
    fn predictions(&mut self) -> u32 {
        const RUN: u32 = 256;
        if self.prediction_repeats == 0 {
            match self.bits.decode_huffman(&self.codec.endpoint_pred_model) {
                RUN => self.prediction_repeats = u64::from(self.bits.decode_vlc(4)) + MIN_RUN,
                symbol => (self.predictions, self.prediction_repeats) = (symbol, 1),
            }
        }
        self.prediction_repeats -= 1;
        self.predictions
    }

    fn endpoint_after(&mut self, last: usize) -> Option<usize> {
        let count = self.codec.endpoints.len();
        let step = self.bits.decode_huffman(&self.codec.delta_endpoint_model) as usize;
        (step < count).then(|| (last + step) % count)
    }

    /// A symbol is a selector, or past those a recent one, or past those a run of the most recent.
    fn selector(&mut self) -> Option<usize> {
        const LONG_RUN: u32 = 63;
        let (codec, recent) = (self.codec, &mut self.recent_selectors);
        if self.selector_repeats == 0 {
            let symbol = self.bits.decode_huffman(&codec.selector_model) as usize;
            let Some(age) = symbol.checked_sub(codec.selectors.len()) else {
                recent.add(symbol as i32);
                return Some(symbol);
            };
            if age < recent.size() {
                let selector = recent.get(age) as usize;
                recent.use_index(age);
                return Some(selector);
            }
            if age > recent.size() {
                return None;
            }
            let run = match self.bits.decode_huffman(&codec.selector_history_buf_rle_model) {
                LONG_RUN => self.bits.decode_vlc(7),
                short => short,
            };
            self.selector_repeats = u64::from(run) + MIN_RUN;
        }
        self.selector_repeats -= 1;
        Some(recent.get(0) as usize)
    }
}
