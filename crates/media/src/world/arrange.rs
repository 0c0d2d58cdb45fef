use std::{mem::swap, sync::Arc};

use super::{
    MeshBatch, MeshInstance, World, append,
    frustum::Frustum,
    shadows::{Fit, view_corners},
};
use crate::{AlphaMode, Bounds, LightKind, Topology};

/// Lists that are kept between frames for their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// The batches and instances as they were added.
    batches: Vec<MeshBatch>,
    instances: Vec<MeshInstance>,
    /// For each batch: the first one with its mesh and material, and its own index.
    order: Vec<(usize, usize)>,
    placed: Vec<Placed>,
    /// Each visible blended instance: its depth, and its index in `placed`.
    blended: Vec<(f32, usize)>,
}

#[derive(Clone, Debug)]
struct Placed {
    batch: usize,
    instance: usize,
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
        self.lights.retain(|light| match light.kind {
            LightKind::Sun { .. } => true,
            LightKind::Point { position, range } | LightKind::Spot { position, range, .. } => {
                range > 0.0 && frustum.touches_sphere(position, range)
            }
        });

        let mut scratch = std::mem::take(&mut self.scratch);
        swap(&mut self.batches, &mut scratch.batches);
        swap(&mut self.instances, &mut scratch.instances);
        scratch.group();
        scratch.place(&frustum);
        self.keep_visible(&mut scratch);
        self.keep_casters(&scratch, aspect);

        // Holding on to a mesh here would keep it on the device.
        scratch.batches.clear();
        scratch.instances.clear();
        self.scratch = scratch;
    }

    fn keep_visible(&mut self, scratch: &mut Scratch) {
        let (eye, forward) = (self.camera.position(), -self.camera.transform.z_axis);
        scratch.blended.clear();
        for (index, placed) in scratch.placed.iter().enumerate().filter(|(_, it)| it.visible) {
            if scratch.batches[placed.batch].material.alpha_mode == AlphaMode::Blend {
                scratch.blended.push(((placed.bounds.center() - eye).dot(forward.into()), index));
            } else {
                scratch.copy(placed, &mut self.batches, &mut self.instances);
            }
        }
        scratch.blended.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, index) in &scratch.blended {
            scratch.copy(&scratch.placed[index], &mut self.batches, &mut self.instances);
        }
    }

    fn keep_casters(&mut self, scratch: &Scratch, aspect: f32) {
        let sun =
            self.sun().filter(|_| self.shadow_distance > 0.0).map(|sun| self.lights[sun].kind);
        let Some(LightKind::Sun { direction, shadows: true }) = sun else { return };
        let view = view_corners(&self.camera, aspect, self.shadow_distance);
        let visible = scratch.placed.iter().filter(|it| it.visible).map(|it| it.bounds);
        let Some(mut fit) = Fit::new(direction, view, visible) else { return };
        for placed in &scratch.placed {
            if casts_shadows(&scratch.batches[placed.batch]) && fit.admit(placed.bounds) {
                scratch.copy(placed, &mut self.casters, &mut self.instances);
            }
        }
        self.shadows = (!self.casters.is_empty()).then(|| fit.finish());
    }
}

fn casts_shadows(MeshBatch { mesh, material, .. }: &MeshBatch) -> bool {
    mesh.topology() == Topology::Triangles
        && material.alpha_mode != AlphaMode::Blend
        && !material.unlit
}

impl Scratch {
    /// Brings like batches together. Addresses find them, but never decide the order: they differ
    /// from run to run, and a replay must draw the same picture.
    fn group(&mut self) {
        let key = |index: usize| {
            let batch = &self.batches[index];
            (Arc::as_ptr(&batch.mesh), Arc::as_ptr(&batch.material), batch.mirrored)
        };
        self.order.clear();
        self.order.extend((0..self.batches.len()).map(|index| (index, index)));
        self.order.sort_unstable_by_key(|&(_, index)| (key(index), index));
        for group in self.order.chunk_by_mut(|a, b| key(a.1) == key(b.1)) {
            let first = group[0].1;
            group.iter_mut().for_each(|entry| entry.0 = first);
        }
        self.order.sort_unstable();
    }

    fn place(&mut self, frustum: &Frustum) {
        self.placed.clear();
        for &(_, batch) in &self.order {
            let MeshBatch { mesh, instances, .. } = &self.batches[batch];
            if mesh.indices().is_empty() {
                continue;
            }
            let end = self.instances.len().min(instances.end as usize);
            for instance in instances.start as usize..end {
                let transform = self.instances[instance].transform;
                if transform.is_finite() {
                    let bounds = mesh.bounds().transformed(transform);
                    let visible = frustum.touches(bounds);
                    self.placed.push(Placed { batch, instance, bounds, visible });
                }
            }
        }
    }

    fn copy(&self, placed: &Placed, batches: &mut Vec<MeshBatch>, into: &mut Vec<MeshInstance>) {
        let MeshBatch { mesh, material, mirrored, .. } = &self.batches[placed.batch];
        append(batches, into, (mesh, material, *mirrored), self.instances[placed.instance]);
    }
}
