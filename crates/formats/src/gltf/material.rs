use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::{self, Index};
use greenroom_abstractions::LoadContext;
use greenroom_media::{AlphaMode, Material};

use super::{
    error::{Result, Within, damaged, item, known},
    layers,
    resources::Resources,
    texture::Textures,
};

pub(super) struct Materials {
    listed: Vec<Arc<Material>>,
    default: Arc<Material>,
}

impl Materials {
    pub(super) fn get(&self, index: Option<Index<json::Material>>) -> Result<&Arc<Material>> {
        index.map_or(Ok(&self.default), |index| item(&self.listed, "materials", index))
    }
}

pub(super) fn read_all(resources: &Resources, context: &mut dyn LoadContext) -> Result<Materials> {
    let textures = &mut Textures { resources, context };
    let listed = (resources.document.materials.iter().enumerate())
        .map(|(index, it)| read(it, textures).within(format_args!("materials[{index}]")))
        .collect::<Result<_>>()?;
    Ok(Materials { listed, default: read(&json::Material::default(), textures)? })
}

fn read(source: &json::Material, textures: &mut Textures) -> Result<Arc<Material>> {
    let extensions = source.extensions.as_ref();
    let mut material = Material::default();
    // Beside specular and glossiness, metal and roughness are only a fallback.
    if let Some(it) = extensions.and_then(|it| it.pbr_specular_glossiness.as_ref()) {
        material.base_color = Vec4::from(it.diffuse_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
        material.base_color_texture = textures.plain(&it.diffuse_texture)?;
        material.specular_color = Vec3::from(it.specular_factor.0).clamp(Vec3::ZERO, Vec3::ONE);
        material.specular_color_texture = textures.plain(&it.specular_glossiness_texture)?;
        material.glossiness = Some(it.glossiness_factor.0.clamp(0.0, 1.0));
    } else {
        let pbr = &source.pbr_metallic_roughness;
        material.base_color = Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
        material.base_color_texture = textures.plain(&pbr.base_color_texture)?;
        material.metallic = pbr.metallic_factor.0.clamp(0.0, 1.0);
        material.roughness = pbr.roughness_factor.0.clamp(0.0, 1.0);
        material.metallic_roughness_texture = textures.plain(&pbr.metallic_roughness_texture)?;
        extensions.map(|it| layers::read(it, &mut material, textures)).transpose()?;
    }
    if let Some(normal) = &source.normal_texture {
        material.normal_texture = textures.normal(normal)?;
        material.normal_scale = normal.scale;
    }
    if let Some(occlusion) = &source.occlusion_texture {
        material.occlusion_texture = textures.occlusion(occlusion)?;
        material.occlusion_strength = occlusion.strength.0.clamp(0.0, 1.0);
    }
    let strength =
        extensions.and_then(|it| Some(it.emissive_strength.as_ref()?.emissive_strength.0));
    material.emissive = Vec3::from(source.emissive_factor.0) * strength.unwrap_or(1.0);
    material.emissive_texture = textures.plain(&source.emissive_texture)?;
    material.alpha_mode = match known(&source.alpha_mode, "alphaMode")? {
        json::material::AlphaMode::Opaque => AlphaMode::Opaque,
        json::material::AlphaMode::Mask => {
            AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0)
        }
        json::material::AlphaMode::Blend => AlphaMode::Blend,
    };
    material.double_sided = source.double_sided;
    material.unlit = extensions.is_some_and(|it| it.unlit.is_some());
    if !material.emissive.extend(material.normal_scale).is_finite() {
        return damaged("a factor is not finite");
    }
    Ok(Arc::new(material))
}
