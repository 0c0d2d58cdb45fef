use std::sync::Arc;

use glam::Vec4;

use crate::{Image, Name, Sampler};

/// A shader file, with its declarations read. A canvas gives it values, and a renderer compiles it.
#[derive(Clone, Debug)]
pub struct Shader {
    /// What reports call the file. Its versions share this.
    pub path: Name,
    /// The file, as it was typed.
    pub text: String,
    /// What a renderer compiles: one line of variables, and then the file's own lines.
    pub code: String,
    /// What it draws.
    pub kind: ShaderKind,
    /// What it declares as `uniform`, but for textures.
    pub parameters: Vec<ShaderParameter>,
    /// Its `sampler2D`s.
    pub textures: Vec<ShaderTexture>,
    /// What its parameters are until a game sets them.
    pub defaults: ShaderValues,
}

/// What a [`Shader`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderKind {
    /// Sprites, shapes or the screen, through `vec4 effect(vec2 uv)`.
    Effect,
    /// Meshes, through `void surface(inout Surface s, vec2 uv)`.
    Surface,
}

/// A `float` or a vector that a game can set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderParameter {
    /// As the file has it.
    pub name: String,
    /// How many numbers it has, from 1 to 4.
    pub size: usize,
    /// Whether it is among the [`instance`](ShaderValues::instance) values.
    pub is_instance: bool,
    /// The index of its first number. They all lie in one vector.
    pub offset: usize,
}

/// A texture that a game can set.
#[derive(Clone, Debug)]
pub struct ShaderTexture {
    /// As the file has it.
    pub name: String,
    /// How it is sampled.
    pub sampler: Sampler,
    /// The image that the file names, or else a white one.
    pub default: Arc<Image>,
}

/// The numbers of a [`Shader`]'s parameters, packed as a device takes them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShaderValues {
    /// Those that a whole draw call shares.
    pub uniform: [Vec4; 8],
    /// Those that each sprite has for itself.
    pub instance: [Vec4; 2],
}

/// A shader with what a whole draw call gives it.
#[derive(Clone, Debug)]
pub struct Shading {
    /// The code.
    pub shader: Arc<Shader>,
    /// [`ShaderValues::uniform`].
    pub uniform: [Vec4; 8],
    /// One for each of the shader's textures, in order.
    pub textures: [Option<(Arc<Image>, Sampler)>; Shader::MAX_TEXTURES],
}

impl Shader {
    /// How many textures an effect can have, besides what it is drawn from.
    pub const MAX_TEXTURES: usize = 4;
    /// How many a surface can. ES 2.0 promises eight, of which a material and shadows take six.
    pub const MAX_SURFACE_TEXTURES: usize = 2;

    /// The parameter of this name.
    pub fn parameter(&self, name: &str) -> Option<&ShaderParameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }
}

impl ShaderValues {
    /// A parameter's numbers.
    pub fn of(&mut self, parameter: &ShaderParameter) -> &mut [f32] {
        let vectors =
            if parameter.is_instance { &mut self.instance[..] } else { &mut self.uniform };
        &mut bytemuck::cast_slice_mut(vectors)[parameter.offset..][..parameter.size]
    }
}

impl Shading {
    /// A shader with its defaults.
    pub fn new(shader: Arc<Shader>) -> Self {
        let textures = std::array::from_fn(|index| {
            shader.textures.get(index).map(|texture| (texture.default.clone(), texture.sampler))
        });
        Self { uniform: shader.defaults.uniform, textures, shader }
    }

    /// Whether both would draw alike, and so can share a draw call.
    pub fn is_same(&self, other: &Self) -> bool {
        let textures = |it: &Self| {
            let all = it.textures.each_ref();
            all.map(|it| it.as_ref().map(|(image, sampler)| (Arc::as_ptr(image), *sampler)))
        };
        Arc::ptr_eq(&self.shader, &other.shader)
            && self.uniform == other.uniform
            && textures(self) == textures(other)
    }

    /// The index of this in a list, to which it is added unless one of the last few is the same.
    pub fn index_in(&self, list: &mut Vec<Self>) -> u32 {
        let found = list.iter().enumerate().rev().take(8).find(|(_, known)| self.is_same(known));
        let index = found.map(|(index, _)| index).unwrap_or_else(|| {
            list.push(self.clone());
            list.len() - 1
        });
        index as u32
    }
}
