use std::{
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
};

use glam::{Mat4, UVec2, Vec3, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{
    AlphaMode, Color, Filter, Material, MeshBatch, Shader, Shading, Shadows, World,
};
use greenroom_render::{
    shaders::Programs,
    shading::{self, SurfaceKind},
};

use crate::{
    HAS_EFFECTS, Result,
    geometry::{Meshes, Placing},
    gl::{Depth, Faces, Format, Gl, Layer, Mode, Program},
    images::{Content, Images},
    lights::LightPicker,
    pictures::Pictures,
    shaded,
};

/// The samplers, in the order of their texture units.
const SAMPLERS: [&str; 8] = [
    "base_map",
    "finish_map",
    "normal_map",
    "occlusion_map",
    "emissive_map",
    "shadow_map",
    "greenroom_texture0",
    "greenroom_texture1",
];
const SHADOW_UNIT: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    Shadow,
    Lit { lights: usize, shadows: bool },
}

/// All that decides a mesh's program, but for a game's own shader.
type Key = (Pass, SurfaceKind, Placing);

/// Draws meshes: from the sun into the shadow map, and from the camera with their lights.
#[derive(Default)]
pub(crate) struct Forward {
    pub(crate) meshes: Meshes,
    /// Whether the shadow map, and so what `meshes` was given, is of this frame.
    pub(crate) has_shadows: bool,
    shadow_map: Option<(Layer, Depth)>,
    programs: HashMap<Key, Rc<Program>>,
    shaded: Programs<Key, Rc<Program>>,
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
        self.meshes.write(gl, world)?;
        map.bind();
        gl.clear(Color::WHITE, glow::DEPTH_BUFFER_BIT);
        self.draw(
            gl,
            images,
            world,
            Pass::Shadow,
            (shadows.clip_from_world, false, Shadows::SIDE),
        )?;
        self.has_shadows = true;
        Ok(())
    }

    /// Draws the world on the bound target.
    pub(crate) fn lit(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        &Pictures { size, is_top_down, .. }: &Pictures,
    ) -> Result {
        if !self.has_shadows {
            self.meshes.write(gl, world)?;
        }
        self.lights.gather(world, &gl.can);
        if let Some((map, _)) = &self.shadow_map {
            map.texture.bind(SHADOW_UNIT);
        }
        let pass = Pass::Lit { lights: self.lights.slots(), shadows: self.has_shadows };
        let clip = world.camera.clip_from_world(size.x as f32 / size.y as f32);
        let flip = Mat4::from_scale(Vec3::ONE.with_y(if is_top_down { -1.0 } else { 1.0 }));
        self.draw(gl, images, world, pass, (flip * clip, is_top_down, size.y))
    }

    /// The program of a batch, and the values of its surface shader if it is drawn through one.
    fn program(
        &mut self,
        gl: &Gl,
        key: Key,
        shading: Option<&Shading>,
    ) -> Result<(Rc<Program>, Option<Shading>)> {
        let compile_shaded = |shader: &Shader| compile(gl, key, Some(shader));
        if let Some(shading) = shading.filter(|_| HAS_EFFECTS)
            && let Some(found) =
                self.shaded.get(shading, key, compile_shaded, |it| gl.refuse(it))?
        {
            return Ok((found.program, Some(found.shading)));
        }
        let program = match self.programs.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compile(gl, key, None)?),
        };
        Ok((program.clone(), None))
    }

    fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        pass: Pass,
        (clip, is_flipped, height): (Mat4, bool, u32),
    ) -> Result {
        let batches = if pass == Pass::Shadow { &world.casters } else { &world.batches };
        let (scene, mut bound) = (shading::scene_uniforms(world), None);
        for batch @ MeshBatch { material, .. } in batches {
            let shading = world.shading_of(batch);
            let is_outline = pass == Pass::Shadow && shading.is_none();
            let kind_of = if is_outline { SurfaceKind::shadow_of } else { SurfaceKind::of };
            let key = (pass, kind_of(material), Placing::of(gl, batch));
            let (program, shading) = self.program(gl, key, shading)?;
            if bound.replace(program.clone()).is_none_or(|last| !Rc::ptr_eq(&last, &program)) {
                program.bind();
                program.set("clip_from_world", &bytemuck::cast::<_, [Vec4; 4]>(clip));
                program.set("scene", &scene);
                program.set("greenroom_rows", &[shaded::rows(height, is_flipped)]);
                program.set("lights", self.lights.uniforms());
            }
            let set = set_material(gl, images, &program, material, shading.as_ref());
            let Some(()) = gl.tolerate(set)? else { continue };
            let mode = match material.alpha_mode {
                AlphaMode::Blend => Mode::Translucent(material.blend.light_blending()),
                AlphaMode::Opaque | AlphaMode::Mask(_) => Mode::Solid,
            };
            let mirrored = batch.mirrored != is_flipped;
            gl.set_mode(mode, Faces { both: material.double_sided, mirrored });

            let choose = pass != Pass::Shadow && self.lights.must_choose();
            let picker = choose.then_some(&mut self.lights);
            gl.tolerate(self.meshes.draw(gl, &program, (world, batch), picker))?;
        }
        Ok(())
    }
}

fn set_material(
    gl: &Gl,
    images: &mut Images,
    program: &Program,
    material: &Material,
    shading: Option<&Shading>,
) -> Result<(), Refusal> {
    if let Some(shading) = shading {
        shaded::set_shading(gl, images, program, shading, SHADOW_UNIT + 1)?;
    }
    // Unit 0 goes last, as an upload would disturb it.
    for (unit, map) in material.textures().into_iter().enumerate().rev() {
        if let Some((texture, srgb)) = map {
            let content = if srgb { Content::Light } else { Content::Data };
            images.bind_map(gl, unit, &texture.image, (texture.sampler, content))?;
        }
    }
    program.set("material", &shading::material_uniforms(material));
    program.set("uv_rows", &shading::uv_uniforms(material));
    Ok(())
}

/// Says whether a surface shader compiles.
pub(crate) fn check(gl: &Gl, shader: &Shader) -> Result {
    let pass = Pass::Lit { lights: 0, shadows: false };
    compile(gl, (pass, SurfaceKind::default(), Placing::default()), Some(shader)).map(drop)
}

fn compile(gl: &Gl, (pass, kind, placing): Key, shader: Option<&Shader>) -> Result<Rc<Program>> {
    let mut defines = kind.defines() + shader.map_or("", |_| "#define SHADED\n");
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
    let vertex = placing.shader(&defines);
    let inputs = include_str!("shaders/mesh_inputs.frag");
    let before = [&defines, shading::COLOR, inputs, shading::VARYINGS, shading::SURFACE].concat();
    let (after, attributes) = ([shading::MATERIAL, &main].concat(), &placing.attributes());
    match shader {
        Some(shader) => {
            let fragment = (&*(before + shaded::INPUTS), shader, &*after);
            shaded::link(gl, &vertex, fragment, attributes, &SAMPLERS)
        }
        None => {
            Program::new(gl, [&[&vertex], &[&before, &after]], attributes, &SAMPLERS).map(Rc::new)
        }
    }
}
