use std::{collections::HashMap, sync::Arc};

use greenroom_media::{Filter, Image, Resident, Sampler, Wrap};
use wgpu::{
    TextureFormat, TextureUsages, TextureView,
    util::{TextureBlitter, TextureBlitterBuilder},
};

use crate::{
    Result,
    gpu::{BYTES, Gpu},
};

/// How an image is used. Each use has its own copy.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Sprite,
    Map { srgb: bool, mipmaps: bool },
}

/// The images on the device, and the samplers that read them.
#[derive(Default)]
pub(crate) struct Images {
    pub(crate) copies: Resident<Image, Vec<(Usage, TextureView)>>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
    halvers: HashMap<TextureFormat, TextureBlitter>,
}

impl Images {
    pub(crate) fn view(
        &mut self,
        gpu: &Gpu,
        image: &Arc<Image>,
        usage: Usage,
    ) -> Result<TextureView> {
        let fits = |image: &Image| gpu.info.check_size("an image", image.size());
        let copies = self.copies.get_or_upload(image, |image| fits(image).map(|()| Vec::new()))?;
        if let Some((_, view)) = copies.iter().find(|(known, _)| *known == usage) {
            return Ok(view.clone());
        }

        let srgb = matches!(usage, Usage::Map { srgb: true, .. });
        let format = if srgb { BYTES.add_srgb_suffix() } else { BYTES };
        let (levels, halved) = match usage {
            Usage::Map { mipmaps: true, .. } => {
                (image.size().max_element().ilog2() + 1, TextureUsages::RENDER_ATTACHMENT)
            }
            _ => (1, TextureUsages::empty()),
        };
        let view = gpu.texture(image.size(), format, levels, TextureUsages::COPY_DST | halved);
        match usage {
            Usage::Sprite => gpu.write_rows(&view, &image.premultiplied()),
            Usage::Map { .. } => gpu.write_rows(&view, image.pixels()),
        }
        if levels > 1 {
            let halver = self.halvers.entry(format).or_insert_with(|| {
                TextureBlitterBuilder::new(&gpu.device, format)
                    .sample_type(wgpu::FilterMode::Linear)
                    .build()
            });
            fill_mipmaps(gpu, halver, view.texture());
        }
        gpu.check("take a texture")?;
        copies.push((usage, view.clone()));
        Ok(view)
    }

    pub(crate) fn sampler(&mut self, gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
        let create = || gpu.device.create_sampler(&descriptor(sampler));
        self.samplers.entry(sampler).or_insert_with(create).clone()
    }
}

/// This is submitted by itself, so it may interrupt a pass.
fn fill_mipmaps(gpu: &Gpu, halver: &TextureBlitter, texture: &wgpu::Texture) {
    let level = |base_mip_level| {
        let one = wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        };
        texture.create_view(&one)
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for smaller in 1..texture.mip_level_count() {
        halver.copy(&gpu.device, &mut encoder, &level(smaller - 1), &level(smaller));
    }
    gpu.queue.submit([encoder.finish()]);
}

fn descriptor(
    Sampler { magnify, minify, mipmap, wrap }: Sampler,
) -> wgpu::SamplerDescriptor<'static> {
    let [mag_filter, min_filter] = [magnify, minify].map(|filter| match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    });
    let mipmap_filter = match mipmap {
        Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
        Some(Filter::Nearest) | None => wgpu::MipmapFilterMode::Nearest,
    };
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    wgpu::SamplerDescriptor {
        mag_filter,
        min_filter,
        mipmap_filter,
        address_mode_u,
        address_mode_v,
        ..Default::default()
    }
}
