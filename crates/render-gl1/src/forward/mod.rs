//! Draws meshes: from the lights into the shadow atlas, and from the camera with their lights.

mod backdrop;
mod programs;

use std::rc::Rc;

use glam::{Mat4, UVec2, Vec3, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{AlphaMode, Color, Filter, Material, MeshBatch, Shading, ShadowMap, World};
use greenroom_render::shading::{self, Lighting, SurfaceKind};

pub(crate) use self::{backdrop::Backdrop, programs::check};
use self::{
    backdrop::BackdropPass,
    programs::{Input, MeshPrograms, Pass},
};
use crate::{
    Result,
    geometry::Meshes,
    gl::{Depth, Faces, Format, Gl, Layer, Mode, Program},
    images::{Content, Images},
    lights::LightPicker,
    pictures::Pictures,
    shaded,
    skybox::SkyboxPass,
};

#[derive(Default)]
pub(crate) struct Forward {
    pub(crate) meshes: Meshes,
    /// Whether the shadow atlas, and so what `meshes` was given, is of this frame.
    pub(crate) has_shadows: bool,
    atlas: Option<(Layer, Depth)>,
    programs: MeshPrograms,
    lights: LightPicker,
    skybox: SkyboxPass,
    backdrop: BackdropPass,
}

/// What the batches of one pass share.
struct View<'a> {
    world: &'a World,
    pass: Pass,
    clip: Mat4,
    is_flipped: bool,
    height: u32,
    lighting: &'a Lighting,
    /// The copy of the scene that transmission reads, with its uniforms.
    backdrop: Option<(&'a Layer, [Vec4; 5])>,
}

impl Forward {
    pub(crate) fn shadows(&mut self, gl: &Gl, images: &mut Images, world: &World) -> Result {
        if world.shadows.is_empty() {
            return Ok(());
        }
        let (atlas, _) = match &mut self.atlas {
            Some(atlas) => atlas,
            empty => {
                let size = UVec2::splat(ShadowMap::ATLAS_SIDE);
                let depth = Depth::new(gl, size)?;
                let atlas = Layer::new(gl, size, Format::Bytes, Some(&depth))?;
                atlas.texture.set_sampler(shading::clamped(Filter::Nearest));
                empty.insert((atlas, depth))
            }
        };
        self.meshes.write(gl, world)?;
        atlas.bind();
        gl.clear(Color::WHITE, glow::DEPTH_BUFFER_BIT);
        for map in &world.shadows {
            gl.set_viewport(map.corner, UVec2::splat(map.side));
            let view = View {
                world,
                pass: Pass::Shadow,
                clip: map.clip_from_world,
                is_flipped: false,
                height: ShadowMap::ATLAS_SIDE,
                lighting: &Lighting::default(),
                backdrop: None,
            };
            self.draw(gl, images, &view, world.casters_of(map))?;
        }
        self.has_shadows = true;
        Ok(())
    }

    /// Draws the world on the scene, which is bound.
    pub(crate) fn lit(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        world: &World,
        pictures: &mut Pictures,
    ) -> Result {
        if !self.has_shadows {
            self.meshes.write(gl, world)?;
        }
        let &mut Pictures { size, is_top_down, background, .. } = pictures;
        let lighting = &self.lights.gather(world, self.has_shadows, &gl.can);
        let flip = Mat4::from_scale(Vec3::ONE.with_y(if is_top_down { -1.0 } else { 1.0 }));
        let clip = flip * world.camera.clip_from_world(size.x as f32 / size.y as f32);
        let (pass, is_flipped, height) = (Pass::Lit(lighting.kind), is_top_down, size.y);
        let mut view = View { world, pass, clip, is_flipped, height, lighting, backdrop: None };

        let [solid, blended, from_glass_on] = world.stages();
        self.draw(gl, images, &view, solid)?;
        self.skybox.draw(gl, images, world, (size, is_top_down))?;
        self.draw(gl, images, &view, blended)?;
        if !from_glass_on.is_empty() {
            view.backdrop = self.backdrop.copy(gl, pictures)?.map(|copy| {
                (&copy.atlas, shading::backdrop_uniforms(world, clip, copy.size, background))
            });
        }
        self.draw(gl, images, &view, from_glass_on)
    }

    fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        view: &View<'_>,
        batches: &[MeshBatch],
    ) -> Result {
        let (scene, mut bound) = (shading::scene_uniforms(view.world), None);
        for batch @ MeshBatch { material, .. } in batches {
            let shading = view.world.shading_of(batch);
            let (program, kind, shading) = self.programs.get(gl, view.pass, batch, shading)?;
            if bound.replace(program.clone()).is_none_or(|last| !Rc::ptr_eq(&last, &program)) {
                program.bind();
                program.set("scene", &scene);
                program.set("lights", self.lights.uniforms());
                view.set_uniforms(&program);
            }
            let set = self.set_material(gl, images, view, (&program, kind), material, shading);
            let Some(()) = gl.tolerate(set)? else { continue };
            let mode = match material.alpha_mode {
                AlphaMode::Blend => Mode::Translucent(material.blend.light_blending()),
                AlphaMode::Opaque | AlphaMode::Mask(_) => Mode::Solid,
            };
            let mirrored = batch.mirrored != view.is_flipped;
            gl.set_mode(mode, Faces { both: material.double_sided, mirrored });

            let choose = view.pass != Pass::Shadow && self.lights.must_choose();
            let picker = choose.then_some(&mut self.lights);
            gl.tolerate(self.meshes.draw(gl, &program, (view.world, batch), picker))?;
        }
        Ok(())
    }

    fn set_material(
        &self,
        gl: &Gl,
        images: &mut Images,
        view: &View<'_>,
        (program, kind): (&Program, SurfaceKind),
        material: &Material,
        shading: Option<Shading>,
    ) -> Result<(), Refusal> {
        if let Some(shading) = &shading {
            shaded::set_shading(gl, images, program, shading, view.pass.first_free_unit(kind))?;
        }
        // Unit 0 goes last, as an upload would disturb it.
        for unit in (0..view.pass.inputs(kind).count()).rev() {
            match view.pass.inputs(kind).nth(unit) {
                Some(Input::Map(_)) => {
                    let Some((texture, srgb)) = kind.maps(material).nth(unit) else { continue };
                    let content = if srgb { Content::Light } else { Content::Data };
                    images.bind_map(gl, unit, &texture.image, (texture.sampler, content))?;
                }
                Some(Input::Environment) => {
                    let Some(environment) = &view.world.sky.environment else { continue };
                    let usage = (shading::clamped(Filter::Linear), Content::Data);
                    images.bind_map(gl, unit, environment.atlas(), usage)?;
                }
                Some(Input::Shadows) => self.atlas.iter().for_each(|it| it.0.texture.bind(unit)),
                Some(Input::Backdrop) => {
                    view.backdrop.iter().for_each(|it| it.0.texture.bind(unit))
                }
                None => {}
            }
        }
        program.set("material", &shading::material_uniforms(material));
        program.set("uv_rows", &shading::uv_uniforms(material));
        if material.is_layered() {
            program.set("layers", &shading::layer_uniforms(material));
            program.set("map_rows", &shading::map_uniforms(material, kind));
        }
        Ok(())
    }
}

impl View<'_> {
    fn set_uniforms(&self, program: &Program) {
        program.set("clip_from_world", &bytemuck::cast::<_, [Vec4; 4]>(self.clip));
        program.set("depth_rows", &[self.clip.row(2), self.clip.row(3)]);
        program.set("greenroom_rows", &[shaded::rows(self.height, self.is_flipped)]);
        program.set("sun_map", &self.lighting.sun_map);
        program.set("spots", self.lighting.spots.as_flattened());
        program.set("fog", &self.lighting.fog);
        if let Some((_, uniforms)) = &self.backdrop {
            program.set("backdrop", uniforms);
        }
    }
}
