//! PNG, which every game reads. Going through the `image` crate would add an eighth to the time
//! that a small game takes to build.

use std::io::Cursor;

use png::{BitDepth, Decoder, Limits, Transformations};

use super::{DecodeError, Header, Layout, damaged};

/// For the decoder's own buffers and the file's metadata.
const LIMITS: Limits = Limits { bytes: 512 << 20 };

pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), LIMITS);
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (info, (color, depth)) = (reader.info(), reader.output_color_type());
    let (size, is_animated) = (info.size().into(), info.animation_control.is_some());
    let layout = Layout { channels: color.samples() as u8, is_wide: depth == BitDepth::Sixteen };
    let exif = info.exif_metadata.clone();
    let fill = move |bytes: &mut [u8]| reader.next_frame(bytes).map(drop).map_err(damaged);
    Ok(Header { is_animated, ..Header::new(size, layout, exif.as_deref(), fill)? })
}
