//! Small bitmaps that are made at the size that the target needs: glyphs, and the parts of
//! shapes. They share pages, so a panel with its text is one draw call.

mod bitmap;
mod grid;
mod page;

use std::collections::HashMap;

pub(crate) use bitmap::Bitmap;
use etagere::AllocId;
use glam::{Affine2, UVec2, Vec2};
use greenroom_media::{DrawList, Filter, Rect};
pub(crate) use grid::PixelGrid;
use page::Page;

use crate::{Canvas, DrawError, text::GlyphKey};

/// The side of a page, and so the longest side of a bitmap.
pub(crate) const MAX_SIDE: u32 = 512;
pub(crate) const MAX_PAGES: usize = 32;
/// A bitmap that has not been used for this many frames gives way, rather than a second page being
/// added. Each further page halves the wait, or text that never repeats would fill them all.
const STALE_FRAMES: u64 = 60;
/// A bitmap of the last frame may be yet to come in this one.
const MIN_STALE_FRAMES: u64 = 2;

/// What a bitmap shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Glyph(GlyphKey),
    /// The four corners of a rectangle. A stroke of 0 fills it.
    Corners {
        radius: u16,
        stroke: u16,
    },
    /// The ends and the middle of a line. The width is in parts of a pixel.
    Line {
        width: u16,
    },
    /// The sizes are in parts of a pixel.
    Circle {
        radius: u16,
        stroke: u16,
    },
}

/// A [`Bitmap`] on a page.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    page: usize,
    room: AllocId,
    pub(crate) source: Rect,
    pub(crate) corner: Vec2,
    pub(crate) zoom: f32,
    pub(crate) is_colored: bool,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct GlyphAtlas {
    slots: HashMap<Key, Slot>,
    pages: Vec<Page>,
    frame: u64,
    /// The least age at which bitmaps have been evicted in this frame.
    evicted: Option<u64>,
    /// Whether this frame has run out of room, after which it makes no more bitmaps.
    is_full: bool,
}

impl GlyphAtlas {
    pub(crate) fn end_frame(&mut self, list: &mut DrawList) {
        self.pages.iter_mut().for_each(|page| page.publish(list));
        (self.frame, self.evicted, self.is_full) = (self.frame + 1, None, false);
    }

    fn get(&mut self, key: Key, make: impl FnOnce() -> Option<Bitmap>) -> Option<Slot> {
        if let Some(slot) = self.slots.get_mut(&key) {
            slot.last_used = self.frame;
            return Some(*slot);
        }
        if self.is_full {
            return None;
        }
        // A glyph with no outline gets a clear pixel, so that it is not looked for again.
        let bitmap = make().unwrap_or_else(|| Bitmap::from_fn(UVec2::ONE, |_| 0.0));
        let stale_frames =
            (STALE_FRAMES >> self.pages.len().saturating_sub(1)).max(MIN_STALE_FRAMES);
        let slot = self
            .pack(&bitmap)
            .or_else(|| self.evict(stale_frames).pack(&bitmap))
            .or_else(|| self.grow().pack(&bitmap))
            .or_else(|| self.evict(1).pack(&bitmap));
        self.is_full = slot.is_none();
        self.slots.insert(key, slot?);
        slot
    }

    fn pack(&mut self, bitmap: &Bitmap) -> Option<Slot> {
        let &Bitmap { size, corner, zoom, .. } = bitmap;
        // Each page that a frame changes is copied and uploaded, so those come first.
        [true, false].into_iter().find_map(|is_changed| {
            let pages = self.pages.iter_mut().enumerate();
            pages.filter(|(_, page)| page.is_changed() == is_changed).find_map(|(index, page)| {
                let (room, at) = page.add(bitmap)?;
                let source = Rect::new(at.as_vec2(), size.as_vec2());
                let (is_colored, last_used) = (!bitmap.colors.is_empty(), self.frame);
                Some(Slot { page: index, room, source, corner, zoom, is_colored, last_used })
            })
        })
    }

    fn grow(&mut self) -> &mut Self {
        if self.pages.len() < MAX_PAGES {
            self.pages.push(Page::new());
        }
        self
    }

    /// Frees the bitmaps that have not been used for `age` frames.
    fn evict(&mut self, age: u64) -> &mut Self {
        if self.evicted.is_none_or(|least| age < least) {
            self.evicted = Some(age);
            let stale = self.slots.extract_if(|_, slot| self.frame - slot.last_used >= age);
            stale.for_each(|(_, slot)| self.pages[slot.page].shelves.deallocate(slot.room));
        }
        self
    }
}

impl Canvas<'_> {
    /// Finds or makes a bitmap, or remembers that there was no room for it. The next sprites are
    /// cut from its page, and placed in the target's pixels.
    pub(crate) fn open_bitmap(
        &mut self,
        atlas: &mut GlyphAtlas,
        key: Key,
        filter: Filter,
        make: impl FnOnce() -> Option<Bitmap>,
    ) -> Option<Slot> {
        let slot = atlas.get(key, make);
        match slot {
            Some(Slot { page, .. }) => {
                self.open_run_with(&atlas.pages[page].image, filter, Affine2::IDENTITY)
            }
            None => self.fail(|| DrawError::TooManyGlyphs),
        }
        slot
    }

    /// Opens the bitmap of a shape, and says where it is on its page.
    pub(crate) fn open_shape(&mut self, key: Key, make: impl FnOnce() -> Bitmap) -> Option<Rect> {
        let atlas = self.cache().glyph_atlas.clone();
        Some(
            self.open_bitmap(&mut atlas.borrow_mut(), key, Filter::Linear, || Some(make()))?.source,
        )
    }
}
