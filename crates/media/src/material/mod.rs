mod texture;

use glam::{Vec3, Vec4};

pub use self::texture::{Sampler, Texture, Wrap};
use crate::{BlendMode, Color};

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
    /// A non-metal's index of refraction: 1.33 for water, 1.5 for glass and plastic, 2.42 for diamond.
    pub ior: f32,
    /// How strongly a non-metal reflects, from 0 to 1.
    pub specular: f32,
    /// That strength, in alpha.
    pub specular_texture: Option<Texture>,
    /// Tints what a non-metal reflects when it is seen head on.
    pub specular_color: Vec3,
    /// That tint (sRGB).
    pub specular_color_texture: Option<Texture>,
    /// Chooses the older specular-glossiness model, in place of `metallic`, `roughness`, `ior` and
    /// `specular`. The specular colour is then the reflectance, and its texture's alpha multiplies this.
    pub glossiness: Option<f32>,
    /// How much clear varnish covers the surface, from 0 to 1.
    pub clearcoat: f32,
    /// That amount, in red.
    pub clearcoat_texture: Option<Texture>,
    /// The varnish's roughness.
    pub clearcoat_roughness: f32,
    /// That roughness, in green.
    pub clearcoat_roughness_texture: Option<Texture>,
    /// The varnish's tangent-space normals. Without them it is smooth.
    pub clearcoat_normal_texture: Option<Texture>,
    /// How strongly they bend it.
    pub clearcoat_normal_scale: f32,
    /// How much of the light that enters a non-metal passes through it, from 0 to 1.
    pub transmission: f32,
    /// That share, in red.
    pub transmission_texture: Option<Texture>,
    /// How far light goes inside, in the mesh's units. At 0 the surface is a thin wall, and bends none.
    pub thickness: f32,
    /// That thickness, in green.
    pub thickness_texture: Option<Texture>,
    /// How far white light goes inside, in the world's units, before it has the attenuation colour.
    pub attenuation_distance: f32,
    /// What is left of white light at that distance.
    pub attenuation_color: Vec3,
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
            ior: 1.5,
            specular: 1.0,
            specular_texture: None,
            specular_color: Vec3::ONE,
            specular_color_texture: None,
            glossiness: None,
            clearcoat: 0.0,
            clearcoat_texture: None,
            clearcoat_roughness: 0.0,
            clearcoat_roughness_texture: None,
            clearcoat_normal_texture: None,
            clearcoat_normal_scale: 1.0,
            transmission: 0.0,
            transmission_texture: None,
            thickness: 0.0,
            thickness_texture: None,
            attenuation_distance: f32::INFINITY,
            attenuation_color: Vec3::ONE,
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

    /// Covers the surface with clear varnish of this roughness.
    pub fn with_clearcoat(self, roughness: f32) -> Self {
        Self { clearcoat: 1.0, clearcoat_roughness: roughness, ..self }
    }

    /// Lets light through, bent as by a body of this thickness and index of refraction.
    pub fn with_transmission(self, thickness: f32, ior: f32) -> Self {
        Self { transmission: 1.0, thickness, ior, ..self }
    }

    /// Whether a non-metal's reflection differs from that of the plain model.
    pub fn has_own_specular(&self) -> bool {
        (self.ior, self.specular, self.specular_color) != (1.5, 1.0, Vec3::ONE)
            || self.specular_texture.is_some()
            || self.specular_color_texture.is_some()
            || self.glossiness.is_some()
    }

    /// Whether lighting it takes more than the plain metallic-roughness model.
    pub fn is_layered(&self) -> bool {
        !self.unlit && (self.clearcoat > 0.0 || self.transmission > 0.0 || self.has_own_specular())
    }

    /// Whether light passes through it.
    pub fn transmits(&self) -> bool {
        self.transmission > 0.0 && !self.unlit
    }

    /// Whether it shows what is behind it, and so is drawn after that.
    pub fn is_see_through(&self) -> bool {
        self.alpha_mode == AlphaMode::Blend || self.transmits()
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

    /// Likewise the maps of specular colour, transmission, clearcoat, its normals, its roughness,
    /// specular strength and thickness.
    pub fn extension_textures(&self) -> [Option<(&Texture, bool)>; 7] {
        [
            (&self.specular_color_texture, true),
            (&self.transmission_texture, false),
            (&self.clearcoat_texture, false),
            (&self.clearcoat_normal_texture, false),
            (&self.clearcoat_roughness_texture, false),
            (&self.specular_texture, false),
            (&self.thickness_texture, false),
        ]
        .map(|(texture, srgb)| Some((texture.as_ref()?, srgb)))
    }

    /// Every map that it has, with whether that holds sRGB colour.
    pub fn all_textures(&self) -> impl Iterator<Item = (&Texture, bool)> {
        self.textures().into_iter().chain(self.extension_textures()).flatten()
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}
