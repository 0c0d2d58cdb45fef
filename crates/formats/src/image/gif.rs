//! GIF.

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod, Repeat};
use glam::{UVec2, uvec2};
use greenroom_media::Image;

use super::{
    DecodeError, Header, Layout,
    animation::{Frames, check_limits, in_frame},
    compositor::{Compositor, Disposal, Patch},
    damaged,
};

pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let Outline { size, count } = Outline::read(bytes)?;
    let mut header = Header::new(size, Layout { channels: 4, is_wide: false }, None, |rgba| {
        rgba.copy_from_slice(&(frames(bytes)?.next)().map_err(in_frame(0))?.0);
        Ok(())
    })?;
    header.is_animated = count > 1;
    Ok(header)
}

pub(super) fn frames(bytes: &[u8]) -> Result<Frames<'_>, DecodeError> {
    let Outline { size, count } = Outline::read(bytes)?;
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    // The file counts the plays after the first.
    let plays = match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    let mut compositor = Compositor::new(size);
    let next = Box::new(move || {
        let frame = decoder.next_frame_info().map_err(damaged)?;
        let frame = frame.ok_or_else(|| damaged("the file ends early"))?;
        let ((corner, size), seconds) = (area_of(frame), f32::from(frame.delay) / 100.0);
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        };
        let mut rgba = vec![0; decoder.buffer_size()];
        if !rgba.is_empty() {
            decoder.read_into_buffer(&mut rgba).map_err(damaged)?;
        }
        let patch = Patch { corner, size, rgba: &rgba, stride: size.x, blends: true, disposal };
        Ok((compositor.draw(patch), seconds))
    });
    Ok(Frames { count, plays, next })
}

/// What the limits need. A GIF does not say how many frames it has, so they are stepped over.
struct Outline {
    size: UVec2,
    count: u32,
}

impl Outline {
    fn read(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut options = DecodeOptions::new();
        options.skip_frame_decoding(true);
        let mut decoder: Decoder<_> = options.read_info(bytes).map_err(damaged)?;
        let mut size = uvec2(decoder.width().into(), decoder.height().into());
        let (mut count, mut pixels) = (0, 0);
        loop {
            let (corner, patch) = match decoder.next_frame_info() {
                Ok(Some(frame)) => area_of(frame),
                Ok(None) => break,
                // Some tools leave out the last byte, which only marks the end.
                Err(DecodingError::UnexpectedEof) if count > 0 && bytes.ends_with(&[0]) => break,
                Err(error) => return Err(in_frame(count.max(1) - 1)(damaged(error))),
            };
            // As in a browser, the picture grows to hold its first frame.
            if count == 0 {
                size = size.max(corner + patch);
            }
            count += 1;
            pixels += u64::from(patch.element_product()).max(Image::checked_area(size)? as u64);
            check_limits(count.into(), pixels)?;
        }
        if count == 0 { Err(damaged("it has no frames")) } else { Ok(Self { size, count }) }
    }
}

/// A frame's corner and size.
fn area_of(frame: &gif::Frame) -> (UVec2, UVec2) {
    (uvec2(frame.left.into(), frame.top.into()), uvec2(frame.width.into(), frame.height.into()))
}
