use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, UVec2, ivec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Atlas, AtlasFrame, Image};

use super::picture::{Area, Picture};

/// The side of a page, unless one frame is larger. Every device takes this much.
const PAGE_SIDE: i32 = 2048;

type SizeAndPixels = (IVec2, Vec<[u8; 4]>);

/// Lays frames out on pages, in rows. They are trimmed, and equal ones are stored once.
pub(super) struct Packer {
    sprite_size: UVec2,
    frames: Vec<AtlasFrame>,
    page_sizes: Vec<IVec2>,
    /// Each different picture, with its page and its corner there.
    places: HashMap<SizeAndPixels, (usize, IVec2)>,
    cursor: IVec2,
}

impl Packer {
    pub(super) fn new(sprite_size: UVec2) -> Self {
        let (frames, places) = Default::default();
        Self { sprite_size, frames, page_sizes: vec![IVec2::ZERO], places, cursor: IVec2::ZERO }
    }

    pub(super) fn add(&mut self, picture: Picture, seconds: f32) {
        let Picture { area, pixels } = picture.trimmed();
        let (size, pages, cursor) = (area.size(), &mut self.page_sizes, &mut self.cursor);
        let (page, corner) =
            *self.places.entry((size, pixels)).or_insert_with(|| find_room(size, pages, cursor));

        let name = self.frames.len().to_string();
        let mut frame = AtlasFrame::new(name, corner.as_uvec2(), size.as_uvec2());
        (frame.trim_offset, frame.full_size) = (area.min.as_vec2(), self.sprite_size.as_vec2());
        (frame.page, frame.seconds) = (page, seconds);
        self.frames.push(frame);
    }

    pub(super) fn finish(self) -> Result<Atlas, LoadError> {
        let blank = |size: &IVec2| {
            let max = size.max(IVec2::ONE);
            let pixels = vec![[0; 4]; max.element_product() as usize];
            Picture { area: Area { min: IVec2::ZERO, max }, pixels }
        };
        let mut pages: Vec<_> = self.page_sizes.iter().map(blank).collect();
        #[expect(clippy::iter_over_hash_type, reason = "the places do not overlap")]
        for ((size, pixels), (page, min)) in self.places {
            let (page, area) = (&mut pages[page], Area { min, max: min + size });
            for (to, from) in page.area.rows(area).zip(area.rows(area)) {
                page.pixels[to].copy_from_slice(&pixels[from]);
            }
        }

        let mut atlas = Atlas::default();
        for Picture { area, pixels } in pages {
            atlas.add_page(Arc::new(Image::new(area.max.as_uvec2(), pixels.into_flattened())?));
        }
        for frame in self.frames {
            atlas.add_frame(frame)?;
        }
        Ok(atlas)
    }
}

/// Moves the cursor past a place of this size, starting a new row or page if need be.
fn find_room(size: IVec2, pages: &mut Vec<IVec2>, cursor: &mut IVec2) -> (usize, IVec2) {
    let used = pages[pages.len() - 1];
    if cursor.x > 0 && cursor.x + size.x > PAGE_SIDE {
        *cursor = ivec2(0, used.y);
    }
    if used != IVec2::ZERO && (*cursor + size).max_element() > PAGE_SIDE {
        *cursor = IVec2::ZERO;
        pages.push(IVec2::ZERO);
    }
    let (page, corner) = (pages.len() - 1, *cursor);
    pages[page] = pages[page].max(corner + size);
    cursor.x += size.x;
    (page, corner)
}
