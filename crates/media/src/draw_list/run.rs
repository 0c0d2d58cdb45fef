use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, UVec2, Vec2, Vec4};

use crate::{BlendMode, Blending, Color, Filter, Image, Rect};

/// Sprites that share an image, and so a draw call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpriteRun {
    /// The image that they are cut from.
    pub image: Arc<Image>,
    /// How it is sampled.
    pub filter: Filter,
    /// Whether smaller copies of it are sampled where it is drawn small.
    pub mipmaps: bool,
    /// From the sprites' coordinates to the target's pixels, which count from the top left.
    pub transform: Affine2,
    /// Multiplies each sprite's own tint.
    pub tint: Color,
    /// How they meet what is behind them.
    pub blending: Blending,
    /// The shader that they are drawn through, if any.
    pub shading: Option<RunShading>,
    /// The part of the target that it may draw on, in whole pixels.
    pub clip: Option<Rect>,
    /// The sprites, from back to front.
    pub sprites: Sprites,
}

/// Where a [`SpriteRun`]'s sprites are.
#[derive(Clone, Debug)]
pub enum Sprites {
    /// In [`DrawList::sprites`](crate::DrawList::sprites), which is uploaded every frame.
    Frame(Range<u32>),
    /// In a list that is uploaded once, such as a chunk of a tile map.
    Retained(Arc<[SpriteInstance]>),
    /// They are triangles, with their corners in [`DrawList::vertices`](crate::DrawList::vertices).
    Triangles(Range<u32>),
}

/// Where a [`SpriteRun`]'s shader and its values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunShading {
    /// In [`DrawList::shadings`](crate::DrawList::shadings).
    pub index: u32,
    /// Where its values begin in [`DrawList::instance_values`](crate::DrawList::instance_values).
    /// There is one for each sprite of the frame or each corner, and one for a whole retained list.
    pub first_value: u32,
    /// Whether the sprites are cut from the frame as it is so far, and not from the run's image.
    pub reads_frame: bool,
}

/// A parallelogram that shows part of an image. Either side of it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteInstance {
    /// Where the source's top left corner goes.
    pub origin: Vec2,
    /// From there to where its top right corner goes.
    pub across: Vec2,
    /// From there to where its bottom left corner goes.
    pub down: Vec2,
    /// Left, top, width and height in the image's pixels. Nothing outside it is ever sampled.
    pub source: [u16; 4],
    /// Multiplies the image's colours. It is premultiplied.
    pub tint: [u8; 4],
}

impl SpriteInstance {
    /// Where the source's top left, top right, bottom left and bottom right corners go.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        let Self { origin, across, down, .. } = *self;
        [origin, origin + across, origin + down, origin + across + down]
    }
}

impl SpriteRun {
    /// An untinted run in the target's pixels.
    pub fn new(image: Arc<Image>, sprites: Sprites) -> Self {
        Self {
            image,
            filter: Filter::default(),
            mipmaps: false,
            transform: Affine2::IDENTITY,
            tint: Color::WHITE,
            blending: BlendMode::Normal.blending(),
            shading: None,
            clip: None,
            sprites,
        }
    }

    /// Whether the two could be one draw call.
    pub fn looks_like(&self, other: &Self) -> bool {
        let shading = |run: &Self| run.shading.map(|it| it.index);
        Arc::ptr_eq(&self.image, &other.image)
            && (self.filter, self.mipmaps) == (other.filter, other.mipmaps)
            && (self.transform, self.clip) == (other.transform, other.clip)
            && (self.tint, self.blending) == (other.tint, other.blending)
            && shading(self) == shading(other)
            && !(self.reads_frame() || other.reads_frame())
    }

    /// Whether it is cut from the frame as it is so far.
    pub fn reads_frame(&self) -> bool {
        self.shading.is_some_and(|shading| shading.reads_frame)
    }

    /// Whether it needs more than the one shader that all other sprites share.
    pub fn is_shaded(&self) -> bool {
        self.shading.is_some() || self.mipmaps
    }

    /// The pixels that it may draw on in a target of this size, if there are any.
    pub fn scissor(&self, target: UVec2) -> Option<Scissor> {
        Scissor::new(self.clip, target)
    }

    /// What a sprite shader needs on a target of this size: two rows that lead to clip space, each
    /// with the size of a texel in w, and the premultiplied tint.
    pub fn uniforms(&self, target: UVec2) -> [Vec4; 3] {
        // At half a pixel's offset every sample falls between two texels, and rounding would pick.
        let is_sharp =
            self.filter == Filter::Nearest && !matches!(self.sprites, Sprites::Triangles(_));
        let nudge = if is_sharp { -1.0 / 128.0 } else { 0.0 };
        let scale = Vec2::new(2.0, -2.0) / target.as_vec2();
        let corner = Vec2::new(-1.0, 1.0) + scale * nudge;
        let clip = Affine2::from_scale_angle_translation(scale, 0.0, corner) * self.transform;
        let (rows, texel) = (glam::Mat3::from(clip), self.image.size().as_vec2().recip());
        let Color { r, g, b, a } = self.tint.premultiplied();
        [rows.row(0).extend(texel.x), rows.row(1).extend(texel.y), Vec4::new(r, g, b, a)]
    }
}

/// A rectangle of at least one pixel, wholly inside its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scissor {
    /// The rectangle's top left pixel, from the target's top left.
    pub corner: UVec2,
    /// The rectangle's width and height.
    pub size: UVec2,
}

impl Scissor {
    pub(super) fn new(clip: Option<Rect>, target: UVec2) -> Option<Self> {
        let pixel = |point: Vec2| point.round().as_uvec2().min(target);
        let (corner, end) =
            clip.map_or((UVec2::ZERO, target), |clip| (pixel(clip.min), pixel(clip.max)));
        corner.cmplt(end).all().then(|| Self { corner, size: end - corner })
    }
}
