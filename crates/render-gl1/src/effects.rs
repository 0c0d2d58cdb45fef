use std::{cell::OnceCell, sync::Arc};

use glam::Vec4;
use greenroom_abstractions::Effect;
use greenroom_media::{BlendMode, Filter, Resident, ToneMap, Topology};
use greenroom_render::{effects, shading};

use crate::{
    HAS_3D, Result,
    gl::{Attribute, Buffer, Faces, Format, Gl, Layer, Mode, Program},
    pictures::{Pictures, Stage},
};

/// Runs full-screen passes.
pub(crate) struct Effects {
    pub(crate) programs: Resident<Effect, Program>,
    anti_alias: OnceCell<Arc<Effect>>,
    tone_map: OnceCell<Arc<Effect>>,
    /// One triangle that covers the target.
    corners: Buffer,
    indices: Buffer,
}

impl Effects {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            programs: Resident::default(),
            anti_alias: OnceCell::new(),
            tone_map: OnceCell::new(),
            corners: Buffer::covering_triangle(gl)?,
            indices: Buffer::indices(gl, &[0, 1, 2])?,
        })
    }

    pub(crate) fn anti_aliasing(&self) -> Arc<Effect> {
        self.anti_alias.get_or_init(|| effects::anti_alias().into()).clone()
    }

    pub(crate) fn tone_mapping(&self) -> Arc<Effect> {
        self.tone_map.get_or_init(|| effects::tone_map().into()).clone()
    }

    pub(crate) fn program(&mut self, gl: &Gl, effect: &Arc<Effect>) -> Result<&mut Program> {
        self.programs.get_or_upload(effect, |effect| compile(gl, effect))
    }

    pub(crate) fn run(
        &mut self,
        gl: &Gl,
        pictures: &mut Pictures,
        effect: &Arc<Effect>,
        flags: &[Vec4],
    ) -> Result {
        let scene = match &pictures.stage {
            Stage::Scene(None) => return Ok(()),
            Stage::Scene(Some(scene)) => Some(scene.format),
            Stage::Frame => None,
        };
        let aside = effect.aside(pictures.size);
        let format = scene.or(aside.map(|_| Format::Bytes));
        let size = aside.unwrap_or(pictures.size);
        let target = format.map(|format| pictures.take_layer(gl, size, format)).transpose()?;
        self.draw(gl, pictures, (effect, flags), target.as_ref(), Mode::Replace)?;
        match target {
            Some(scene) if aside.is_none() => pictures.set_stage(Stage::Scene(Some(scene))),
            aside => pictures.set_aside(aside),
        }
        Ok(())
    }

    pub(crate) fn tone_map(&mut self, gl: &Gl, pictures: &mut Pictures, curve: ToneMap) -> Result {
        if HAS_3D && let Stage::Scene(Some(scene)) = &pictures.stage {
            let (effect, flags) = (self.tone_mapping(), [effects::tone_map_flag(curve)]);
            let over = Mode::Blend(BlendMode::Normal.blending());
            // Each pixel is read at its middle, where filtering costs and changes nothing.
            scene.texture.set_sampler(shading::clamped(Filter::Nearest));
            let drawn = self.draw(gl, pictures, (&effect, &flags), None, over);
            scene.texture.set_sampler(shading::clamped(Filter::Linear));
            gl.tolerate(drawn)?;
        }
        pictures.set_stage(Stage::Frame);
        Ok(())
    }

    /// Draws from the current picture on `target`, or else on the frame.
    fn draw(
        &mut self,
        gl: &Gl,
        pictures: &Pictures,
        (effect, flags): (&Arc<Effect>, &[Vec4]),
        target: Option<&Layer>,
        mode: Mode,
    ) -> Result {
        let program = self.program(gl, effect)?;
        let picture = pictures.texture(gl);
        pictures.aside.as_ref().map_or(picture, |aside| &aside.texture).bind(0);
        picture.bind(1);
        target.map_or_else(|| pictures.bind_frame(gl), Layer::bind);

        let size = target.map_or(pictures.size, |layer| layer.size).as_vec2();
        let reads_scene = matches!(pictures.stage, Stage::Scene(_));
        let writes_scene = reads_scene && target.is_some();
        program.bind();
        program.set("greenroom_pass", &[(size, reads_scene.into(), writes_scene.into()).into()]);
        program.set("flags", &effects::flag_uniforms(flags));
        gl.set_mode(mode, Faces::BOTH);
        self.corners.feed(&[Attribute(2, glow::FLOAT, 0)]);
        gl.draw(Topology::Triangles, &self.indices, 0..3);
        Ok(())
    }
}

fn compile(gl: &Gl, effect: &Effect) -> Result<Program> {
    let vertex = Program::preamble(gl, false) + include_str!("shaders/effect.vert");
    let before = Program::preamble(gl, true)
        + include_str!("shaders/packing.glsl")
        + include_str!("shaders/effect_before.glsl");
    let (fragment, _) = effect.wrap(&before, include_str!("shaders/effect_after.glsl"));
    let samplers = ["greenroom_source", "greenroom_picture"];
    Program::link(gl, [&vertex, &fragment], &["corner"], &samplers)?.map_err(|log| {
        let (line, message) = Program::first_error(&log, &before);
        effect.error(line, message).into()
    })
}
