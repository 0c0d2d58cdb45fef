mod atlas;
mod encoding;
mod panorama;
mod prefilter;
mod sky;

use std::sync::Arc;

use glam::{UVec2, Vec3};

use self::panorama::Panorama;
pub use self::sky::Sky;
use crate::{Image, ImageError};

/// Light from every direction, blurred in advance for each roughness.
///
/// An `.hdr` file loads as one. Making one takes a moment, so keep it, and show it with a [`Sky`].
/// Light that is negative or not a number counts as none.
///
/// ```
/// use greenroom_media::{Environment, glam::vec3};
///
/// let dusk = Environment::from_fn(|toward| vec3(0.9, 0.4, 0.2).lerp(vec3(0.1, 0.1, 0.3), toward.y.abs()));
/// assert!(dusk.average() < 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Environment {
    atlas: Arc<Image>,
    panorama: Arc<Image>,
    average: f32,
}

impl Environment {
    /// The size of the panorama from which light is gathered.
    const DETAIL: UVec2 = UVec2::new(1024, 512);
    /// The largest panorama that is kept for the skybox.
    const SHARPEST: UVec2 = UVec2::new(4096, 2048);

    /// An environment from a panorama in linear light, row by row from the top.
    ///
    /// Its middle lies along +X, and +Z is to the right of that. A picture that is not twice as wide
    /// as it is high is stretched round the sphere all the same.
    pub fn from_equirectangular(size: UVec2, radiance: &[Vec3]) -> Result<Self, ImageError> {
        if radiance.len() != Image::checked_area(size)? {
            return Err(ImageError::Length { size, found: radiance.len() * 4 });
        }
        Ok(Self::new(&Panorama::borrowed(size, radiance)))
    }

    /// An environment from the linear light that is seen along each unit vector.
    pub fn from_fn(radiance: impl FnMut(Vec3) -> Vec3) -> Self {
        Self::new(&Panorama::from_fn(Self::DETAIL, radiance))
    }

    fn new(source: &Panorama<'_>) -> Self {
        let detail = source.resized(Self::DETAIL);
        let patches = prefilter::Patches::new(&detail);
        let average = patches.average();
        let panorama = match source.size().min(Self::SHARPEST) {
            size if size == source.size() => source.encoded(average),
            size => source.resized(size).encoded(average),
        };
        Self { atlas: atlas::build(&detail, &patches).into(), panorama: panorama.into(), average }
    }

    /// The brightest channel of the light, averaged over all directions. It is never quite zero.
    pub fn average(&self) -> f32 {
        self.average
    }

    /// The blurred light, for renderers: an octahedral map for each of eight roughnesses.
    ///
    /// A texel stands for `(rgb / a)²` times the [average](Self::average), even between texels.
    pub fn atlas(&self) -> &Arc<Image> {
        &self.atlas
    }

    /// The sharp picture, at most 4096×2048, for a skybox. It is encoded as the atlas is.
    pub fn panorama(&self) -> &Arc<Image> {
        &self.panorama
    }

    /// How much memory its pictures take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.atlas.pixels()) + size_of_val(self.panorama.pixels())
    }
}
