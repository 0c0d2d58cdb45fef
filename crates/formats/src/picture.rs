//! A picture that another file names. LDtk and Tiled both take an Aseprite file for one.

use std::sync::Arc;

use glam::UVec2;
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::{Atlas, Image};

/// The image of a file, or the first frame of one that loads only as an atlas.
pub(crate) fn picture(path: &str, context: &mut dyn LoadContext) -> Result<Arc<Image>, LoadError> {
    let data = context.dependency_data(path)?;
    match data.get::<Atlas>().filter(|_| data.get::<Image>().is_none()) {
        Some(atlas) if !atlas.frames().is_empty() => first_frame(atlas),
        _ => context.dependency(path),
    }
}

fn first_frame(atlas: &Atlas) -> Result<Arc<Image>, LoadError> {
    let frame = &atlas.frames()[0];
    let (page, size) = (&atlas.pages()[frame.page], frame.full_size.as_uvec2());
    let mut pixels = vec![[0; 4]; Image::checked_area(size)?];
    let offset = frame.trim_offset.as_uvec2().min(size);
    let UVec2 { x: width, y: height } = frame.size_on_page().min(size - offset);
    let at = |image: UVec2, corner: UVec2, row| ((corner.y + row) * image.x + corner.x) as usize;
    for row in 0..height {
        let stored = &page.pixels()[at(page.size(), frame.corner, row)..][..width as usize];
        pixels[at(size, offset, row)..][..width as usize].copy_from_slice(stored);
    }
    Ok(Image::new(size, pixels.into_flattened())?.into())
}
