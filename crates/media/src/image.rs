use std::{borrow::Borrow, fmt, panic::RefUnwindSafe, sync::Arc};

use glam::UVec2;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{Atlas, Color, Environment, Name};

/// A picture: rows from the top, four bytes a pixel, with straight alpha.
///
/// Two are equal if their sizes and pixels are.
#[derive(Clone)]
pub struct Image {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
    /// Behind a trait, so that a game without animations has no code to free an atlas.
    animation: Option<Arc<dyn Borrow<Arc<Atlas>> + Send + Sync + RefUnwindSafe>>,
    environment: Option<Arc<Environment>>,
    is_converted: bool,
    target: Option<TargetId>,
}

/// Which render target an [`Image`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetId {
    /// What reports call it.
    pub name: Name,
    /// Tells apart targets of one name, such as a frame's masks.
    pub index: u32,
}

/// How an image is sampled between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Filter {
    /// Sharp squares, for pixel art.
    #[default]
    Nearest,
    /// Blended neighbours, for painted art and photographs.
    Linear,
}

/// Why an [`Image`] could not be made.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is zero, or longer than [`Image::MAX_SIDE`].
    #[error("an image cannot be {}x{} pixels", .0.x, .0.y)]
    #[diagnostic(
        code(greenroom::media::image_size),
        help("each side must be from 1 to {} pixels", Image::MAX_SIDE)
    )]
    Size(UVec2),
    /// The bytes do not fill the size exactly.
    #[error("{found} bytes do not make a {}x{} image", size.x, size.y)]
    #[diagnostic(code(greenroom::media::image_bytes), help("pass four bytes for each pixel"))]
    Length {
        /// The size asked for.
        size: UVec2,
        /// How many bytes were given.
        found: usize,
    },
}

impl Image {
    /// The longest side, in pixels. Desktop GPUs take no more.
    pub const MAX_SIDE: u32 = 16_384;

    /// An image from RGBA bytes.
    pub fn new(size: impl Into<UVec2>, bytes: Vec<u8>) -> Result<Self, ImageError> {
        let size = size.into();
        if bytes.len() != Self::checked_area(size)? * 4 {
            return Err(ImageError::Length { size, found: bytes.len() });
        }
        let pixels = bytemuck::try_cast_vec(bytes)
            .unwrap_or_else(|(_, bytes)| bytemuck::pod_collect_to_vec(&bytes));
        Ok(Self::still(size, pixels))
    }

    /// An image from RGBA bytes whose colours are multiplied by alpha, as a render target's are.
    pub fn from_premultiplied(size: impl Into<UVec2>, bytes: Vec<u8>) -> Result<Self, ImageError> {
        let mut image = Self::new(size, bytes)?;
        for [colour @ .., alpha] in &mut image.pixels {
            let alpha = u32::from(*alpha);
            if (1..255).contains(&alpha) {
                *colour = colour.map(|c| ((u32::from(c) * 255 + alpha / 2) / alpha).min(255) as u8);
            }
        }
        Ok(image)
    }

    /// An image from the colour of each pixel.
    pub fn from_fn(
        size: impl Into<UVec2>,
        mut color: impl FnMut(UVec2) -> Color,
    ) -> Result<Self, ImageError> {
        let size = size.into();
        let places =
            (0..Self::checked_area(size)? as u32).map(|i| UVec2::new(i % size.x, i / size.x));
        Ok(Self::still(size, places.map(|at| color(at).to_bytes()).collect()))
    }

    /// One pixel of a colour.
    pub fn solid(color: Color) -> Self {
        Self::still(UVec2::ONE, vec![color.to_bytes()])
    }

    pub(crate) fn still(size: UVec2, pixels: Vec<[u8; 4]>) -> Self {
        Self { size, pixels, animation: None, environment: None, is_converted: false, target: None }
    }

    /// An image that stands for a render target. It has no pixels: they are on the device, and only
    /// in a frame that has a [pass](crate::TargetPass) for it.
    pub fn target(id: TargetId, size: UVec2) -> Self {
        Self { target: Some(id), ..Self::still(size, Vec::new()) }
    }

    /// The render target that it stands for, if any.
    #[inline]
    pub fn target_id(&self) -> Option<TargetId> {
        self.target
    }

    /// The same picture, as the one that stands for an animation.
    #[must_use]
    pub fn with_animation(self, frames: Atlas) -> Self {
        Self { animation: Some(Arc::new(Arc::new(frames))), ..self }
    }

    /// Every frame of an animated file, such as a GIF. This is what a `Handle<Atlas>` of it gives.
    pub fn animation(&self) -> Option<&Arc<Atlas>> {
        self.animation.as_deref().map(Borrow::borrow)
    }

    /// The same picture, as the one that stands for an environment.
    #[must_use]
    pub fn with_environment(self, environment: Environment) -> Self {
        Self { environment: Some(environment.into()), ..self }
    }

    /// All the light of an `.hdr` file. This is what a `Handle<Environment>` of it gives.
    pub fn environment(&self) -> Option<&Arc<Environment>> {
        self.environment.as_ref()
    }

    /// The same picture, marked as [converted](Self::is_converted).
    #[must_use]
    pub fn mark_converted(self) -> Self {
        Self { is_converted: true, ..self }
    }

    /// Whether a colour profile has been applied, so that the pixels are not those in its file.
    pub fn is_converted(&self) -> bool {
        self.is_converted
    }

    /// The number of pixels in an image of this size, if there can be such an image.
    pub fn checked_area(size: UVec2) -> Result<usize, ImageError> {
        if size.min_element() == 0 || size.max_element() > Self::MAX_SIDE {
            return Err(ImageError::Size(size));
        }
        Ok(size.element_product() as usize)
    }

    /// Width and height, in pixels.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The same, to change. Renderers know an image by its `Arc`, so go through [`Arc::make_mut`].
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }

    /// A copy of the pixels with their colours multiplied by alpha.
    pub fn premultiplied(&self) -> Vec<[u8; 4]> {
        premultiplied(&self.pixels)
    }

    /// The same for the rows from `top` down, as many as make a short step of an upload.
    pub fn premultiplied_strip(&self, top: u32) -> Vec<[u8; 4]> {
        const PIXELS: u32 = 1 << 16;
        let end = top.saturating_add(PIXELS / self.size.x);
        let [start, end] = [top, end].map(|row| (row.min(self.size.y) * self.size.x) as usize);
        premultiplied(self.pixels.get(start..end).unwrap_or_default())
    }
}

fn premultiplied(pixels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let mut pixels = pixels.to_vec();
    for [colour @ .., alpha] in &mut pixels {
        if *alpha < 255 {
            *colour = colour.map(|c| ((u32::from(c) * u32::from(*alpha) + 127) / 255) as u8);
        }
    }
    pixels
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.target == other.target && self.pixels == other.pixels
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_sizes_and_short_buffers_are_refused() {
        assert!(matches!(Image::new([0, 4], vec![]), Err(ImageError::Size(_))));
        assert!(matches!(Image::new([u32::MAX; 2], vec![]), Err(ImageError::Size(_))));
        assert!(matches!(Image::new([2, 2], vec![0; 15]), Err(ImageError::Length { .. })));
    }

    #[test]
    fn every_premultiplied_value_survives_straightening() {
        let pixels: Vec<_> =
            (0..=255).flat_map(|a| (0..=255).map(move |c: u8| [c.min(a), 0, a, a])).collect();
        let image = Image::from_premultiplied([256, 256], pixels.concat()).unwrap();
        assert_eq!(image.premultiplied(), pixels);
    }
}
