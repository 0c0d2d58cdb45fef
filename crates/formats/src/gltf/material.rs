use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    extensions::texture::TextureTransform,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use greenroom_abstractions::LoadContext;
use greenroom_media::{AlphaMode, Filter, Material, Sampler, Texture, Wrap};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    error::{Result, Within, damaged, item, known},
    resources::Resources,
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
    let mut reader = Reader { resources, context };
    let listed = (resources.document.materials.iter().enumerate())
        .map(|(index, it)| reader.material(it).within(format_args!("materials[{index}]")))
        .collect::<Result<_>>()?;
    Ok(Materials { listed, default: reader.material(&json::Material::default())? })
}

struct Reader<'a> {
    resources: &'a Resources<'a>,
    context: &'a mut dyn LoadContext,
}

impl Reader<'_> {
    fn material(&mut self, source: &json::Material) -> Result<Arc<Material>> {
        let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
        let mut material = Material::default();
        material.base_color = Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
        material.base_color_texture = self.plain(&pbr.base_color_texture)?;
        material.metallic = pbr.metallic_factor.0.clamp(0.0, 1.0);
        material.roughness = pbr.roughness_factor.0.clamp(0.0, 1.0);
        material.metallic_roughness_texture = self.plain(&pbr.metallic_roughness_texture)?;
        if let Some(normal) = &source.normal_texture {
            let transform = transform_among(normal.extensions.as_ref().map(|it| &it.others))?;
            material.normal_texture =
                self.texture(normal.index, normal.tex_coord, transform.as_ref())?;
            material.normal_scale = normal.scale;
        }
        if let Some(occlusion) = &source.occlusion_texture {
            let transform = transform_among(occlusion.extensions.as_ref().map(|it| &it.others))?;
            material.occlusion_texture =
                self.texture(occlusion.index, occlusion.tex_coord, transform.as_ref())?;
            material.occlusion_strength = occlusion.strength.0.clamp(0.0, 1.0);
        }
        let strength =
            extensions.and_then(|it| Some(it.emissive_strength.as_ref()?.emissive_strength.0));
        material.emissive = Vec3::from(source.emissive_factor.0) * strength.unwrap_or(1.0);
        material.emissive_texture = self.plain(&source.emissive_texture)?;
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

    fn plain(&mut self, info: &Option<json::texture::Info>) -> Result<Option<Texture>> {
        let Some(info) = info else { return Ok(None) };
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        self.texture(info.index, info.tex_coord, transform)
    }

    fn texture(
        &mut self,
        index: Index<json::Texture>,
        uv_set: u32,
        transform: Option<&TextureTransform>,
    ) -> Result<Option<Texture>> {
        let document = self.resources.document;
        let Some(image) = item(&self.resources.texture_images, "textures", index)? else {
            self.context
                .warn(format!("textures[{index}] has no image that can be read, and is left out"));
            return Ok(None);
        };
        let mut texture = Texture::new(image.clone());
        if let Some(index) = document.textures[index.value()].sampler {
            let source = item(&document.samplers, "samplers", index)?;
            texture.sampler = sampler(source).within(format_args!("samplers[{index}]"))?;
        }
        match transform.and_then(|transform| transform.tex_coord).unwrap_or(uv_set) {
            set @ 0..=1 => texture.uv_set = set as u8,
            set => {
                self.context.warn(format!("TEXCOORD_{set} is not supported, so TEXCOORD_0 is used"))
            }
        }
        if let Some(TextureTransform { scale, rotation, offset, .. }) = transform {
            // The angle is counter-clockwise as the image is seen, and its v runs down.
            texture.transform =
                Affine2::from_scale_angle_translation(scale.0.into(), -rotation.0, offset.0.into());
        }
        Ok(Some(texture))
    }
}

/// The schema has no field for the transform of a normal or an occlusion texture.
fn transform_among(extensions: Option<&Map<String, Value>>) -> Result<Option<TextureTransform>> {
    let value = extensions.and_then(|extensions| extensions.get("KHR_texture_transform"));
    value
        .map(TextureTransform::deserialize)
        .transpose()
        .or_else(damaged)
        .within("KHR_texture_transform")
}

fn sampler(source: &json::texture::Sampler) -> Result<Sampler> {
    use Filter::{Linear, Nearest};
    let magnify = match source.mag_filter.map(|it| known(&it, "magFilter")).transpose()? {
        Some(MagFilter::Nearest) => Nearest,
        Some(MagFilter::Linear) | None => Linear,
    };
    let (minify, mipmap) = match source.min_filter.map(|it| known(&it, "minFilter")).transpose()? {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    let wrap =
        [known(&source.wrap_s, "wrapS")?, known(&source.wrap_t, "wrapT")?].map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        });
    Ok(Sampler { magnify, minify, mipmap, wrap })
}
