use std::sync::{Arc, Weak};

use glam::Vec4;
use greenroom_abstractions::{EffectError, Refusal, RenderError};
use greenroom_media::{Color, Image, Shader, ShaderTexture, ShaderValues, Shading};

/// A renderer's programs `P`, one for each shader file and each variant `K` that it is drawn in.
///
/// While the latest version of a file does not compile, the last one that did stands in for it.
pub struct Programs<K, P> {
    files: Vec<File<K, P>>,
}

struct File<K, P> {
    /// The version that was last asked for.
    latest: Weak<Shader>,
    /// Why that does not compile.
    error: Option<EffectError>,
    /// The last version that did, or else the first that was seen.
    good: Arc<Shader>,
    /// The programs of `good`. There are none until a version has compiled.
    programs: Vec<(K, P)>,
    /// Whether `good` is the latest version.
    is_current: bool,
}

/// A program, with values that are laid out for it.
pub struct Compiled<P> {
    /// What to draw with.
    pub program: P,
    /// The version that it was compiled from, with the values that were asked for.
    pub shading: Shading,
    /// The version that was asked for, if that is another.
    asked: Option<Arc<Shader>>,
}

impl<K: PartialEq + Copy, P: Clone> Programs<K, P> {
    /// The program for a shading, which `compile` makes if need be, unless no version has compiled.
    /// While the latest does not, every call hands `refuse` its error.
    pub fn get(
        &mut self,
        shading: &Shading,
        variant: K,
        mut compile: impl FnMut(&Shader) -> Result<P, RenderError>,
        refuse: impl FnOnce(Refusal),
    ) -> Result<Option<Compiled<P>>, RenderError> {
        let asked = &shading.shader;
        let file = match self.files.iter().position(|file| file.good.path == asked.path) {
            Some(index) => &mut self.files[index],
            None => self.files.push_mut(File::new(asked)),
        };
        if file.latest.as_ptr() != Arc::as_ptr(asked) {
            match compile(asked) {
                Ok(program) => {
                    let programs = vec![(variant, program)];
                    *file = File { programs, is_current: true, ..File::new(asked) };
                }
                Err(RenderError::Effect(error)) => {
                    (file.error, file.is_current) = (Some(error), false);
                }
                Err(other) => return Err(other),
            }
            file.latest = Arc::downgrade(asked);
        }

        let program =
            if file.good.kind == asked.kind { file.program(variant, compile)? } else { None };
        if let Some(error) = &file.error {
            refuse(Refusal::of_shader(asked.path, error.clone().into()));
        }
        Ok(program.map(|program| match file.is_current {
            true => Compiled { program, shading: shading.clone(), asked: None },
            false => Compiled {
                program,
                shading: refit(shading, &file.good),
                asked: Some(asked.clone()),
            },
        }))
    }
}

impl<K: PartialEq, P: Clone> File<K, P> {
    fn new(shader: &Shader) -> Self {
        let (latest, good) = (Weak::new(), without_images(shader).into());
        Self { latest, error: None, good, programs: Vec::new(), is_current: false }
    }

    fn program(
        &mut self,
        variant: K,
        compile: impl FnOnce(&Shader) -> Result<P, RenderError>,
    ) -> Result<Option<P>, RenderError> {
        let known = self.programs.iter().find(|(known, _)| *known == variant);
        if known.is_some() || self.programs.is_empty() || self.is_current && self.error.is_some() {
            return Ok(known.map(|(_, program)| program.clone()));
        }
        match compile(&self.good) {
            Ok(program) => Ok(Some(self.programs.push_mut((variant, program)).1.clone())),
            // A device may have room for a shader with few lights, and not with many.
            Err(RenderError::Effect(error)) => {
                self.error.get_or_insert(error);
                Ok(None)
            }
            Err(other) => Err(other),
        }
    }
}

impl<P> Compiled<P> {
    /// A sprite's own values, laid out for the program.
    #[inline]
    pub fn instance(&self, instance: [Vec4; 2]) -> [Vec4; 2] {
        let Some(asked) = &self.asked else { return instance };
        let values = ShaderValues { instance, ..asked.defaults };
        moved(values, asked, &self.shading.shader).instance
    }
}

/// A copy that keeps no asset alive.
fn without_images(shader: &Shader) -> Shader {
    let white = |it: &ShaderTexture| ShaderTexture {
        default: Image::solid(Color::WHITE).into(),
        ..it.clone()
    };
    Shader { textures: shader.textures.iter().map(white).collect(), ..shader.clone() }
}

/// The same values and textures, by name, for another version of the shader.
fn refit(shading: &Shading, other: &Arc<Shader>) -> Shading {
    let mut refitted = Shading::new(other.clone());
    let values = ShaderValues { uniform: shading.uniform, ..shading.shader.defaults };
    refitted.uniform = moved(values, &shading.shader, other).uniform;
    for (slot, texture) in refitted.textures.iter_mut().zip(&other.textures) {
        if let Some(index) = shading.shader.textures.iter().position(|it| it.name == texture.name) {
            slot.clone_from(&shading.textures[index]);
        }
    }
    refitted
}

fn moved(mut values: ShaderValues, from: &Shader, to: &Shader) -> ShaderValues {
    let mut moved = to.defaults;
    for wanted in &to.parameters {
        if let Some(given) = from.parameter(&wanted.name).filter(|it| it.size == wanted.size) {
            moved.of(wanted).copy_from_slice(values.of(given));
        }
    }
    moved
}

impl<K, P> Default for Programs<K, P> {
    fn default() -> Self {
        Self { files: Vec::new() }
    }
}
