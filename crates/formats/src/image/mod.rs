mod orientation;
#[cfg(any(feature = "jpeg", feature = "webp"))]
mod photo;
mod pixels;
mod png;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt::Display;

use glam::UVec2;
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Image, ImageError};
use miette::Diagnostic;
use thiserror::Error;

use self::pixels::Layout;

/// The most that a decoder may produce: the largest [`Image`], at 8 bits a channel.
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// Loads PNG, JPEG and WebP files as an [`Image`], turned as their EXIF orientation says.
///
/// The contents decide the format, so a JPEG that was renamed to `.png` loads.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageLoader;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum DecodeError {
    #[error("the file is not a PNG, JPEG or WebP image")]
    #[diagnostic(code(greenroom::formats::not_an_image), help("export it again as a PNG"))]
    Unknown,
    #[error("the file's format is {0}, which this build does not read")]
    #[diagnostic(
        code(greenroom::formats::image_format),
        help("export it as a PNG; JPEG and WebP need the `jpeg` and `webp` features")
    )]
    Unsupported(&'static str),
    #[error("the image is damaged: {0}")]
    #[diagnostic(code(greenroom::formats::image_damaged), help("export it again"))]
    Damaged(String),
    #[error("the image would take {} MiB to decode, and the limit is {} MiB", .0 >> 20, MAX_DECODED_BYTES >> 20)]
    #[diagnostic(code(greenroom::formats::image_memory), help("save it with 8 bits a channel"))]
    Memory(u64),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Size(#[from] ImageError),
}

/// A decoder's text already includes its causes, so keeping it as a source would repeat them.
fn damaged(error: impl Display) -> DecodeError {
    DecodeError::Damaged(error.to_string().trim_end().to_owned())
}

impl Loader for ImageLoader {
    type Asset = Image;

    fn extensions(&self) -> &[&str] {
        &[
            "png",
            "apng",
            #[cfg(feature = "jpeg")]
            "jpg",
            #[cfg(feature = "jpeg")]
            "jpeg",
            #[cfg(feature = "jpeg")]
            "jfif",
            #[cfg(feature = "webp")]
            "webp",
        ]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Image, LoadError> {
        Ok(Header::read(bytes, context)?.decode()?)
    }
}

/// An image whose size is known to be within the limits, and whose pixels are still to be decoded.
pub(crate) struct Header<'a> {
    #[cfg_attr(not(feature = "gltf"), expect(dead_code, reason = "only a model has a budget"))]
    pub(crate) size: UVec2,
    is_animated: bool,
    decode: Box<dyn FnOnce() -> Result<Image, DecodeError> + 'a>,
}

impl<'a> Header<'a> {
    pub(crate) fn read(
        bytes: &'a [u8],
        context: &mut dyn LoadContext,
    ) -> Result<Self, DecodeError> {
        let header = match format_of(bytes).ok_or(DecodeError::Unknown)? {
            "PNG" => png::header(bytes)?,
            #[cfg(feature = "jpeg")]
            "JPEG" => photo::jpeg(bytes)?,
            #[cfg(feature = "webp")]
            "WebP" => photo::webp(bytes)?,
            other => return Err(DecodeError::Unsupported(other)),
        };
        if header.is_animated {
            context.warn("the image is animated, and only its first frame is used".into());
        }
        Ok(header)
    }

    fn new(
        size: UVec2,
        layout: Layout,
        exif: Option<&[u8]>,
        fill: impl FnOnce(&mut [u8]) -> Result<(), DecodeError> + 'a,
    ) -> Result<Self, DecodeError> {
        let needed = Image::checked_area(size)? as u64 * layout.bytes_per_pixel();
        if needed > MAX_DECODED_BYTES {
            return Err(DecodeError::Memory(needed));
        }
        // Damaged metadata is no reason to lose the picture.
        let turn = exif.and_then(orientation::in_exif).unwrap_or_default();
        let decode = Box::new(move || {
            let mut bytes = vec![0; needed as usize];
            fill(&mut bytes)?;
            let (size, bytes) = orientation::upright(turn, size, layout.to_rgba(bytes));
            Ok(Image::new(size, bytes)?)
        });
        Ok(Self { size, is_animated: false, decode })
    }

    pub(crate) fn decode(self) -> Result<Image, DecodeError> {
        (self.decode)()
    }
}

/// Names a file's format, even one that is not read, so that the refusal can say which.
fn format_of(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [0xFF, 0xD8, 0xFF, ..] => "JPEG",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'B', b'M', ..] => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [b'D', b'D', b'S', b' ', ..] => "DDS",
        [b'q', b'o', b'i', b'f', ..] => "QOI",
        [b'v', b'/', b'1', 1, ..] => "OpenEXR",
        [b'#', b'?', b'R', b'A', b'D', b'I', ..] => "Radiance HDR",
        [0, 0, 1, 0, ..] => "Windows icon",
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f', ..] => "AVIF",
        _ => return None,
    })
}
