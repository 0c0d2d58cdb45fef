use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use greenroom_media::{Color, DrawList, Image};

use super::{Bitmap, MAX_SIDE};

const ROW: usize = MAX_SIDE as usize * 4;

/// A square that bitmaps are packed into. Its image is only as tall as they reach, because every
/// change uploads all of it.
pub(super) struct Page {
    pub(super) shelves: AtlasAllocator,
    /// As it was when the last frame ended.
    pub(super) image: Arc<Image>,
    /// The pixels, if this frame has added to them.
    draft: Option<Vec<u8>>,
}

impl Page {
    pub(super) fn new() -> Self {
        Self {
            shelves: AtlasAllocator::new(size2(MAX_SIDE as i32, MAX_SIDE as i32)),
            image: Arc::new(Image::solid(Color::TRANSPARENT)),
            draft: None,
        }
    }

    /// Whether this frame has added to it.
    pub(super) fn is_changed(&self) -> bool {
        self.draft.is_some()
    }

    /// Adds a bitmap if there is room, and says where.
    pub(super) fn add(&mut self, bitmap: &Bitmap) -> Option<(AllocId, UVec2)> {
        let room = self.shelves.allocate(size2(bitmap.size.x as i32, bitmap.size.y as i32))?;
        let at = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        let draft = self.draft.get_or_insert_with(|| self.image.pixels().as_flattened().to_vec());
        draft.resize(draft.len().max((at.y + bitmap.size.y) as usize * ROW), 0);

        let rows = draft.chunks_mut(ROW).skip(at.y as usize);
        let mut colors = bitmap.colors.iter().copied();
        for (row, coverage) in rows.zip(bitmap.coverage.chunks(bitmap.size.x as usize)) {
            let pixels = row[at.x as usize * 4..].as_chunks_mut().0;
            for (pixel, &alpha) in pixels.iter_mut().zip(coverage) {
                let [r, g, b] = colors.next().unwrap_or([255; 3]);
                *pixel = [r, g, b, alpha];
            }
        }
        Some((room.id, at))
    }

    /// Makes the draft the image, also in the runs that were recorded with the old one.
    pub(super) fn publish(&mut self, list: &mut DrawList) {
        let Some(draft) = self.draft.take() else { return };
        let image = Image::new([MAX_SIDE, (draft.len() / ROW) as u32], draft);
        let image = Arc::new(image.expect("a draft has whole rows"));
        let in_passes = list.passes.iter_mut().flat_map(|pass| &mut pass.list.runs);
        for run in
            in_passes.chain(&mut list.runs).filter(|run| Arc::ptr_eq(&run.image, &self.image))
        {
            run.image = image.clone();
        }
        self.image = image;
    }
}
