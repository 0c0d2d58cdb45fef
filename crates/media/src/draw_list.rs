use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, UVec2, Vec2, Vec4};

use crate::{Color, Filter, Image, MeshError, Rect, Topology, World};

/// One frame, as plain data that any renderer can draw: a background, a 3D world, sprites,
/// then triangles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// What shows where nothing is drawn, or `None` to leave that to the pipeline.
    /// The colour behind everything, which is not tone-mapped.
    pub background: Option<Color>,
    /// The 3D part. Without meshes, no 3D pass runs.
    pub world: World,
    /// The 2D part, from back to front.
    pub runs: Vec<SpriteRun>,
    /// The sprites that [`Sprites::Frame`] refers to.
    pub sprites: Vec<SpriteInstance>,
    /// What lies over all the sprites, from back to front.
    pub triangles: Vec<Triangles>,
}

/// Sprites that share an image, and so a draw call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpriteRun {
    /// The image that they are cut from.
    pub image: Arc<Image>,
    /// How it is sampled.
    pub filter: Filter,
    /// From the sprites' coordinates to the target's pixels, which count from the top left.
    pub transform: Affine2,
    /// Multiplies each sprite's own tint.
    pub tint: Color,
    /// The part of the target that it may draw on, in whole pixels.
    pub clip: Option<Rect>,
    /// The sprites, from back to front.
    pub sprites: Sprites,
}

/// Where a [`SpriteRun`]'s sprites are.
#[derive(Clone, Debug)]
pub enum Sprites {
    /// In [`DrawList::sprites`], which is uploaded every frame.
    Frame(Range<u32>),
    /// In a list that is uploaded once, such as a chunk of a tile map.
    Retained(Arc<[SpriteInstance]>),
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

impl DrawList {
    /// Empties the list and keeps its memory for the next frame.
    pub fn clear(&mut self) {
        self.background = None;
        self.world.clear();
        self.runs.clear();
        self.sprites.clear();
        self.triangles.clear();
    }
}

impl SpriteRun {
    /// An untinted run in the target's pixels.
    pub fn new(image: Arc<Image>, sprites: Sprites) -> Self {
        Self {
            image,
            filter: Filter::default(),
            transform: Affine2::IDENTITY,
            tint: Color::WHITE,
            clip: None,
            sprites,
        }
    }

    /// The pixels that it may draw on in a target of this size, if there are any.
    pub fn scissor(&self, target: UVec2) -> Option<Scissor> {
        Scissor::new(self.clip, target)
    }

    /// The run's sprites, if they are many and plain enough for a much simpler shader:
    /// hundreds, each of which shows the whole image with no tint.
    pub fn plain_sprites<'a>(&self, list: &'a DrawList) -> Option<&'a [SpriteInstance]> {
        const MIN_SPRITES: usize = 256;
        let Sprites::Frame(range) = &self.sprites else { return None };
        let sprites = list.sprites.get(range.start as usize..range.end as usize)?;
        let UVec2 { x, y } = self.image.size();
        let is_plain =
            |it: &SpriteInstance| it.source == [0, 0, x as u16, y as u16] && it.tint == [255; 4];
        (sprites.len() >= MIN_SPRITES && self.tint == Color::WHITE && sprites.iter().all(is_plain))
            .then_some(sprites)
    }

    /// What a sprite shader needs on a target of this size: two rows that lead to clip space, each
    /// with the size of a texel in w, and the premultiplied tint.
    pub fn uniforms(&self, target: UVec2) -> [Vec4; 3] {
        // At half a pixel's offset every sample falls between two texels, and rounding would pick.
        let nudge = if self.filter == Filter::Nearest { -1.0 / 128.0 } else { 0.0 };
        let scale = Vec2::new(2.0, -2.0) / target.as_vec2();
        let corner = Vec2::new(-1.0, 1.0) + scale * nudge;
        let clip = Affine2::from_scale_angle_translation(scale, 0.0, corner) * self.transform;
        let (rows, texel) = (glam::Mat3::from(clip), self.image.size().as_vec2().recip());
        let Color { r, g, b, a } = self.tint.premultiplied();
        [rows.row(0).extend(texel.x), rows.row(1).extend(texel.y), Vec4::new(r, g, b, a)]
    }
}

/// Flat triangles that share an image, and so a draw call. Either side of them is drawn.
#[derive(Clone, Debug)]
pub struct Triangles {
    /// The image that they show.
    pub image: Arc<Image>,
    /// How it is sampled.
    pub filter: Filter,
    /// The part of the target that they may draw on, in whole pixels.
    pub clip: Option<Rect>,
    vertices: Vec<FlatVertex>,
    indices: Vec<u16>,
}

/// One corner of some [`Triangles`].
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    /// Where it is, in the target's pixels from the top left.
    pub position: Vec2,
    /// The corner's place in the image, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// Multiplies the image's colours. It is premultiplied.
    pub tint: [u8; 4],
}

impl Triangles {
    /// Unclipped triangles, if the indices fit the vertices.
    pub fn new(
        image: Arc<Image>,
        vertices: Vec<FlatVertex>,
        indices: Vec<u16>,
    ) -> Result<Self, MeshError> {
        // WebGL 2 takes the last index to mean the end of a strip.
        let count = vertices.len().min(u16::MAX.into());
        if let Some(&index) = indices.iter().find(|&&index| usize::from(index) >= count) {
            return Err(MeshError::Index { index: index.into(), vertices: count });
        }
        if !indices.len().is_multiple_of(3) {
            return Err(MeshError::Count { indices: indices.len(), topology: Topology::Triangles });
        }
        Ok(Self { image, filter: Filter::default(), clip: None, vertices, indices })
    }

    /// The corners.
    pub fn vertices(&self) -> &[FlatVertex] {
        &self.vertices
    }

    /// Three corners for each triangle.
    pub fn indices(&self) -> &[u16] {
        &self.indices
    }

    /// The pixels that they may draw on in a target of this size, if there are any.
    pub fn scissor(&self, target: UVec2) -> Option<Scissor> {
        Scissor::new(self.clip, target)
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
    fn new(clip: Option<Rect>, target: UVec2) -> Option<Self> {
        let pixel = |point: Vec2| point.round().as_uvec2().min(target);
        let (corner, end) =
            clip.map_or((UVec2::ZERO, target), |clip| (pixel(clip.min), pixel(clip.max)));
        corner.cmplt(end).all().then(|| Self { corner, size: end - corner })
    }
}

/// What a renderer wipes when it starts a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clear {
    /// The frame's new colour, or `None` to draw over the last frame.
    pub color: Option<Color>,
    /// Whether the scene's depth is cleared.
    pub depth: bool,
    /// Whether the scene's stencil is cleared, where it has one.
    pub stencil: bool,
}

impl Clear {
    /// Everything, to the list's background or else to black.
    pub fn all(list: &DrawList) -> Self {
        Self { color: Some(list.background.unwrap_or(Color::BLACK)), depth: true, stencil: true }
    }
}
