//! A game's own shaders: on sprites, on meshes, and on the screen.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use greenroom_abstractions::AssetRef;
use greenroom_media::{
    BlendMode, Color, EffectOrder, Filter, Image, Name, RunShading, Shader, ShaderKind,
    ShaderValues, Shading, SpriteRun, Sprites,
};

use crate::{Canvas, DrawError, error::choices, geometry::white, glyph_atlas::PixelGrid};

/// A shader's `time` starts again after this many seconds, so that an `f32` keeps it smooth.
const TIME_PERIOD: f64 = 3600.0;

/// What a shader's parameter can be set to. Numbers, vectors and colours convert into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter(Value);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Value {
    /// So many of these.
    Numbers(usize, Vec4),
    Color(Color),
}

macro_rules! parameter_from {
    ($($type:ty, |$it:ident| $value:expr;)*) => {$(
        impl From<$type> for Parameter {
            fn from($it: $type) -> Self {
                Self($value)
            }
        }
    )*};
}
parameter_from! {
    f32, |it| Value::Numbers(1, Vec4::splat(it));
    Vec2, |it| Value::Numbers(2, it.extend(0.0).extend(0.0));
    Vec3, |it| Value::Numbers(3, it.extend(0.0));
    Vec4, |it| Value::Numbers(4, it);
    Color, |it| Value::Color(it);
}

/// Sets the parameters of a shader that has just been chosen. The others keep their file's defaults.
pub struct Parameters<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    /// `None` if there is no such shader, which has been reported.
    chosen: Option<(Shading, ShaderValues)>,
    is_for_screen: bool,
}

impl<'a> Canvas<'a> {
    /// Draws later calls through a shader: 2D ones if it defines `effect`, and meshes if it defines
    /// `surface`. Sprites that differ only in `instance` parameters are still one draw call. It needs
    /// the host's `effects` feature.
    ///
    /// ```
    /// # use glam::Vec2;
    /// # use greenroom_canvas::{Canvas, Handle};
    /// # use greenroom_media::{Image, Shader};
    /// # const HERO: Handle<Image> = Handle::new("hero.png");
    /// const FLASH: Handle<Shader> = Handle::new("flash.glsl");
    ///
    /// # fn draw(canvas: &mut Canvas, at: Vec2, hurt: f32) {
    /// canvas.set_shader(FLASH).set("amount", hurt);
    /// canvas.sprite(HERO, at);
    /// canvas.clear_shader();
    /// # }
    /// ```
    pub fn set_shader<'r>(
        &mut self,
        shader: impl Into<AssetRef<'r, Shader>>,
    ) -> Parameters<'_, 'a> {
        Parameters::new(self, shader.into(), false)
    }

    /// Draws later calls with no shader again.
    pub fn clear_shader(&mut self) {
        self.close_run();
        (self.brush.shading, self.brush.surface) = (None, None);
    }

    /// Runs a shader over all that has been drawn so far, within the clip: a flash, a fade, a ripple.
    /// What is drawn later is left alone. It needs the host's `effects` feature.
    pub fn effect<'r>(&mut self, shader: impl Into<AssetRef<'r, Shader>>) -> Parameters<'_, 'a> {
        Parameters::new(self, shader.into(), true)
    }

    /// Gives a shader job of the pipeline these flags in this frame, in the place of its file's.
    pub fn set_job_flags(&mut self, job: impl Into<Name>, flags: &[Parameter]) {
        let (job, mut all) = (job.into(), [Vec4::ZERO; 8]);
        if flags.len() > all.len() {
            let problem = format!("the job `{job}` is given {} flags", flags.len());
            return self.fail(|| DrawError::refused(problem, "an effect takes at most 8"));
        }
        all.iter_mut().zip(flags).for_each(|(slot, flag)| *slot = flag.numbers(ShaderKind::Effect));
        if all.iter().all(|flag| flag.is_finite()) {
            self.list.effect_orders.push(EffectOrder { job, flags: Some(all) });
        } else {
            self.fail(|| DrawError::not_finite(format_args!("a flag of the job `{job}`")));
        }
    }

    /// Leaves a shader job of the pipeline out of this frame.
    pub fn skip_job(&mut self, job: impl Into<Name>) {
        self.list.effect_orders.push(EffectOrder { job: job.into(), flags: None });
    }

    /// Has later 2D calls use a shading.
    pub(crate) fn set_shading(&mut self, shading: &Shading, instance: [Vec4; 2]) {
        self.close_run();
        self.brush.shading = Some(shading.index_in(&mut self.list.shadings));
        self.brush.instance = instance;
    }

    fn draw_effect(&mut self, shading: &Shading, instance: [Vec4; 2]) {
        self.scoped(|canvas| {
            canvas.set_shading(shading, instance);
            let mut run = SpriteRun::new(white(canvas), Sprites::Frame(0..0));
            run.blending = BlendMode::Replace.blending();
            // A nearest filter would nudge the picture, to settle ties between texels.
            run.filter = Filter::Linear;
            let reading = |index| RunShading { index, first_value: 0, reads_frame: true };
            run.shading = canvas.brush.shading.map(reading);
            canvas.open(run);
            let area = canvas.visible();
            canvas.list.sprites.push(PixelGrid::TARGET.sprite(area, area, [255; 4]));
        });
    }
}

impl Parameter {
    /// A colour is sRGB with straight alpha, but linear light in a surface shader.
    fn numbers(self, kind: ShaderKind) -> Vec4 {
        match self.0 {
            Value::Numbers(_, numbers) => numbers,
            Value::Color(color) if kind == ShaderKind::Surface => color.to_linear(),
            Value::Color(Color { r, g, b, a }) => Vec4::new(r, g, b, a),
        }
    }

    fn fits(self, size: usize) -> bool {
        matches!(self.0, Value::Numbers(own, _) if own == size)
            || matches!(self.0, Value::Color(_) if size >= 3)
    }
}

impl<'c, 'a> Parameters<'c, 'a> {
    fn new(canvas: &'c mut Canvas<'a>, shader: AssetRef<Shader>, is_for_screen: bool) -> Self {
        let chosen = canvas.find(shader).map(|shader| {
            let mut values = shader.defaults;
            if let Some(time) = shader.parameter("time").filter(|time| time.size == 1) {
                values.of(time)[0] = (canvas.seconds % TIME_PERIOD) as f32;
            }
            (Shading::new(shader.clone()), values)
        });
        Self { canvas, chosen, is_for_screen }
    }

    /// Sets a `float` or a vector. A colour fits a `vec3` or a `vec4`.
    pub fn set(&mut self, name: &str, value: impl Into<Parameter>) -> &mut Self {
        if let Some((Shading { shader, .. }, values)) = &mut self.chosen
            && let Err(error) = set(shader, values, name, value.into())
        {
            self.canvas.fail(|| error);
        }
        self
    }

    /// Sets a `sampler2D` to an image, or to a [render target](Canvas::target).
    pub fn texture<'r>(&mut self, name: &str, image: impl Into<AssetRef<'r, Image>>) -> &mut Self {
        if let Some((Shading { shader, textures, .. }, _)) = &mut self.chosen
            && let Some(image) = self.canvas.find(image.into())
        {
            let mut slots = textures.iter_mut().flatten().zip(&shader.textures);
            match slots.find(|(_, declared)| declared.name == name) {
                Some((slot, _)) => slot.0 = Arc::clone(image),
                None => self.canvas.fail(|| {
                    let help = choices(name, shader.textures.iter().map(|it| &*it.name));
                    DrawError::refused(format!("`{}` has no texture `{name}`", shader.path), help)
                }),
            }
        }
        self
    }
}

fn set(
    shader: &Shader,
    values: &mut ShaderValues,
    name: &str,
    value: Parameter,
) -> Result<(), DrawError> {
    let (path, numbers) = (shader.path, value.numbers(shader.kind));
    let Some(parameter) = shader.parameter(name) else {
        let help = choices(name, shader.parameters.iter().map(|it| &*it.name));
        return Err(DrawError::refused(format!("`{path}` has no parameter `{name}`"), help));
    };
    if !value.fits(parameter.size) {
        let wanted = ["an f32", "a Vec2", "a Vec3 or a Color", "a Vec4 or a Color"];
        let problem = format!("the parameter `{name}` of `{path}` is given the wrong type");
        return Err(DrawError::refused(problem, format!("give it {}", wanted[parameter.size - 1])));
    }
    if !numbers.is_finite() {
        return Err(DrawError::not_finite(format_args!("the parameter `{name}` of `{path}`")));
    }
    values.of(parameter).copy_from_slice(&numbers.to_array()[..parameter.size]);
    Ok(())
}

impl Drop for Parameters<'_, '_> {
    fn drop(&mut self) {
        let canvas = &mut *self.canvas;
        let Some((mut shading, values)) = self.chosen.take() else {
            if !self.is_for_screen {
                canvas.clear_shader();
            }
            return;
        };
        shading.uniform = values.uniform;
        match (shading.shader.kind, self.is_for_screen) {
            (ShaderKind::Effect, false) => canvas.set_shading(&shading, values.instance),
            (ShaderKind::Effect, true) => canvas.draw_effect(&shading, values.instance),
            (ShaderKind::Surface, false) => {
                canvas.brush.surface = Some(shading.index_in(&mut canvas.list.world.shadings));
            }
            (ShaderKind::Surface, true) => canvas.fail(|| {
                let problem = format!("`{}` is for meshes, and is no effect", shading.shader.path);
                DrawError::refused(problem, "an effect defines `vec4 effect(vec2 uv)`")
            }),
        }
    }
}
