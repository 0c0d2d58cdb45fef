//! The vertex side of the 3D passes: meshes on the device, their copies, and the draw calls.

mod layout;
mod morphs;
mod palettes;
mod parts;
mod runs;

use std::{convert::Infallible, sync::Arc};

use glam::{Affine3A, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{Mesh, MeshBatch, Resident, World};
use greenroom_render::shading;

pub(crate) use self::layout::Placing;
use self::{morphs::Morphs, palettes::PALETTE, parts::Geometry, runs::LightRuns};
use crate::{
    Result,
    gl::{Buffer, Gl, Program, Step},
    lights::LightPicker,
};

#[derive(Default)]
pub(crate) struct Meshes {
    resident: Resident<Mesh, Geometry>,
    /// The world's instances, on a device that has instancing.
    instances: Option<Buffer>,
    staged: Vec<[Vec4; 4]>,
    morphs: Morphs,
    runs: LightRuns,
}

impl Meshes {
    /// Uploads a little more of a mesh, and says whether it is all there.
    pub(crate) fn upload(&mut self, gl: &Gl, mesh: &Arc<Mesh>) -> Result<bool> {
        geometry_of(&mut self.resident, mesh).grow(gl, mesh)
    }

    /// Takes a world's instances, for all the passes that draw it.
    pub(crate) fn write(&mut self, gl: &Gl, world: &World) -> Result {
        self.morphs.begin_world();
        if gl.can.instancing {
            self.staged.clear();
            self.staged.extend(world.instances.iter().map(shading::instance_uniforms));
            match &self.instances {
                Some(buffer) => buffer.stream(&self.staged),
                None => self.instances = Some(Buffer::vertices(gl, &self.staged)?),
            }
        }
        Ok(())
    }

    /// Draws a batch of the world that was written, with the bound program, which is of its
    /// [`Placing`]. With a picker, each copy gets the `lights` that are chosen for it.
    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        program: &Program,
        (world, batch): (&World, &MeshBatch),
        mut picker: Option<&mut LightPicker>,
    ) -> Result<(), Refusal> {
        let (mesh, topology) = (&batch.mesh, batch.mesh.topology());
        let geometry = geometry_of(&mut self.resident, mesh);
        while !geometry.grow(gl, mesh).map_err(Refusal::of_mesh(mesh))? {}
        let (parts, placing) = (&geometry.parts, Placing::of(gl, batch));

        let mut fed = None;
        let mut feed = |vertices: &Buffer| {
            if fed.replace(vertices.name()) != Some(vertices.name()) {
                vertices.feed(&layout::VERTEX);
            }
        };
        let mut left = batch.instances.clone();
        left.end = left.end.min(world.instances.len() as u32);
        self.runs.begin();
        while let Some(run) =
            self.runs.next(program, (world, mesh), &mut left, picker.as_deref_mut())
        {
            if let (Placing::Instanced, Some(instances)) = (placing, &self.instances) {
                let _rows = instances.feed_extra(4, Step::Instance { first: run.start });
                for part in parts {
                    feed(&part.vertices);
                    gl.draw_instanced(topology, (&part.indices, part.count), run.len());
                }
                continue;
            }
            for index in run {
                let (joints, weights) = world.deformation_of(index);
                let morphed = if weights.iter().any(|&weight| weight != 0.0) {
                    self.morphs.of(gl, (mesh, parts), weights).map_err(Refusal::of_mesh(mesh))?
                } else {
                    &[]
                };
                let instance = &world.instances[index as usize];
                program.set("instance", &shading::instance_uniforms(instance));
                for (number, part) in parts.iter().enumerate() {
                    feed(morphed.get(number).unwrap_or(&part.vertices));
                    let _influences = match (placing, &part.skin) {
                        (Placing::Skinned(count), Some((influences, palette))) => {
                            set_palette(program, palette, joints);
                            Some(influences.feed_extra(count.div_ceil(4).into(), Step::Vertex))
                        }
                        _ => None,
                    };
                    gl.draw(topology, &part.indices, 0..part.count);
                }
            }
        }
        Ok(())
    }

    /// Frees the copies of what has been dropped, and says how many meshes are left.
    pub(crate) fn end_frame(&mut self) -> usize {
        self.morphs.end_frame();
        self.resident.sweep(drop);
        self.resident.copies().len()
    }
}

fn geometry_of<'a>(
    resident: &'a mut Resident<Mesh, Geometry>,
    mesh: &Arc<Mesh>,
) -> &'a mut Geometry {
    let Ok(geometry) = resident.get_or_upload(mesh, |it| Ok::<_, Infallible>(Geometry::new(it)));
    geometry
}

fn set_palette(program: &Program, palette: &[u16], joints: &[Affine3A]) {
    let mut rows = [[Vec4::ZERO; 3]; PALETTE];
    for (rows, &joint) in rows.iter_mut().zip(palette) {
        let joint = joints.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY);
        *rows = shading::transform_rows(joint);
    }
    program.set("palette", rows[..palette.len()].as_flattened());
}
