use std::{collections::BTreeMap, sync::Arc};

use glam::{UVec2, Vec2};
use miette::Diagnostic;
use thiserror::Error;

use crate::{AtlasUserData, Clip, ClipFrame, Image, Rect, SpriteInstance};

/// A sprite sheet: frames cut from one or more images, and the clips that play them.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pages: Vec<Arc<Image>>,
    frames: Vec<AtlasFrame>,
    indices: BTreeMap<String, u32>,
    /// The animations, by name.
    pub clips: BTreeMap<String, Clip>,
    /// The areas that the artist marked, such as hit boxes, by name.
    pub slices: BTreeMap<String, Vec<SliceKey>>,
    /// What the artist attached to the sprite and its parts.
    pub user_data: AtlasUserData,
}

/// One picture in an [`Atlas`]. Lengths are in the page's pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasFrame {
    /// What the tool called it. In an Aseprite file, that is its index.
    pub name: String,
    /// The index of the page that holds it.
    pub page: usize,
    /// The frame's top left corner on the page.
    pub corner: UVec2,
    /// The size of what the page holds of it, when upright.
    pub trimmed_size: UVec2,
    /// Where that part lies in the whole picture.
    pub trim_offset: Vec2,
    /// The size of the whole picture, before its empty margins were trimmed.
    pub full_size: Vec2,
    /// Whether it lies on the page turned a quarter, which is clockwise unless the next says not.
    pub rotated: bool,
    /// Whether that turn is counter-clockwise, as libGDX packs.
    pub counter_clockwise: bool,
    /// The part of the whole picture that stretches, if it is a nine-slice.
    pub center: Option<Rect>,
    /// The default anchor: (0, 0) is the whole picture's top left and (1, 1) its bottom right.
    pub pivot: Vec2,
    /// How many of the page's pixels make one pixel when it is drawn: 2 for an `@2x` sheet.
    pub scale: f32,
    /// How long it is shown in an animation.
    pub seconds: f32,
}

/// A marked area of an [`Atlas`]'s pictures, from one frame until its next key.
#[derive(Clone, Debug, PartialEq)]
pub struct SliceKey {
    /// The index of the first frame that it applies to.
    pub from_frame: u32,
    /// The area, in the whole picture.
    pub area: Rect,
    /// The part that stretches, if it is a nine-slice, from the area's corner.
    pub center: Option<Rect>,
    /// The slice's pivot, from the area's corner.
    pub pivot: Option<Vec2>,
}

/// A frame that is not on any page of its [`Atlas`].
#[derive(Debug, Error, Diagnostic)]
#[error("frame `{0}` reaches outside its image")]
#[diagnostic(
    code(greenroom::media::atlas_frame),
    help("the sheet and its image do not belong together: export both again")
)]
pub struct AtlasError(String);

impl Atlas {
    /// Adds an image for frames to be cut from, and returns its index.
    pub fn add_page(&mut self, image: Arc<Image>) -> usize {
        self.pages.push(image);
        self.pages.len() - 1
    }

    /// Adds a frame, and returns its index. A name that is taken keeps its first meaning.
    pub fn add_frame(&mut self, frame: AtlasFrame) -> Result<u32, AtlasError> {
        let far_corner = frame.corner.saturating_add(frame.size_on_page());
        if self.pages.get(frame.page).is_none_or(|page| far_corner.cmpgt(page.size()).any()) {
            return Err(AtlasError(frame.name));
        }
        let index = self.frames.len() as u32;
        self.indices.entry(frame.name.clone()).or_insert(index);
        self.frames.push(frame);
        Ok(index)
    }

    /// Gives a frame another name. A name that is taken keeps its first meaning.
    pub fn add_alias(&mut self, name: impl Into<String>, index: u32) {
        if (index as usize) < self.frames.len() {
            self.indices.entry(name.into()).or_insert(index);
        }
    }

    /// The images that the frames are cut from.
    pub fn pages(&self) -> &[Arc<Image>] {
        &self.pages
    }

    /// The frames, in the order of the file.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// The index of the frame of this name.
    pub fn index_of(&self, name: &str) -> Option<u32> {
        self.indices.get(name).copied()
    }

    /// A looping clip of these frames, each shown for its own time.
    /// Indices that the atlas lacks are left out.
    pub fn clip_of(&self, indices: impl IntoIterator<Item = u32>) -> Clip {
        let step =
            |index| Some(ClipFrame { index, seconds: self.frames.get(index as usize)?.seconds });
        Clip { frames: indices.into_iter().filter_map(step).collect(), ..Clip::default() }
    }

    /// The slice of this name as it is in one frame, unless the artist hid it there.
    pub fn slice(&self, name: &str, frame: u32) -> Option<&SliceKey> {
        let begun = self.slices.get(name)?.iter().filter(|key| key.from_frame <= frame);
        begun.max_by_key(|key| key.from_frame).filter(|key| key.area.size().min_element() > 0.0)
    }

    /// The frame of this name, or else the slice where it first shows, as a nine-slice: the frame,
    /// an area of its whole picture, and the part of that which stretches, of at least one pixel.
    pub fn nine_slice(&self, name: &str) -> Option<(&AtlasFrame, Rect, Rect)> {
        let (frame, area, center) = if let Some(index) = self.index_of(name) {
            let frame = self.frames.get(index as usize)?;
            (frame, Rect::new(Vec2::ZERO, frame.full_size), frame.center)
        } else {
            let shown =
                self.slices.get(name)?.iter().filter(|it| it.area.size().min_element() > 0.0);
            let key = shown.min_by_key(|key| key.from_frame)?;
            let center = key.center.map(|it| Rect::new(key.area.min + it.min, it.size()));
            (self.frames.get(key.from_frame as usize)?, key.area, center)
        };
        let center = center.unwrap_or(area);
        let min = center.min.min(area.max - 1.0).max(area.min);
        Some((frame, area, Rect { min, max: center.max.max(min + 1.0).min(area.max) }))
    }
}

impl AtlasFrame {
    /// An upright, untrimmed frame on the first page, which is shown for a tenth of a second.
    pub fn new(name: impl Into<String>, corner: impl Into<UVec2>, size: impl Into<UVec2>) -> Self {
        let size = size.into();
        Self {
            name: name.into(),
            page: 0,
            corner: corner.into(),
            trimmed_size: size,
            trim_offset: Vec2::ZERO,
            full_size: size.as_vec2(),
            rotated: false,
            counter_clockwise: false,
            center: None,
            pivot: Vec2::ZERO,
            scale: 1.0,
            seconds: 0.1,
        }
    }

    /// The size at which the whole picture is drawn.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.full_size / self.scale
    }

    /// The width and height that it takes up on its page.
    #[inline]
    pub fn size_on_page(&self) -> UVec2 {
        let UVec2 { x, y } = self.trimmed_size;
        if self.rotated { UVec2::new(y, x) } else { UVec2::new(x, y) }
    }

    /// The sprite that shows what is stored of the `wanted` part, if all of it fills `whole`.
    #[inline]
    pub fn part(&self, wanted: Rect, whole: SpriteInstance) -> Option<SpriteInstance> {
        // These are all measured in the whole, upright picture.
        let stored = Rect::new(self.trim_offset, self.trimmed_size.as_vec2());
        if wanted == stored && !self.rotated && self.trimmed_size.min_element() > 0 {
            let (corner, size) = (self.corner, self.trimmed_size);
            let source = [corner.x, corner.y, size.x, size.y].map(|side| side as u16);
            return Some(SpriteInstance { source, ..whole });
        }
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
            let corner = self.corner.as_vec2() + inset;
            [corner.x, corner.y, size.x, size.y].map(|side| side as u16)
        };
        Some(if self.rotated && self.counter_clockwise {
            let source =
                source(Vec2::new(inset.y, stored.max.x - shown.max.x), Vec2::new(size.y, size.x));
            SpriteInstance { origin: origin + across, across: down, down: -across, source, ..whole }
        } else if self.rotated {
            let source =
                source(Vec2::new(stored.max.y - shown.max.y, inset.x), Vec2::new(size.y, size.x));
            SpriteInstance { origin: origin + down, across: -down, down: across, source, ..whole }
        } else {
            SpriteInstance { origin, across, down, source: source(inset, size), ..whole }
        })
    }
}
