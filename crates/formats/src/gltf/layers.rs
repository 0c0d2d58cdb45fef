//! The extensions that add to a material of metal and roughness.

use glam::Vec3;
use gltf::json::{self, material::NormalTexture, texture::Info};
use greenroom_media::Material;
use serde::Deserialize;

use super::{
    error::{Result, Within, damaged},
    extension,
    texture::Textures,
};

const CLEARCOAT: &str = "KHR_materials_clearcoat";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Clearcoat {
    clearcoat_factor: f32,
    clearcoat_texture: Option<Info>,
    clearcoat_roughness_factor: f32,
    clearcoat_roughness_texture: Option<Info>,
    clearcoat_normal_texture: Option<NormalTexture>,
}

pub(super) fn read(
    source: &json::extensions::material::Material,
    material: &mut Material,
    textures: &mut Textures,
) -> Result<()> {
    if let Some(it) = &source.ior {
        // Zero is allowed too, and stands for infinity.
        material.ior = if it.ior.0 == 0.0 { 0.0 } else { it.ior.0.max(1.0) };
    }
    if let Some(it) = &source.specular {
        material.specular = it.specular_factor.0.clamp(0.0, 1.0);
        material.specular_texture = textures.plain(&it.specular_texture)?;
        material.specular_color = Vec3::from(it.specular_color_factor.0).max(Vec3::ZERO);
        material.specular_color_texture = textures.plain(&it.specular_color_texture)?;
    }
    if let Some(it) = &source.transmission {
        material.transmission = it.transmission_factor.0.clamp(0.0, 1.0);
        material.transmission_texture = textures.plain(&it.transmission_texture)?;
    }
    if let Some(it) = &source.volume {
        material.thickness = it.thickness_factor.0.max(0.0);
        material.thickness_texture = textures.plain(&it.thickness_texture)?;
        material.attenuation_color =
            Vec3::from(it.attenuation_color.0).clamp(Vec3::ZERO, Vec3::ONE);
        // Zero is not allowed, and three.js takes it for the default.
        if it.attenuation_distance.0 > 0.0 {
            material.attenuation_distance = it.attenuation_distance.0;
        }
    }
    if let Some(it) = extension::find(Some(&source.others), CLEARCOAT)? {
        clearcoat(&it, material, textures).within(CLEARCOAT)?;
    }
    let unbounded = [material.ior, material.thickness, material.clearcoat_normal_scale];
    if !(Vec3::from(unbounded).is_finite() && material.specular_color.is_finite()) {
        return damaged("a factor is not finite");
    }
    Ok(())
}

fn clearcoat(source: &Clearcoat, material: &mut Material, textures: &mut Textures) -> Result<()> {
    material.clearcoat = source.clearcoat_factor.clamp(0.0, 1.0);
    material.clearcoat_texture = textures.plain(&source.clearcoat_texture)?;
    material.clearcoat_roughness = source.clearcoat_roughness_factor.clamp(0.0, 1.0);
    material.clearcoat_roughness_texture = textures.plain(&source.clearcoat_roughness_texture)?;
    if let Some(normal) = &source.clearcoat_normal_texture {
        material.clearcoat_normal_texture = textures.normal(normal)?;
        material.clearcoat_normal_scale = normal.scale;
    }
    Ok(())
}
