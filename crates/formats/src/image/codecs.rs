//! The formats that the `image` crate decodes.

use image::ImageDecoder;

#[cfg(feature = "color-profiles")]
use super::profile::Profile;
use super::{DecodeError, Header, Layout, damaged};

#[cfg(feature = "jpeg")]
pub(super) fn jpeg(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    if !jpeg_is_whole(bytes) {
        return Err(damaged("the file ends early"));
    }
    header(image::codecs::jpeg::JpegDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?)
}

#[cfg(feature = "bmp")]
pub(super) fn bmp(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    #[cfg_attr(not(feature = "color-profiles"), expect(unused_mut))]
    let mut header =
        header(image::codecs::bmp::BmpDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?)?;
    #[cfg(feature = "color-profiles")]
    {
        header.profile =
            crate::image_format::bmp_profile(bytes).and_then(|it| Profile::icc(it, false));
    }
    Ok(header)
}

#[cfg(feature = "tga")]
pub(super) fn tga(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    header(image::codecs::tga::TgaDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?)
}

#[cfg(feature = "qoi")]
pub(super) fn qoi(bytes: &[u8]) -> Result<Header<'_>, DecodeError> {
    header(image::codecs::qoi::QoiDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?)
}

pub(super) fn header<'a>(mut decoder: impl ImageDecoder + 'a) -> Result<Header<'a>, DecodeError> {
    let exif = decoder.exif_metadata().unwrap_or_default();
    #[cfg(feature = "color-profiles")]
    let profile = (decoder.icc_profile().unwrap_or_default())
        .and_then(|icc| Profile::icc(&icc, !decoder.color_type().has_color()));
    let layout = Layout { channels: decoder.color_type().channel_count(), is_wide: false };
    let size = decoder.dimensions().into();
    let fill = |bytes: &mut [u8]| decoder.read_image(bytes).map_err(damaged);
    #[cfg_attr(not(feature = "color-profiles"), expect(unused_mut))]
    let mut header = Header::new(size, layout, exif.as_deref(), fill)?;
    #[cfg(feature = "color-profiles")]
    {
        header.profile = profile;
    }
    Ok(header)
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
