#[cfg(any(feature = "gif", feature = "apng", feature = "webp"))]
mod animation;
#[cfg(feature = "apng")]
mod apng;
#[cfg(any(feature = "jpeg", feature = "webp", feature = "bmp", feature = "tga", feature = "qoi"))]
mod codecs;
#[cfg(any(feature = "gif", feature = "apng"))]
mod compositor;
mod error;
#[cfg(feature = "gif")]
mod gif;
mod header;
mod orientation;
mod pixels;
mod png;
#[cfg(feature = "color-profiles")]
mod profile;
#[cfg(feature = "hdr")]
mod radiance;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(feature = "webp")]
mod webp;

use std::sync::Arc;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Image;

pub(crate) use self::{error::DecodeError, header::Header};
use self::{error::damaged, pixels::Layout};
use crate::image_format::{feature_of, format_of};

/// Loads PNG, JPEG, WebP, GIF, BMP, TGA, QOI and HDR files as an [`Image`], turned as their EXIF
/// orientation says. Each format has the feature of its name.
///
/// The contents decide the format, so a GIF that was renamed to `.png` loads.
///
/// A Radiance `.hdr` is encoded as sRGB, up to white. The same file serves a `Handle<Environment>`
/// with all of its light, through [`Image::environment`].
///
/// # Animations
///
/// A GIF, an animated WebP, or with `apng` an animated PNG gives its first frame, or the still
/// picture that an APNG may have beside them. The same file serves a `Handle<Atlas>`, with
/// [`Image::animation`]. Frames are named by their index, and the clip `default` plays them as often
/// as the file says. As in a browser, a frame of 10 ms or less lasts for 100.
///
/// There may be 65,536 frames, with 2²⁸ pixels in all. A GIF that has more, or a damaged frame, is
/// refused. A PNG or a WebP then gives only its first frame, with a warning.
///
/// # Colour profiles
///
/// With `color-profiles`, colours are converted to sRGB from an RGB or grey ICC profile in a PNG,
/// JPEG, WebP or BMP, and from a PNG's `cICP`, `gAMA` and `cHRM`. A profile of sRGB leaves every
/// pixel as it is. One that is damaged, or is for CMYK or HDR, is left out with a warning.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageLoader;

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
            #[cfg(feature = "gif")]
            "gif",
            #[cfg(feature = "bmp")]
            "bmp",
            #[cfg(feature = "tga")]
            "tga",
            #[cfg(feature = "qoi")]
            "qoi",
            #[cfg(feature = "hdr")]
            "hdr",
        ]
    }

    fn recognizes(&self, bytes: &[u8]) -> bool {
        format_of(bytes).is_some_and(|format| format == "PNG" || feature_of(format).is_some())
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Image, LoadError> {
        #[cfg(feature = "hdr")]
        if format_of(bytes) == Some("HDR") {
            return Ok(radiance::load(bytes)?);
        }
        let header = Header::parse(bytes)?;
        #[cfg(feature = "color-profiles")]
        let conversion = header.profile.as_ref().and_then(|profile| {
            let warn = |why| context.warn(format!("the colour profile is left out: {why}"));
            profile::Conversion::new(profile).map_err(warn).ok()?
        });
        let in_srgb = |image: Image| {
            #[cfg(feature = "color-profiles")]
            if let Some(conversion) = &conversion {
                return conversion.apply(&image);
            }
            Ok::<_, DecodeError>(image)
        };
        #[cfg(any(feature = "gif", feature = "apng", feature = "webp"))]
        let (size, turn, is_gif) = (header.size, header.turn, format_of(bytes) == Some("GIF"));
        let is_animated = header.is_animated;
        let image = in_srgb(header.decode()?)?;

        // Even a GIF of one frame is an atlas, since nothing in it says that it is meant to be still.
        #[cfg(any(feature = "gif", feature = "apng", feature = "webp"))]
        if (is_animated || is_gif)
            && let Some(frames) = animation::Frames::read(bytes)
        {
            let finish = |rgba| {
                let (size, rgba) = orientation::upright(turn, size, rgba);
                in_srgb(Image::new(size, rgba)?)
            };
            return match frames.and_then(|frames| frames.into_atlas(image.size(), finish)) {
                Ok(atlas) => Ok(image.with_animation(atlas)),
                Err(error) if is_gif => Err(error.into()),
                Err(error) => {
                    context.warn(format!("only the first frame is used: {error}"));
                    Ok(image)
                }
            };
        }
        if is_animated {
            context.warn("only the first frame is used: the rest need the feature `apng`".into());
        }
        Ok(image)
    }
}

/// Another file's image, with its colours as they are stored. A profile would spoil a normal map.
#[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "not every build has data in images"))]
pub(crate) fn as_stored(
    path: &str,
    context: &mut dyn LoadContext,
) -> Result<Arc<Image>, LoadError> {
    let image = crate::picture::picture(path, context)?;
    #[cfg(feature = "color-profiles")]
    if image.is_converted() {
        return Ok(Arc::new(Header::parse(&context.read(path)?)?.decode()?));
    }
    Ok(image)
}
