use std::collections::{HashMap, hash_map::Entry};

use glam::{Mat4, UVec2, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{AlphaMode, Color, Filter, Mesh, MeshBatch, Resident, Shadows, World};
use greenroom_render::shading::{self, SurfaceKind};

use crate::{
    Result,
    geometry::{self, Part},
    gl::{Depth, Faces, Format, Gl, Layer, Mode, Program},
    images::Images,
    lights::LightPicker,
};

/// The samplers, in the order of their texture units.
const SAMPLERS: [&str; 6] =
    ["base_map", "finish_map", "normal_map", "occlusion_map", "emissive_map", "shadow_map"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    Shadow,
    Lit { lights: usize, shadows: bool },
}

/// Draws meshes: from the sun into the shadow map, and from the camera with their lights.
#[derive(Default)]
pub(crate) struct Forward {
    pub(crate) meshes: Resident<Mesh, Vec<Part>>,
    /// Whether the shadow map is of this frame.
    pub(crate) has_shadows: bool,
    shadow_map: Option<(Layer, Depth)>,
    programs: HashMap<(Pass, SurfaceKind), Program>,
    lights: LightPicker,
}

impl Forward {
    pub(crate) fn shadows(&mut self, gl: &Gl, images: &mut Images, world: &World) -> Result {
        let Some(shadows) = world.shadows else { return Ok(()) };
        let (map, _) = match &mut self.shadow_map {
            Some(map) => map,
            empty => {
                let size = UVec2::splat(Shadows::SIDE);
                let depth = Depth::new(gl, size)?;
                let map = Layer::new(gl, size, Format::Bytes, Some(&depth))?;
                map.texture.set_sampler(shading::clamped(Filter::Nearest));
                empty.insert((map, depth))
            }
        };
        map.bind();
        gl.clear(Color::WHITE, glow::DEPTH_BUFFER_BIT);
        self.draw(gl, images, world, Pass::Shadow, shadows.clip_from_world)?;
        self.has_shadows = true;
        Ok(())
    }

    /// Draws the world on the bound target.
    pub(crate) fn lit(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        size: UVec2,
    ) -> Result {
        self.lights.gather(world, &gl.can);
        if let Some((map, _)) = &self.shadow_map {
            map.texture.bind(SAMPLERS.len() - 1);
        }
        let pass = Pass::Lit { lights: self.lights.slots(), shadows: self.has_shadows };
        self.draw(
            gl,
            images,
            world,
            pass,
            world.camera.clip_from_world(size.x as f32 / size.y as f32),
        )
    }

    fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        pass: Pass,
        clip: Mat4,
    ) -> Result {
        let (batches, kind_of): (_, fn(&_) -> _) = match pass {
            Pass::Shadow => (&world.casters, SurfaceKind::shadow_of),
            Pass::Lit { .. } => (&world.batches, SurfaceKind::of),
        };
        let (scene, mut bound) = (shading::scene_uniforms(world), None);
        for batch @ MeshBatch { mesh, material, .. } in batches {
            let kind = kind_of(material);
            let program = match self.programs.entry((pass, kind)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(compile(gl, pass, kind)?),
            };
            if bound.replace(kind) != Some(kind) {
                program.bind();
                program.set("clip_from_world", &bytemuck::cast::<_, [Vec4; 4]>(clip));
                program.set("scene", &scene);
                program.set("lights", self.lights.uniforms());
            }
            let parts = self.meshes.get_or_upload(mesh, |mesh| geometry::upload(gl, mesh));
            let Some(parts) = gl.tolerate(parts.map_err(Refusal::of_mesh(mesh)))? else { continue };
            let Some(()) = gl.tolerate(set_material(gl, images, program, batch))? else { continue };

            let choose = pass != Pass::Shadow && self.lights.must_choose();
            for part in parts {
                part.vertices.feed(&geometry::LAYOUT);
                for instance in world.instances_of(batch) {
                    if choose {
                        self.lights.choose(mesh.bounds().transformed(instance.transform));
                        program.set("lights", self.lights.uniforms());
                    }
                    program.set("instance", &shading::instance_uniforms(instance));
                    gl.draw(mesh.topology(), &part.indices, 0..part.count);
                }
            }
        }
        Ok(())
    }
}

fn set_material(
    gl: &Gl,
    images: &mut Images,
    program: &Program,
    batch: &MeshBatch,
) -> Result<(), Refusal> {
    let material = &batch.material;
    // Unit 0 goes last, as an upload would disturb it.
    for (unit, map) in material.textures().into_iter().enumerate().rev() {
        if let Some((texture, srgb)) = map {
            let bound = images.bind_map(gl, unit, &texture.image, (texture.sampler, srgb));
            bound.map_err(Refusal::of_image(&texture.image))?;
        }
    }
    program.set("material", &shading::material_uniforms(material));
    program.set("uv_rows", &shading::uv_uniforms(material));
    let mode =
        if material.alpha_mode == AlphaMode::Blend { Mode::Translucent } else { Mode::Solid };

    gl.set_mode(mode, Faces { both: material.double_sided, mirrored: batch.mirrored });
    Ok(())
}

fn compile(gl: &Gl, pass: Pass, kind: SurfaceKind) -> Result<Program> {
    let mut defines = kind.defines();
    let main = match pass {
        Pass::Shadow => include_str!("shaders/shadow.frag").to_owned(),
        Pass::Lit { lights, shadows } => {
            defines += &format!("#define LIGHTS {lights}\n");
            if shadows {
                defines += &format!("#define SHADOWS {}.0\n", Shadows::SIDE);
            }
            let packing = include_str!("shaders/packing.glsl");
            [shading::LIGHTING, packing, include_str!("shaders/forward.frag")].concat()
        }
    };
    let vertex = [
        &defines,
        include_str!("shaders/mesh_inputs.vert"),
        shading::VARYINGS,
        shading::VERTEX,
        include_str!("shaders/mesh.vert"),
    ];
    let fragment = [
        &defines,
        shading::COLOR,
        include_str!("shaders/mesh_inputs.frag"),
        shading::VARYINGS,
        shading::SURFACE,
        shading::MATERIAL,
        &main,
    ];
    Program::new(gl, [&vertex, &fragment], &geometry::ATTRIBUTES, &SAMPLERS)
}
