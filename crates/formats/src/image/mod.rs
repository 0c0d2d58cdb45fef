mod pixels;
#[cfg(test)]
pub(crate) mod tests;

use std::io::Cursor;

use glam::UVec2;
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Image, ImageError};
use image::{ImageDecoder, ImageFormat, Limits, codecs, metadata::Orientation};
use miette::Diagnostic;
use thiserror::Error;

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
    #[error("the file is a {} image, which this build does not read", format!("{:?}", .0).to_ascii_uppercase())]
    #[diagnostic(
        code(greenroom::formats::image_format),
        help("export it as a PNG; JPEG and WebP need the `jpeg` and `webp` features")
    )]
    Unsupported(ImageFormat),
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

impl From<image::ImageError> for DecodeError {
    fn from(error: image::ImageError) -> Self {
        // Its text already includes its causes, so keeping it as a source would repeat them.
        Self::Damaged(error.to_string().trim_end().to_owned())
    }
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
    decode: Box<dyn FnOnce() -> Result<Image, DecodeError> + 'a>,
}

impl<'a> Header<'a> {
    pub(crate) fn read(
        bytes: &'a [u8],
        context: &mut dyn LoadContext,
    ) -> Result<Self, DecodeError> {
        let reader = Cursor::new(bytes);
        let (animated, header) =
            match image::guess_format(bytes).map_err(|_| DecodeError::Unknown)? {
                ImageFormat::Png => {
                    let png = codecs::png::PngDecoder::with_limits(reader, Limits::default())?;
                    (png.is_apng()?, Self::of(png))
                }
                #[cfg(feature = "jpeg")]
                ImageFormat::Jpeg if !jpeg_is_whole(bytes) => {
                    return Err(DecodeError::Damaged("the file ends early".into()));
                }
                #[cfg(feature = "jpeg")]
                ImageFormat::Jpeg => (false, Self::of(codecs::jpeg::JpegDecoder::new(reader)?)),
                #[cfg(feature = "webp")]
                ImageFormat::WebP => {
                    let webp = codecs::webp::WebPDecoder::new(reader)?;
                    (webp.has_animation(), Self::of(webp))
                }
                other => return Err(DecodeError::Unsupported(other)),
            };
        if animated {
            context.warn("the image is animated, and only its first frame is used".into());
        }
        header
    }

    fn of(decoder: impl ImageDecoder + 'a) -> Result<Self, DecodeError> {
        let size = decoder.dimensions().into();
        Image::checked_area(size)?;
        match decoder.total_bytes() {
            ..=MAX_DECODED_BYTES => Ok(Self { size, decode: Box::new(|| decode(decoder)) }),
            needed => Err(DecodeError::Memory(needed)),
        }
    }

    pub(crate) fn decode(self) -> Result<Image, DecodeError> {
        (self.decode)()
    }
}

fn decode(mut decoder: impl ImageDecoder) -> Result<Image, DecodeError> {
    // Damaged metadata is no reason to lose the picture.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let (size, color) = (decoder.dimensions().into(), decoder.color_type());
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes)?;
    let (size, bytes) = pixels::upright(size, pixels::to_rgba(bytes, color), orientation);
    Ok(Image::new(size, bytes)?)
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
