use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, UVec2, Vec2, Vec4};

use crate::{Color, Filter, Image, World};

/// One frame, as plain data that any renderer can draw: a background, a 3D world, then sprites.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// What shows where nothing is drawn, or `None` to leave that to the pipeline.
    /// It is not tone-mapped.
    pub background: Option<Color>,
    /// The 3D part. Without meshes, no 3D pass runs.
    pub world: World,
    /// The 2D part, from back to front.
    pub runs: Vec<SpriteRun>,
    /// The sprites that [`Sprites::Frame`] refers to.
    pub sprites: Vec<SpriteInstance>,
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

impl DrawList {
    /// Empties the list and keeps its memory for the next frame.
    pub fn clear(&mut self) {
        self.background = None;
        self.world.clear();
        self.runs.clear();
        self.sprites.clear();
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
            sprites,
        }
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
