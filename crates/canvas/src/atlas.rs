use std::sync::Arc;

use glam::Vec2;
use greenroom_abstractions::AssetRef;
use greenroom_media::{Atlas, AtlasFrame, Image, Rect, SpriteInstance};

use crate::{Canvas, DrawError, Sprite};

/// A frame of an [`Atlas`]. An index or a name converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameRef<'a> {
    /// Its place in the atlas, which is what a clip gives.
    Index(u32),
    /// Its name.
    Name(&'a str),
}

impl From<u32> for FrameRef<'_> {
    fn from(index: u32) -> Self {
        Self::Index(index)
    }
}

impl<'a> From<&'a str> for FrameRef<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> Canvas<'a> {
    /// Draws a frame of an atlas as if it were the image that it was packed from, but anchored by
    /// its pivot unless the sprite says otherwise. Consecutive frames of one page are one draw call.
    #[inline]
    pub fn frame<'r, 'n>(
        &mut self,
        atlas: impl Into<AssetRef<'r, Atlas>>,
        frame: impl Into<FrameRef<'n>>,
        sprite: impl Into<Sprite>,
    ) {
        let Some((page, found)) = self.find_frame(atlas.into(), frame.into()) else { return };
        let (wanted, whole) = place(found, &sprite.into());
        if let Some(instance) = found.part(wanted, whole) {
            self.open_run(page);
            self.list.sprites.push(instance);
        }
    }

    /// Finds a frame and its page, or remembers why not.
    #[inline]
    pub(crate) fn find_frame<'r>(
        &mut self,
        atlas: AssetRef<'r, Atlas>,
        frame: FrameRef,
    ) -> Option<(&'r Arc<Image>, &'r AtlasFrame)>
    where
        'a: 'r,
    {
        let label = DrawError::label(&atlas);
        let atlas = match (atlas, self.last_atlas) {
            (AssetRef::Shared(atlas), _) => atlas,
            (_, Some((name, atlas))) if name == label => atlas,
            (AssetRef::Handle(handle), _) => {
                let atlas = self.find(handle.into())?;
                self.last_atlas.insert((label, atlas)).1
            }
        };
        let index = match frame {
            FrameRef::Index(index) => Some(index),
            FrameRef::Name(name) => atlas.index_of(name),
        };
        let Some(found) = index.and_then(|index| atlas.frames().get(index as usize)) else {
            self.fail(|| DrawError::no_frame(label, atlas, frame));
            return None;
        };
        Some((&atlas.pages()[found.page], found))
    }
}

/// The part of a frame that a sprite asks for, and where all of that goes.
#[inline]
pub(crate) fn place(frame: &AtlasFrame, sprite: &Sprite) -> (Rect, SpriteInstance) {
    let wanted = match sprite.source {
        Some((corner, size)) => {
            let Rect { min, max } = Rect::new(corner.as_vec2(), size.as_vec2());
            Rect { min, max: max.min(frame.full_size) }
        }
        None => Rect::new(Vec2::ZERO, frame.full_size),
    };
    (wanted, sprite.place(wanted.size() / frame.scale, frame.pivot))
}
