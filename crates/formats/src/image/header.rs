use glam::UVec2;
use greenroom_media::Image;

use super::{
    error::{DecodeError, unsupported},
    orientation,
    pixels::Layout,
};
use crate::image_format::format_of;

/// The most that a decoder may produce: the largest [`Image`], at 8 bits a channel.
pub(super) const MAX_DECODED_BYTES: u64 = 1 << 30;

/// An image whose size is known to be within the limits, and whose pixels are still to be decoded.
pub(crate) struct Header<'a> {
    pub(crate) size: UVec2,
    pub(super) is_animated: bool,
    /// EXIF's number for how it is turned.
    pub(super) turn: usize,
    #[cfg(feature = "color-profiles")]
    pub(super) profile: Option<super::profile::Profile>,
    decode: Box<dyn FnOnce() -> Result<Vec<u8>, DecodeError> + 'a>,
}

impl<'a> Header<'a> {
    /// For an image within another file, which can only be a still one.
    #[cfg(feature = "gltf")]
    pub(crate) fn read(
        bytes: &'a [u8],
        context: &mut dyn greenroom_abstractions::LoadContext,
    ) -> Result<Self, DecodeError> {
        let header = Self::parse(bytes)?;
        if header.is_animated {
            context.warn("the image is animated, and only its first frame is used".into());
        }
        Ok(header)
    }

    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        match format_of(bytes).ok_or(DecodeError::Unknown)? {
            "PNG" => super::png::header(bytes),
            #[cfg(feature = "jpeg")]
            "JPEG" => super::codecs::jpeg(bytes),
            #[cfg(feature = "webp")]
            "WebP" => super::webp::header(bytes),
            #[cfg(feature = "gif")]
            "GIF" => super::gif::header(bytes),
            #[cfg(feature = "bmp")]
            "BMP" => super::codecs::bmp(bytes),
            #[cfg(feature = "tga")]
            "TGA" => super::codecs::tga(bytes),
            #[cfg(feature = "qoi")]
            "QOI" => super::codecs::qoi(bytes),
            #[cfg(feature = "hdr")]
            "HDR" => super::radiance::header(bytes),
            other => Err(unsupported(other)),
        }
    }

    pub(super) fn new(
        size: UVec2,
        layout: Layout,
        exif: Option<&[u8]>,
        fill: impl FnOnce(&mut [u8]) -> Result<(), DecodeError> + 'a,
    ) -> Result<Self, DecodeError> {
        let needed = checked_bytes(size, layout)?;
        Ok(Self {
            size,
            is_animated: false,
            // Damaged metadata is no reason to lose the picture.
            turn: exif.and_then(orientation::in_exif).unwrap_or_default(),
            #[cfg(feature = "color-profiles")]
            profile: None,
            decode: Box::new(move || {
                let mut bytes = vec![0; needed];
                fill(&mut bytes)?;
                Ok(layout.to_rgba(bytes))
            }),
        })
    }

    /// The upright picture, with its colours as they are stored.
    pub(crate) fn decode(self) -> Result<Image, DecodeError> {
        let (size, bytes) = orientation::upright(self.turn, self.size, (self.decode)()?);
        Ok(Image::new(size, bytes)?)
    }
}

/// How much a decoder produces, if that is within the limits.
pub(super) fn checked_bytes(size: UVec2, layout: Layout) -> Result<usize, DecodeError> {
    let needed = Image::checked_area(size)? as u64 * layout.bytes_per_pixel();
    if needed > MAX_DECODED_BYTES {
        return Err(DecodeError::Memory(needed));
    }
    Ok(needed as usize)
}
