use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use glam::{IVec2, Vec2, ivec2};
use greenroom_media::{Grid, Rect};

use super::{Edge, Patch};
use crate::physics2d::geometry::grown;

/// How many cells a chunk spans, each way.
const SIDE: f32 = 8.0;
/// A chunk knows the patches that come this close to it, since they may hide its edges.
pub(super) const MARGIN: f32 = 1.0;

/// The parts of the plane in which a map may have colliders.
#[derive(Clone, Default)]
pub(super) struct Chunks {
    size: Vec2,
    /// By row, then column.
    chunks: BTreeMap<(i32, i32), Chunk>,
}

#[derive(Clone, Default)]
pub(super) struct Chunk {
    /// The indices of the objects' patches that reach into it.
    pub(super) objects: Vec<usize>,
    /// Made when something first comes near, so a large map costs no more than a small one.
    pub(super) contents: OnceLock<Arc<Contents>>,
}

pub(super) struct Contents {
    pub(super) patches: Vec<Patch>,
    pub(super) edges: Vec<Edge>,
}

impl Chunks {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { size: (grid.cell_size.as_vec2() * SIDE).max(Vec2::splat(32.0)), ..Self::default() }
    }

    pub(super) fn size(&self) -> Vec2 {
        self.size
    }

    /// Calls `change` with each chunk that a patch in this area could affect, and empties it.
    pub(super) fn invalidate(&mut self, area: Rect, mut change: impl FnMut(&mut Chunk)) {
        let (first, last) = self.range(grown(area, MARGIN));
        for key in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (y, x))) {
            let chunk = self.chunks.entry(key).or_default();
            chunk.contents.take();
            change(chunk);
        }
    }

    /// The chunks that an area overlaps, row by row, each with its own area.
    pub(super) fn near(&self, area: Rect) -> impl Iterator<Item = (Rect, &Chunk)> {
        let (first, last) = self.range(area);
        let row_from = move |y| Some(self.chunks.range((y, i32::MIN)..).next()?.0.0);
        std::iter::successors(row_from(first.y), move |&y| row_from(y + 1).filter(|_| y < last.y))
            .take_while(move |&y| y <= last.y && first.x <= last.x)
            .flat_map(move |y| self.chunks.range((y, first.x)..=(y, last.x)))
            .map(|(&(y, x), chunk)| {
                (Rect::new(ivec2(x, y).as_vec2() * self.size, self.size), chunk)
            })
    }

    fn range(&self, area: Rect) -> (IVec2, IVec2) {
        let [first, last] = [area.min, area.max].map(|it| (it / self.size).floor().as_ivec2());
        (first, last)
    }
}
