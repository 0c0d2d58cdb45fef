use std::{mem::swap, sync::Arc};

use super::{
    frustum::Frustum,
    shadows::{ShadowFitter, Subject},
};
use crate::{Bounds, Deformation, Light, LightKind, MeshBatch, MeshInstance, Topology, World};

/// Memory that arranging reuses from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// The instances that are yet to be turned to the camera.
    pub(super) billboards: Vec<usize>,
    /// The batches, the instances and their deformations as they were added.
    batches: Vec<MeshBatch>,
    instances: Vec<MeshInstance>,
    deformations: Vec<Deformation>,
    /// For each batch: the first one with its mesh and material, and its own index.
    order: Vec<(usize, usize)>,
    /// Every instance that has something to draw.
    placed: Vec<Placed>,
    /// Each visible blended instance: its depth, and its index in `placed`.
    blended: Vec<(f32, usize)>,
    pub(super) shadows: ShadowFitter,
    /// The batches of the shadow map that is being filled.
    casters: Vec<MeshBatch>,
}

#[derive(Clone, Debug)]
struct Placed {
    batch: usize,
    instance: usize,
    /// In the world.
    bounds: Bounds,
    visible: bool,
}

impl World {
    /// Leaves out what cannot be seen on a target of this width over height, groups the rest into
    /// few batches, sorts blended meshes from far to near, and finds what casts shadows.
    ///
    /// Call it once, after everything is added. It reuses its memory from frame to frame.
    pub fn arrange(&mut self, aspect: f32) {
        let frustum = Frustum::new(self.camera.clip_from_world(aspect));
        let is_seen = |light: &Light| match light.kind {
            LightKind::Sun { .. } => true,
            LightKind::Point { position, range } | LightKind::Spot { position, range, .. } => {
                range > 0.0 && frustum.touches_sphere(position, range)
            }
        };
        self.lights.retain(is_seen);
        self.scratch.shadows.spots.retain(is_seen);

        let mut scratch = std::mem::take(&mut self.scratch);
        swap(&mut self.batches, &mut scratch.batches);
        swap(&mut self.instances, &mut scratch.instances);
        swap(&mut self.deformations, &mut scratch.deformations);
        for index in scratch.billboards.drain(..) {
            if let Some(MeshInstance { transform, .. }) = scratch.instances.get_mut(index) {
                transform.matrix3 = self.camera.transform.matrix3 * transform.matrix3;
            }
        }
        group(&mut scratch);
        place(self, &mut scratch, &frustum);
        keep_visible(self, &mut scratch);
        keep_casters(self, &mut scratch, aspect);

        // Holding on to a mesh here would keep it on the device.
        scratch.batches.clear();
        scratch.instances.clear();
        scratch.deformations.clear();
        self.scratch = scratch;
    }
}

fn keep_visible(world: &mut World, scratch: &mut Scratch) {
    let (eye, forward) = (world.camera.position(), -world.camera.transform.z_axis);
    scratch.blended.clear();
    for (index, placed) in scratch.placed.iter().enumerate().filter(|(_, it)| it.visible) {
        if scratch.batches[placed.batch].material.is_see_through() {
            scratch.blended.push(((placed.bounds.center() - eye).dot(forward.into()), index));
        } else {
            copy(scratch, placed, world, List::Visible);
        }
    }
    scratch.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    for &(_, index) in &scratch.blended {
        copy(scratch, &scratch.placed[index], world, List::Visible);
    }
}

fn keep_casters(world: &mut World, scratch: &mut Scratch, aspect: f32) {
    let subjects = scratch.placed.iter().map(|placed| Subject {
        bounds: placed.bounds,
        is_visible: placed.visible,
        casts: casts_shadows(&scratch.batches[placed.batch]),
    });
    scratch.shadows.fit(world, aspect, subjects);
    for map in 0..world.shadows.len() {
        // Each map starts on an empty list, so that none of its casters joins another map's batch.
        swap(&mut world.casters, &mut scratch.casters);
        for &index in &scratch.shadows.chosen[world.shadows[map].casters.clone()] {
            copy(scratch, &scratch.placed[index], world, List::Casters);
        }
        swap(&mut world.casters, &mut scratch.casters);
        let start = world.casters.len();
        world.casters.append(&mut scratch.casters);
        world.shadows[map].casters = start..world.casters.len();
    }
}

fn casts_shadows(MeshBatch { mesh, material, .. }: &MeshBatch) -> bool {
    mesh.topology() == Topology::Triangles && !material.is_see_through() && !material.unlit
}

/// Brings like batches together. Addresses find them, but never decide the order: they differ
/// from run to run, and a replay must draw the same picture.
fn group(scratch: &mut Scratch) {
    let key = |index: usize| {
        let batch = &scratch.batches[index];
        (Arc::as_ptr(&batch.mesh), Arc::as_ptr(&batch.material), batch.variant())
    };
    scratch.order.clear();
    scratch.order.extend((0..scratch.batches.len()).map(|index| (index, index)));
    scratch.order.sort_unstable_by_key(|&(_, index)| (key(index), index));
    for group in scratch.order.chunk_by_mut(|a, b| key(a.1) == key(b.1)) {
        let first = group[0].1;
        group.iter_mut().for_each(|entry| entry.0 = first);
    }
    scratch.order.sort_unstable();
}

fn place(world: &World, scratch: &mut Scratch, frustum: &Frustum) {
    scratch.placed.clear();
    for &(_, batch) in &scratch.order {
        let MeshBatch { mesh, instances, .. } = &scratch.batches[batch];
        if mesh.indices().is_empty() {
            continue;
        }
        let end = scratch.instances.len().min(instances.end as usize);
        for instance in instances.start as usize..end {
            let transform = scratch.instances[instance].transform;
            let bent = scratch.deformations.get(instance).map(|it| it.bounds(world, mesh));
            let is_sound = bent.is_none_or(|it| it.min.is_finite() && it.max.is_finite());
            if transform.is_finite() && is_sound {
                let bounds = bent.unwrap_or(mesh.bounds()).transformed(transform);
                let visible = frustum.touches(bounds);
                scratch.placed.push(Placed { batch, instance, bounds, visible });
            }
        }
    }
}

#[derive(Clone, Copy)]
enum List {
    Visible,
    Casters,
}

/// Adds an instance to one of the world's lists of batches. Its joints and weights stay shared.
fn copy(scratch: &Scratch, placed: &Placed, world: &mut World, list: List) {
    let to = match list {
        List::Visible => &mut world.batches,
        List::Casters => &mut world.casters,
    };
    let batch = &scratch.batches[placed.batch];
    let like = (&batch.mesh, &batch.material, batch.variant());
    MeshBatch::append(to, &mut world.instances, like, scratch.instances[placed.instance]);
    if batch.skinned || batch.morphed {
        let deformation = scratch.deformations.get(placed.instance).cloned().unwrap_or_default();
        deformation.put_last(&mut world.deformations, &world.instances);
    }
}
