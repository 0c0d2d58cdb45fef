use glam::{Vec2, vec2};
use greenroom_abstractions::AssetRef;
use greenroom_media::{Atlas, AtlasFrame, Rect, SpriteInstance};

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

impl Canvas<'_> {
    /// Draws a frame of an atlas as if it were the image that it was packed from, but anchored by
    /// its pivot unless the sprite says otherwise. Consecutive frames of one page are one draw call.
    pub fn frame<'r, 'n>(
        &mut self,
        atlas: impl Into<AssetRef<'r, Atlas>>,
        frame: impl Into<FrameRef<'n>>,
        sprite: impl Into<Sprite>,
    ) {
        let (atlas, frame) = (atlas.into(), frame.into());
        let label = DrawError::label(&atlas);
        let Some(atlas) = self.find(atlas) else { return };
        let index = match frame {
            FrameRef::Index(index) => Some(index),
            FrameRef::Name(name) => atlas.index_of(name),
        };
        let Some(found) = index.and_then(|index| atlas.frames().get(index as usize)) else {
            return self.fail(|| DrawError::no_frame(label, atlas, frame));
        };
        if let Some(instance) = instance(found, &sprite.into()) {
            self.open_run(&atlas.pages()[found.page]);
            self.list.sprites.push(instance);
        }
    }
}

/// The sprite that shows a frame, unless trimming left nothing of it to show.
#[inline]
fn instance(frame: &AtlasFrame, sprite: &Sprite) -> Option<SpriteInstance> {
    let wanted = match sprite.source {
        Some((corner, size)) => {
            let Rect { min, max } = Rect::new(corner.as_vec2(), size.as_vec2());
            Rect { min, max: max.min(frame.full_size) }
        }
        None => Rect::new(Vec2::ZERO, frame.full_size),
    };
    part_of(frame, wanted, sprite.place(wanted.size() / frame.scale, frame.pivot))
}

/// The sprite that shows what is stored of the `wanted` part of a frame, if all of it fills `whole`.
#[inline]
pub(crate) fn part_of(
    frame: &AtlasFrame,
    wanted: Rect,
    whole: SpriteInstance,
) -> Option<SpriteInstance> {
    // These are all measured in the whole, upright picture.
    let stored = Rect::new(frame.trim_offset, frame.trimmed_size.as_vec2());
    let shown = Rect { min: wanted.min.max(stored.min), max: wanted.max.min(stored.max) };
    let (size, inset) = (shown.size(), shown.min - stored.min);
    if size.min_element() <= 0.0 {
        return None;
    }

    let (right, below) = (whole.across / wanted.size().x, whole.down / wanted.size().y);
    let margin = shown.min - wanted.min;
    let origin = whole.origin + right * margin.x + below * margin.y;
    let (across, down) = (right * size.x, below * size.y);
    let source = |inset: Vec2, size: Vec2| {
        let corner = frame.corner.as_vec2() + inset;
        [corner.x, corner.y, size.x, size.y].map(|side| side as u16)
    };
    Some(if frame.rotated && frame.counter_clockwise {
        let source = source(vec2(inset.y, stored.max.x - shown.max.x), vec2(size.y, size.x));
        SpriteInstance { origin: origin + across, across: down, down: -across, source, ..whole }
    } else if frame.rotated {
        let source = source(vec2(stored.max.y - shown.max.y, inset.x), vec2(size.y, size.x));
        SpriteInstance { origin: origin + down, across: -down, down: across, source, ..whole }
    } else {
        SpriteInstance { origin, across, down, source: source(inset, size), ..whole }
    })
}
