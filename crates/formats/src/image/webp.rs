//! WebP, still or animated.

use std::{io::Cursor, time::Duration};

use image::{AnimationDecoder, codecs::webp::WebPDecoder, metadata::LoopCount};

use super::{DecodeError, Header, animation::Frames, codecs, damaged};
use crate::image_format::riff_chunks;

pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_animated = decoder.has_animation();
    frame_chunks(bytes).take(1).try_for_each(check_size)?;
    let mut header = codecs::header(decoder)?;
    header.is_animated = is_animated;
    Ok(header)
}

pub(super) fn frames(bytes: &[u8]) -> Result<Frames<'_>, DecodeError> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let plays = match decoder.loop_count() {
        LoopCount::Infinite => 0,
        LoopCount::Finite(plays) => plays.get(),
    };
    let (mut frames, mut chunks) = (decoder.into_frames(), frame_chunks(bytes));
    let next = Box::new(move || {
        chunks.next().map(check_size).transpose()?;
        let frame = frames.next().ok_or_else(|| damaged("the file ends early"))?;
        let frame = frame.map_err(damaged)?;
        let seconds = Duration::from(frame.delay()).as_secs_f32();
        Ok((frame.into_buffer().into_raw(), seconds))
    });
    Ok(Frames { count: frame_chunks(bytes).count() as u32, plays, next })
}

fn frame_chunks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let chunks = riff_chunks(bytes.get(12..).unwrap_or_default());
    chunks.filter(|&(name, _)| name == b"ANMF").map(|(_, data)| data)
}

/// A lossy frame with alpha gives its size twice, and the decoder panics if the two differ.
fn check_size(frame: &[u8]) -> Result<(), DecodeError> {
    let Some((place, rest)) = frame.split_first_chunk::<16>() else { return Ok(()) };
    let mut chunks = riff_chunks(rest);
    let Some((b"ALPH", _)) = chunks.next() else { return Ok(()) };
    let picture = chunks.next().and_then(|(_, data)| data.first_chunk::<10>());
    let outer =
        [6, 9].map(|at| u32::from_le_bytes([place[at], place[at + 1], place[at + 2], 0]) + 1);
    let inner =
        picture.map(|it| [6, 8].map(|at| u32::from_le_bytes([it[at], it[at + 1] & 0x3F, 0, 0])));
    if inner == Some(outer) {
        Ok(())
    } else {
        Err(damaged("a picture is not the size of its frame"))
    }
}
