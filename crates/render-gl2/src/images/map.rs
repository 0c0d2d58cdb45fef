//! The copy of an image that a material or a shader samples, which goes up a strip at a time.

use std::collections::HashMap;

use greenroom_media::{Image, Sampler};
use wgpu::{
    TextureFormat, TextureUsages, TextureView,
    util::{TextureBlitter, TextureBlitterBuilder},
};

use super::Content;
use crate::{
    Result,
    gpu::{BYTES, Gpu},
};

/// One step of an upload, in pixels.
const STRIP: usize = 1 << 16;

/// What makes the mipmaps of each format.
pub(super) type Halvers = HashMap<TextureFormat, TextureBlitter>;

/// How a map uses an image. Each use has its own copy.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Usage {
    content: Content,
    mipmaps: bool,
}

impl Usage {
    pub(super) fn new(sampler: Sampler, content: Content) -> Self {
        Self { content, mipmaps: sampler.mipmap.is_some() }
    }
}

pub(super) struct Map {
    pub(super) usage: Usage,
    pub(super) view: TextureView,
    /// How many have been uploaded.
    rows: u32,
}

impl Map {
    /// With no row uploaded yet.
    pub(super) fn new(gpu: &Gpu, image: &Image, usage: Usage) -> Result<Self> {
        let format = if usage.content == Content::Light { BYTES.add_srgb_suffix() } else { BYTES };
        let (levels, halved) = if usage.mipmaps {
            (image.size().max_element().ilog2() + 1, TextureUsages::RENDER_ATTACHMENT)
        } else {
            (1, TextureUsages::empty())
        };
        let view = gpu.texture(image.size(), format, levels, TextureUsages::COPY_DST | halved)?;
        Ok(Self { usage, view, rows: 0 })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.rows == self.view.texture().height()
    }

    /// Uploads one more strip. The mipmaps follow the last.
    pub(super) fn grow(&mut self, gpu: &Gpu, image: &Image, halvers: &mut Halvers) -> Result {
        let (width, texture) = (image.size().x as usize, self.view.texture());
        let strip = match self.usage.content {
            Content::Premultiplied => &image.premultiplied_strip(self.rows),
            Content::Data | Content::Light => {
                let left = &image.pixels()[self.rows as usize * width..];
                &left[..left.len().min((STRIP / width).max(1) * width)]
            }
        };
        gpu.write_rows(&self.view, self.rows, strip);
        let rows = self.rows + (strip.len() / width) as u32;
        if rows == texture.height() && texture.mip_level_count() > 1 {
            let halver = halvers.entry(texture.format()).or_insert_with(|| {
                TextureBlitterBuilder::new(&gpu.device, texture.format())
                    .sample_type(wgpu::FilterMode::Linear)
                    .build()
            });
            fill_mipmaps(gpu, halver, texture);
        }
        gpu.check("take a texture").map(|()| self.rows = rows)
    }
}

/// The blits are submitted by themselves, so they may interrupt a pass.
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
