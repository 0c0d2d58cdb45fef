mod run;
mod triangles;

use std::{mem::swap, ops::Range, sync::Arc};

use glam::Vec4;

pub use self::{
    run::{RunShading, Scissor, SpriteInstance, SpriteRun, Sprites},
    triangles::{FlatVertex, Triangles},
};
use crate::{Color, Image, Name, Shading, World};

/// One frame, as plain data that any renderer can draw: a background, a 3D world, sprites,
/// then triangles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// What is drawn into render targets before all else, in this order.
    pub passes: Vec<TargetPass>,
    /// The colour behind everything, which is not tone-mapped, or `None` to leave that to the
    /// pipeline.
    pub background: Option<Color>,
    /// The 3D part. Without meshes, no 3D pass runs.
    pub world: World,
    /// The 2D part, from back to front.
    pub runs: Vec<SpriteRun>,
    /// The sprites that [`Sprites::Frame`] refers to.
    pub sprites: Vec<SpriteInstance>,
    /// The corners that [`Sprites::Triangles`] refers to, three for each triangle.
    pub vertices: Vec<FlatVertex>,
    /// The shaders that a [`RunShading`] refers to.
    pub shadings: Vec<Shading>,
    /// The [values](crate::ShaderValues::instance) that it refers to.
    pub instance_values: Vec<[Vec4; 2]>,
    /// What lies over all the sprites, from back to front.
    pub triangles: Vec<Triangles>,
    /// What the game asks of the pipeline's effects. The last order for a job counts.
    pub effect_orders: Vec<EffectOrder>,
    /// The emptied lists of earlier passes.
    spare: Vec<DrawList>,
}

/// What a render target holds in one frame.
#[derive(Clone, Debug)]
pub struct TargetPass {
    /// The image that [stands for](Image::target) it.
    pub target: Arc<Image>,
    /// Its picture, which is transparent without a background. It has no passes of its own.
    pub list: DrawList,
}

/// What one frame asks of a shader job of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EffectOrder {
    /// The job.
    pub job: Name,
    /// The flags in the place of those in its file, or `None` to skip it.
    pub flags: Option<[Vec4; 8]>,
}

impl DrawList {
    /// Empties the list and keeps its memory for the next frame.
    pub fn clear(&mut self) {
        while !self.passes.is_empty() {
            self.drop_pass();
        }
        self.background = None;
        self.world.clear();
        self.runs.clear();
        self.sprites.clear();
        self.vertices.clear();
        self.shadings.clear();
        self.instance_values.clear();
        self.triangles.clear();
        self.effect_orders.clear();
    }

    /// Becomes the empty list of a pass, and gives what it was, for [`end_pass`](Self::end_pass).
    #[must_use]
    pub fn begin_pass(&mut self) -> Self {
        let empty = self.spare.pop().unwrap_or_default();
        self.exchange(empty)
    }

    /// Becomes the `outer` list again, with what it has been since as the pass of a target.
    pub fn end_pass(&mut self, outer: Self, target: Arc<Image>) {
        let list = self.exchange(outer);
        self.passes.push(TargetPass { target, list });
    }

    /// Takes the last pass back, and keeps its memory.
    pub fn drop_pass(&mut self) {
        if let Some(TargetPass { mut list, .. }) = self.passes.pop() {
            list.clear();
            self.spare.push(list);
        }
    }

    /// Exchanges all but what belongs to the whole frame.
    fn exchange(&mut self, mut other: Self) -> Self {
        swap(self, &mut other);
        swap(&mut self.passes, &mut other.passes);
        swap(&mut self.effect_orders, &mut other.effect_orders);
        swap(&mut self.spare, &mut other.spare);
        other
    }

    /// A run's sprites, of which a run of triangles has none.
    pub fn sprites_of<'a>(&'a self, run: &'a SpriteRun) -> &'a [SpriteInstance] {
        match &run.sprites {
            Sprites::Frame(range) => part(&self.sprites, range),
            Sprites::Retained(sprites) => sprites,
            Sprites::Triangles(_) => &[],
        }
    }

    /// The corners of a run's triangles, of which a run of sprites has none.
    pub fn vertices_of(&self, run: &SpriteRun) -> &[FlatVertex] {
        if let Sprites::Triangles(range) = &run.sprites { part(&self.vertices, range) } else { &[] }
    }

    /// Whether it has a render target, a shader or mipmaps, which a renderer may be built without.
    pub fn needs_effects(&self) -> bool {
        !(self.passes.is_empty() && self.world.shadings.is_empty())
            || self.runs.iter().any(SpriteRun::is_shaded)
    }
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    all.get(range.start as usize..all.len().min(range.end as usize)).unwrap_or_default()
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
