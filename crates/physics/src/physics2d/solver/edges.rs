//! Lends the solver those edges of the map that a dynamic body could soon touch.
//!
//! The rest of the map is never in the solver, and so never in a snapshot. An edge is known by its
//! value, so a map that is made again leaves alone the contacts with all that stayed the same.

use std::collections::BTreeMap;

use glam::Vec2;
use greenroom_media::Rect;
use rapier2d::prelude::{ActiveHooks, ColliderBuilder, ColliderHandle};
use serde::{Deserialize, Serialize};

use super::{Solver, Step};
use crate::physics2d::{
    BodyKind,
    geometry::{from_solver, grown, to_solver},
    terrain::{Edge, Terrain},
};

/// Edges that no body is near are taken back once in this many steps.
const PRUNE_EVERY: u8 = 64;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Edges {
    lent: BTreeMap<Key, ColliderHandle>,
    steps_since_pruning: u8,
    /// Whether they are known to be those of the present map. Checking changes nothing if they are.
    #[serde(skip)]
    are_checked: bool,
    /// Kept only for its room.
    #[serde(skip)]
    needed: Vec<Key>,
}

/// The bits of an edge's ends and of its surface.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key([u32; 4], [u32; 5]);

impl Key {
    fn of(Edge { face, surface: it }: &Edge) -> Self {
        let ends = [face.from.x, face.from.y, face.to.x, face.to.y].map(f32::to_bits);
        let [friction, bounce] = [it.friction, it.bounce].map(f32::to_bits);
        Self(ends, [friction, bounce, it.layers, it.mask, it.is_one_way.into()])
    }

    fn is_in(self, terrain: &Terrain) -> bool {
        let start = Vec2::new(f32::from_bits(self.0[0]), f32::from_bits(self.0[1]));
        terrain.edges(grown(Rect::around([start]), 1.0)).any(|edge| Self::of(edge) == self)
    }
}

impl Solver {
    /// Has the next step compare its edges with the map's.
    pub(crate) fn doubt_edges(&mut self) {
        self.edges.are_checked = false;
    }

    /// Says whether the solver has to step, to take in what has changed.
    pub(super) fn update_edges(&mut self, step: Step) -> bool {
        let terrain = step.terrain;
        let has_map_changed = !std::mem::replace(&mut self.edges.are_checked, true)
            && self.take_back(|key| !key.is_in(terrain)) | self.lend_again(terrain);

        let mut strays = Vec::new();
        for tracked in self.bodies.values_mut().filter(|it| it.body.kind == BodyKind::Dynamic) {
            // The component's velocity lacks this step's impulses.
            let velocity = match tracked.body.impulse {
                Vec2::ZERO => tracked.body.velocity,
                _ => from_solver(self.world.bodies[tracked.handle].linvel()),
            };
            let travel = velocity.abs().max_element().min(step.scale.max_speed()) * step.dt;
            let (spot, margin) = (tracked.pose.position, step.scale.0);
            let needed = grown(Rect::new(spot, Vec2::ZERO), tracked.radius + travel + margin);
            if has_map_changed || tracked.reach.union(needed) != tracked.reach {
                tracked.reach = grown(needed, margin);
                strays.push((tracked.handle, tracked.reach));
            }
        }
        for &(handle, reach) in &strays {
            self.lend(terrain, reach);
            self.free(handle, step);
        }

        self.edges.steps_since_pruning = (self.edges.steps_since_pruning + 1) % PRUNE_EVERY;
        let mut has_pruned = false;
        if self.edges.steps_since_pruning == 0 {
            let mut needed = std::mem::take(&mut self.edges.needed);
            needed.clear();
            needed.extend(self.reaches().flat_map(|reach| terrain.edges(reach)).map(Key::of));
            needed.sort_unstable();
            has_pruned = self.take_back(|key| needed.binary_search(&key).is_err());
            self.edges.needed = needed;
        }
        has_map_changed || !strays.is_empty() || has_pruned
    }

    fn reaches(&self) -> impl Iterator<Item = Rect> {
        let dynamic = self.bodies.iter().filter(|(_, it)| it.body.kind == BodyKind::Dynamic);
        dynamic.map(|(_, it)| it.reach).filter(|reach| *reach != Rect::EMPTY)
    }

    /// Says whether any edge was missing.
    fn lend_again(&mut self, terrain: &Terrain) -> bool {
        let before = self.edges.lent.len();
        Vec::from_iter(self.reaches()).into_iter().for_each(|reach| self.lend(terrain, reach));
        self.edges.lent.len() > before
    }

    fn lend(&mut self, terrain: &Terrain, area: Rect) {
        for edge in terrain.edges(area) {
            self.edges.lent.entry(Key::of(edge)).or_insert_with(|| {
                let segment =
                    ColliderBuilder::segment(to_solver(edge.face.from), to_solver(edge.face.to))
                        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
                self.world.insert_collider(edge.surface.cover(segment), None)
            });
        }
    }

    /// Says whether there were any. The solver wakes the bodies that touched them.
    fn take_back(&mut self, is_unwanted: impl Fn(Key) -> bool) -> bool {
        let unwanted = self.edges.lent.extract_if(.., |&key, _| is_unwanted(key));
        unwanted.map(|(_, handle)| self.world.remove_collider(handle)).count() > 0
    }

    /// Moves a body out of the ground, if it was put there or the ground was put around it.
    fn free(&mut self, handle: rapier2d::prelude::RigidBodyHandle, step: Step) {
        let solved = &self.world.bodies[handle];
        let colliders = solved.colliders().iter().map(|&it| &self.world.colliders[it]);
        let way = colliders.filter(|it| !it.is_sensor()).take(1).find_map(|collider| {
            // A horseshoe's centre of mass is outside it, but that of a convex part is not.
            let shape = collider.shape();
            let part = shape.as_compound().map_or(shape, |whole| &*whole.shapes()[0].1);
            let pose = *solved.position() * *collider.position_wrt_parent()?;
            let center = from_solver(pose * part.mass_properties(1.0).local_com);
            step.terrain.way_out(center, &super::hooks::layers_of(collider))
        });
        if let Some(way) = way {
            let to = solved.translation() + to_solver(way);
            self.world.bodies[handle].set_translation(to, true);
        }
    }
}
