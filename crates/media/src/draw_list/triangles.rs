use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::{Color, Filter, Image, MeshError, Rect, Scissor, SpriteRun, Sprites, Topology};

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

/// One corner of a flat triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    /// Where it is. For [`Triangles`], that is in the target's pixels from the top left.
    pub position: Vec2,
    /// The corner's place in the image, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// Multiplies the image's colours. It is premultiplied.
    pub tint: [u8; 4],
}

impl FlatVertex {
    /// A corner with a place in the image, and a colour that the image is multiplied by.
    pub fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position, uv, tint: color.premultiplied().to_bytes() }
    }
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

    /// The same, with each corner in the place of its index.
    pub fn corners(&self) -> impl Iterator<Item = FlatVertex> {
        self.indices.iter().map(|&index| self.vertices[usize::from(index)])
    }

    /// A run that looks as they do, and has no triangles yet.
    pub fn run(&self) -> SpriteRun {
        let mut run = SpriteRun::new(self.image.clone(), Sprites::Triangles(0..0));
        (run.filter, run.clip) = (self.filter, self.clip);
        run
    }

    /// The pixels that they may draw on in a target of this size, if there are any.
    pub fn scissor(&self, target: UVec2) -> Option<Scissor> {
        Scissor::new(self.clip, target)
    }
}
