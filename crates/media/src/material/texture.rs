use std::sync::Arc;

use glam::Affine2;

use crate::{Filter, Image};

/// An image as a [`Material`](crate::Material) uses it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// The pixels.
    pub image: Arc<Image>,
    /// How they are sampled.
    pub sampler: Sampler,
    /// Which of a vertex's two sets of texture coordinates is used: 0 or 1.
    pub uv_set: u8,
    /// Applied to those coordinates.
    pub transform: Affine2,
}

/// How a [`Texture`] is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// The filter where the image is enlarged.
    pub magnify: Filter,
    /// The filter where it is reduced.
    pub minify: Filter,
    /// The filter between mipmap levels, or `None` for no mipmaps.
    pub mipmap: Option<Filter>,
    /// What lies beyond the image, along u and along v.
    pub wrap: [Wrap; 2],
}

/// What lies beyond a [`Texture`]'s edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image again, mirrored each time.
    Mirror,
    /// The edge's pixels.
    Clamp,
}

impl Texture {
    /// A smooth, repeating texture on the first set of coordinates.
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        let linear = Filter::Linear;
        Self { magnify: linear, minify: linear, mipmap: Some(linear), wrap: [Wrap::Repeat; 2] }
    }
}
