//! Where the colliders are that move between the solver's steps: characters, and platforms while it
//! is idle. rapier's own tree could be told, but it lists each such move until it next steps.

use greenroom_media::Rect;
use rapier2d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        partitioning::Bvh,
    },
    prelude::ColliderHandle,
};
use serde::{Deserialize, Serialize};

use crate::physics2d::geometry::to_solver;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Drift {
    /// A leaf is the index of a handle.
    tree: Bvh,
    /// In the order of their indices.
    handles: Vec<ColliderHandle>,
}

impl Drift {
    pub(super) fn put(&mut self, handle: ColliderHandle, bounds: Rect) {
        if let Err(at) = self.find(index(handle)) {
            self.handles.insert(at, handle);
        }
        // With room to spare, most moves leave the tree alone.
        let margin = bounds.size().min_element() / 4.0;
        self.tree.reinsert_or_update_with_change_detection(aabb(bounds), index(handle), margin);
    }

    pub(super) fn has(&self, handle: ColliderHandle) -> bool {
        self.tree.leaf_node(index(handle)).is_some()
    }

    /// Moves each collider to its present bounds, or forgets one that has none.
    pub(super) fn update(&mut self, bounds_of: impl Fn(ColliderHandle) -> Option<Rect>) {
        for at in (0..self.handles.len()).rev() {
            match bounds_of(self.handles[at]) {
                Some(bounds) => self.put(self.handles[at], bounds),
                None => self.tree.remove(index(self.handles.remove(at))),
            }
        }
    }

    pub(super) fn near(&self, area: Rect) -> impl Iterator<Item = ColliderHandle> {
        let area = aabb(area);
        let leaves = self.tree.leaves(move |node| node.aabb().intersects(&area));
        leaves.filter_map(|leaf| Some(self.handles[self.find(leaf).ok()?]))
    }

    fn find(&self, leaf: u32) -> Result<usize, usize> {
        self.handles.binary_search_by_key(&leaf, |&handle| index(handle))
    }
}

fn index(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

pub(super) fn aabb(area: Rect) -> Aabb {
    Aabb::new(to_solver(area.min), to_solver(area.max))
}
