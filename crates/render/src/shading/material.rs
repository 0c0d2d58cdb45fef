use glam::{Mat3, Vec3, Vec4};
use greenroom_media::{AlphaMode, Filter, Material, Sampler, Texture, Wrap};

use super::SurfaceKind;

/// The shaders' `material`: the base colour, the emissive colour with the cut-off, and the finish.
pub fn material_uniforms(material: &Material) -> [Vec4; 3] {
    let &Material { metallic, roughness, normal_scale, occlusion_strength, .. } = material;
    let (metallic, roughness) = material.glossiness.map_or((metallic, roughness), |it| (0.0, it));
    let cutoff = if let AlphaMode::Mask(cutoff) = material.alpha_mode { cutoff } else { 0.0 };
    let finish = Vec4::new(metallic, roughness, normal_scale, occlusion_strength);
    [material.base_color, material.emissive.extend(cutoff), finish]
}

/// The shaders' `layers`.
///
/// | Index | xyz | w |
/// | --- | --- | --- |
/// | 0 | a non-metal's reflectance head on | the specular strength |
/// | 1 | the clearcoat, its roughness and its normals' scale | the transmission |
/// | 2 | the absorption for each unit of length | the thickness |
/// | 3 | 1 / the index of refraction, and how much roughness blurs what is behind | |
pub fn layer_uniforms(material: &Material) -> [Vec4; 4] {
    // Unlike `clamp`, these turn what is not a number into one.
    let at_least = |value: f32, least: f32| value.max(least).min(1e6);
    let share = |value: f32| at_least(value, 0.0).min(1.0);
    // glTF writes an infinite index as 0.
    let eta = if material.ior == 0.0 { 0.0 } else { at_least(material.ior, 1.0).recip() };
    let tint = material.specular_color.map(|it| at_least(it, 0.0));
    let specular = match material.glossiness {
        Some(_) => tint.extend(1.0),
        None => (tint * ((1.0 - eta) / (1.0 + eta)).powi(2)).extend(share(material.specular)),
    };
    let [coat, roughness, transmission] =
        [material.clearcoat, material.clearcoat_roughness, material.transmission].map(share);
    let absorption = material.attenuation_color.map(|it| -at_least(it, 1e-6).min(1.0).ln())
        / material.attenuation_distance.max(1e-6);
    [
        specular,
        Vec3::new(coat, roughness, material.clearcoat_normal_scale).extend(transmission),
        absorption.extend(at_least(material.thickness, 0.0)),
        Vec4::new(eta, share(2.0 / eta - 2.0), 0.0, 0.0),
    ]
}

/// The vertex shaders' `uv_rows`: two rows of each core map's transform, with its set of coordinates in w.
pub fn uv_uniforms(material: &Material) -> [Vec4; 10] {
    bytemuck::cast(material.textures().map(|map| map.map_or([Vec4::ZERO; 2], |it| rows(it.0))))
}

/// The fragment shaders' `map_rows`: the same, for each map that a kind reads.
pub fn map_uniforms(material: &Material, kind: SurfaceKind) -> [Vec4; 2 * SurfaceKind::MAX_MAPS] {
    let mut rows = kind.maps(material).flat_map(|(texture, _)| rows(texture));
    std::array::from_fn(|_| rows.next().unwrap_or_default())
}

fn rows(texture: &Texture) -> [Vec4; 2] {
    [0, 1].map(|row| Mat3::from(texture.transform).row(row).extend(texture.uv_set.min(1).into()))
}

/// The sampler of sprites and render targets, which any size of texture can have on any device.
pub fn clamped(filter: Filter) -> Sampler {
    Sampler { magnify: filter, minify: filter, mipmap: None, wrap: [Wrap::Clamp; 2] }
}
