use std::sync::Arc;

use glam::{BVec2, UVec2};
use greenroom_abstractions::{Asset, LoadContext, LoadError};
use greenroom_media::Image;

use super::{Reader, element::Element};
use crate::{image::as_stored, problem::Problem};

/// A repeating image is drawn once for each repeat, so a smaller one is first tiled to this size.
const SMALLEST_REPEAT: u32 = 256;

/// Phaser never follows the path of an image, so its games' maps often keep one from the artist's
/// disk. Then the file of that name beside the map is used.
pub(super) fn here_or_beside(
    path: &str,
    context: &mut dyn LoadContext,
) -> Result<Arc<Image>, LoadError> {
    // These are probed as files, because a dependency that fails is reported by itself.
    let mut exists = |path| match context.read(path) {
        Err(LoadError::Failed(_)) => Ok(false),
        answer => answer.map(|_| true),
    };
    if let Some((_, name)) = path.rsplit_once('/')
        && !exists(path)?
        && exists(name)?
    {
        context.warn(format!("there is no `{path}`, so `{name}` beside the map is used"));
        return as_stored(name, context);
    }
    // Tiled applies no colour profile, and a colour key must still match.
    as_stored(path, context)
}

impl Reader<'_> {
    /// The image of a tileset, a tile or an image layer, if it has one.
    pub(super) fn image(&mut self, owner: Element) -> Result<Option<Arc<Image>>, LoadError> {
        let Some(element) = owner.child("image") else { return Ok(None) };
        if element.child("data").is_some() {
            let problem = Problem::unsupported("an embedded image", "save it as a file of its own");
            return Err(element.error("", problem));
        }
        let Some(path) = element.path("source") else { return Ok(None) };
        let image = self.images[&path].clone();
        let Some(key) = element.color("trans")? else { return Ok(Some(image)) };

        let id @ (_, key) = &(path, key.to_bytes());
        if !self.keyed_images.contains_key(id) {
            self.copy(element, image.bytes() as u64)?;
            let pixels =
                image.pixels().iter().map(|pixel| if pixel == key { [0; 4] } else { *pixel });
            let keyed = Image::new(image.size(), pixels.collect::<Vec<_>>().into_flattened())?;
            self.keyed_images.insert(id.clone(), Arc::new(keyed));
        }
        Ok(self.keyed_images.get(id).cloned())
    }

    /// The image of an image layer, which looks the same when it repeats along these axes.
    pub(super) fn backdrop(
        &mut self,
        layer: Element,
        repeat: BVec2,
    ) -> Result<Option<Arc<Image>>, LoadError> {
        let Some(image) = self.image(layer)? else { return Ok(None) };
        let size = image.size();
        let copies =
            UVec2::select(repeat, size.map(|side| SMALLEST_REPEAT.div_ceil(side)), UVec2::ONE);
        if copies == UVec2::ONE {
            return Ok(Some(image));
        }
        self.copy(layer, image.bytes() as u64 * u64::from(copies.element_product()))?;
        let rows = image.pixels().chunks(size.x as usize);
        let wide: Vec<_> = rows.flat_map(|row| row.repeat(copies.x as usize)).collect();
        let bytes = wide.repeat(copies.y as usize).into_flattened();
        Ok(Some(Arc::new(Image::new(size * copies, bytes)?)))
    }
}
