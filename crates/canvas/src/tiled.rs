//! A sprite that repeats across an area.

use std::sync::Arc;

use glam::{Affine2, vec2};
use greenroom_abstractions::AssetRef;
use greenroom_media::{Atlas, Image, Rect, SpriteInstance};

use crate::{Canvas, DrawError, FrameRef, Sprite, atlas};

/// How many copies may be in view: a 4K display of tiles of 3 pixels.
const MAX_COPIES: f32 = 1e6;

impl Canvas<'_> {
    /// Fills an area with copies of a sprite, edge to edge. Move the sprite to scroll them.
    /// The area cuts them off as a [clip](Self::set_clip) does, so it cannot be turned.
    pub fn tiled<'r>(
        &mut self,
        image: impl Into<AssetRef<'r, Image>>,
        area: Rect,
        sprite: impl Into<Sprite>,
    ) {
        let Some(image) = self.find(image.into()) else { return };
        let sprite = sprite.into().instance(image.size());
        self.repeat(image, area, sprite, sprite);
    }

    /// The same with a frame of an atlas.
    pub fn tiled_frame<'r, 'n>(
        &mut self,
        atlas: impl Into<AssetRef<'r, Atlas>>,
        frame: impl Into<FrameRef<'n>>,
        area: Rect,
        sprite: impl Into<Sprite>,
    ) {
        let Some((page, frame)) = self.find_frame(atlas.into(), frame.into()) else { return };
        let (wanted, whole) = atlas::place(frame, &sprite.into());
        if let Some(stored) = frame.part(wanted, whole) {
            self.repeat(page, area, whole, stored);
        }
    }

    /// `cell` is the room that each copy takes, of which a trimmed frame fills only some.
    fn repeat(
        &mut self,
        image: &Arc<Image>,
        area: Rect,
        cell: SpriteInstance,
        sprite: SpriteInstance,
    ) {
        self.clipped(area, |canvas| {
            let lattice = Affine2::from_cols(cell.across, cell.down, cell.origin);
            let to_cells = (canvas.transform * lattice).inverse();
            if !to_cells.is_finite() || canvas.visible().size().min_element() <= 0.0 {
                return;
            }
            let cells = canvas.visible().transformed(to_cells);
            let (first, count) = (cells.min.floor(), cells.max.ceil() - cells.min.floor());
            if count.element_product() > MAX_COPIES {
                let problem = format!("a tiled sprite may repeat {MAX_COPIES} times in view");
                return canvas.fail(|| DrawError::refused(problem, "use a larger tile"));
            }
            canvas.open_run(image);
            let columns = count.x as u32;
            canvas.list.sprites.extend((0..count.element_product() as u32).map(|copy| {
                let step = first + vec2((copy % columns) as f32, (copy / columns) as f32);
                SpriteInstance { origin: sprite.origin + lattice.matrix2 * step, ..sprite }
            }));
        });
    }
}
