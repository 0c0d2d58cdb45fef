//! A material's reference to a texture, with its sampler and transform.

use glam::Affine2;
use gltf::json::{
    self, Index,
    extensions::texture::TextureTransform,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use greenroom_abstractions::LoadContext;
use greenroom_media::{Filter, Sampler, Texture, Wrap};

use super::{
    error::{Result, Within, item, known},
    extension,
    resources::Resources,
};

/// The schema has no field for it on a normal or an occlusion texture.
const TRANSFORM: &str = "KHR_texture_transform";

pub(super) struct Textures<'a> {
    pub(super) resources: &'a Resources<'a>,
    pub(super) context: &'a mut dyn LoadContext,
}

impl Textures<'_> {
    pub(super) fn plain(&mut self, info: &Option<json::texture::Info>) -> Result<Option<Texture>> {
        let Some(info) = info else { return Ok(None) };
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        self.texture(info.index, info.tex_coord, transform)
    }

    pub(super) fn normal(
        &mut self,
        info: &json::material::NormalTexture,
    ) -> Result<Option<Texture>> {
        let transform = extension::find(info.extensions.as_ref().map(|it| &it.others), TRANSFORM)?;
        self.texture(info.index, info.tex_coord, transform.as_ref())
    }

    pub(super) fn occlusion(
        &mut self,
        info: &json::material::OcclusionTexture,
    ) -> Result<Option<Texture>> {
        let transform = extension::find(info.extensions.as_ref().map(|it| &it.others), TRANSFORM)?;
        self.texture(info.index, info.tex_coord, transform.as_ref())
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
