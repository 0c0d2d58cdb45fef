use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};

use crate::{BlendMode, Color, Filter, Image};

/// How a surface answers light: glTF's metallic-roughness model. Factors are in linear light and
/// multiply their textures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Colour and alpha.
    pub base_color: Vec4,
    /// Colour (sRGB) and alpha.
    pub base_color_texture: Option<Texture>,
    /// 0 for wood, stone and paint; 1 for metal.
    pub metallic: f32,
    /// 0 for a mirror; 1 for chalk.
    pub roughness: f32,
    /// Roughness in green, metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// Tangent-space normals.
    pub normal_texture: Option<Texture>,
    /// How strongly the normal texture bends the surface.
    pub normal_scale: f32,
    /// In red, how much ambient light reaches the surface.
    pub occlusion_texture: Option<Texture>,
    /// How much of the occlusion applies.
    pub occlusion_strength: f32,
    /// Light that the surface gives off. It may exceed 1.
    pub emissive: Vec3,
    /// Light that the surface gives off (sRGB).
    pub emissive_texture: Option<Texture>,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// How the surface meets what is behind it, if its alpha mode is [`AlphaMode::Blend`].
    pub blend: BlendMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is, without lighting.
    pub unlit: bool,
}

/// What a [`Material`]'s alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing: the surface is solid.
    #[default]
    Opaque,
    /// The surface has holes where alpha is below this cut-off.
    Mask(f32),
    /// The surface is blended over what lies behind it.
    Blend,
}

/// An image as a [`Material`] uses it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// The pixels.
    pub image: Arc<Image>,
    /// How they are sampled.
    pub sampler: Sampler,
    /// Which of a vertex's two sets of texture coordinates is used: 0 or 1.
    pub uv_set: u8,
    /// Applied to those coordinates.
    pub transform: Affine2,
}

/// How a [`Texture`] is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// The filter where the image is enlarged.
    pub magnify: Filter,
    /// The filter where it is reduced.
    pub minify: Filter,
    /// The filter between mipmap levels, or `None` for no mipmaps.
    pub mipmap: Option<Filter>,
    /// What lies beyond the image, along u and along v.
    pub wrap: [Wrap; 2],
}

/// What lies beyond a [`Texture`]'s edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image again, mirrored each time.
    Mirror,
    /// The edge's pixels.
    Clamp,
}

impl Material {
    /// A rather rough non-metal of one colour, which is blended if the colour is translucent.
    pub fn new(color: Color) -> Self {
        Self {
            base_color: color.to_linear(),
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.7,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha_mode: if color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
            blend: BlendMode::Normal,
            double_sided: false,
            unlit: false,
        }
    }

    /// Sets how metallic and how rough the surface is.
    pub fn with_finish(self, metallic: f32, roughness: f32) -> Self {
        Self { metallic, roughness, ..self }
    }

    /// Sets the base colour texture.
    pub fn with_texture(self, texture: Texture) -> Self {
        Self { base_color_texture: Some(texture), ..self }
    }

    /// Blends the surface over what is behind it, in this mode.
    pub fn with_blend(self, blend: BlendMode) -> Self {
        Self { blend, alpha_mode: AlphaMode::Blend, ..self }
    }

    /// Makes the surface give off light.
    pub fn with_glow(self, color: Color, intensity: f32) -> Self {
        Self { emissive: color.to_linear().truncate() * intensity, ..self }
    }

    /// The base, finish, normal, occlusion and emissive maps, each with whether it holds sRGB colour.
    pub fn textures(&self) -> [Option<(&Texture, bool)>; 5] {
        [
            (&self.base_color_texture, true),
            (&self.metallic_roughness_texture, false),
            (&self.normal_texture, false),
            (&self.occlusion_texture, false),
            (&self.emissive_texture, true),
        ]
        .map(|(texture, srgb)| Some((texture.as_ref()?, srgb)))
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

impl Texture {
    /// A smooth, repeating texture on the first set of coordinates.
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        let linear = Filter::Linear;
        Self { magnify: linear, minify: linear, mipmap: Some(linear), wrap: [Wrap::Repeat; 2] }
    }
}
