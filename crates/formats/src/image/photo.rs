//! JPEG and WebP.

use std::io::Cursor;

use image::{ImageDecoder, codecs};

use super::{DecodeError, Header, Layout, damaged};

#[cfg(feature = "jpeg")]
pub(super) fn jpeg(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    if !jpeg_is_whole(bytes) {
        return Err(damaged("the file ends early"));
    }
    header(codecs::jpeg::JpegDecoder::new(Cursor::new(bytes)).map_err(damaged)?)
}

#[cfg(feature = "webp")]
pub(super) fn webp(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    let decoder = codecs::webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_animated = decoder.has_animation();
    Ok(Header { is_animated, ..header(decoder)? })
}

fn header<'a>(mut decoder: impl ImageDecoder + 'a) -> Result<Header<'a>, DecodeError> {
    let exif = decoder.exif_metadata().unwrap_or_default();
    let layout = Layout { channels: decoder.color_type().channel_count(), is_wide: false };
    let size = decoder.dimensions().into();
    Header::new(size, layout, exif.as_deref(), |bytes| decoder.read_image(bytes).map_err(damaged))
}

/// Whether the end marker follows the picture. The decoder would fill a cut-off file with grey.
#[cfg(feature = "jpeg")]
fn jpeg_is_whole(mut bytes: &[u8]) -> bool {
    // Segments are stepped over, because a thumbnail in one has an end marker of its own.
    loop {
        bytes = match *bytes {
            [] => return false,
            [0xFF, 0xD9, ..] => return true,
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => &bytes[1..],
        };
    }
}
