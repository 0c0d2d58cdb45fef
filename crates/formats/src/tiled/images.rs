use std::sync::Arc;

use glam::{BVec2, UVec2};
use greenroom_abstractions::{Asset, LoadError};
use greenroom_media::Image;

use super::{Reader, xml::Element};
use crate::problem::Problem;

/// A repeating image is drawn once for each repeat, so a smaller one is first tiled to this size.
const SMALLEST_REPEAT: u32 = 256;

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
