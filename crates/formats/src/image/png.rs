//! PNG, which every game reads. Going through the `image` crate would add an eighth to the time
//! that a small game takes to build.

use std::io::Cursor;

use png::{BitDepth, Decoder, Limits, Transformations};

use super::{DecodeError, Header, Layout, damaged};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// For the decoder's own buffers and the file's metadata.
const LIMITS: Limits = Limits { bytes: 512 << 20 };

pub(super) fn header(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let (mut reader, layout) = open(bytes)?;
    let info = reader.info();
    let (size, is_animated) = (info.size().into(), info.animation_control.is_some());
    let exif = info.exif_metadata.clone();
    #[cfg(feature = "color-profiles")]
    let profile = super::profile::Profile::of_png(info);
    let fill = move |bytes: &mut [u8]| reader.next_frame(bytes).map(drop).map_err(damaged);
    let mut header = Header::new(size, layout, exif.as_deref(), fill)?;
    header.is_animated = is_animated;
    #[cfg(feature = "color-profiles")]
    {
        header.profile = profile;
    }
    Ok(header)
}

pub(super) fn open(bytes: &[u8]) -> Result<(Reader<'_>, Layout), DecodeError> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), LIMITS);
    decoder.set_transformations(Transformations::EXPAND);
    let reader = decoder.read_info().map_err(damaged)?;
    let (color, depth) = reader.output_color_type();
    Ok((reader, Layout { channels: color.samples() as u8, is_wide: depth == BitDepth::Sixteen }))
}
