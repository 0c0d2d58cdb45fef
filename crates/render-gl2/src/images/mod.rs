mod map;

use std::{collections::HashMap, sync::Arc};

use greenroom_abstractions::Refusal;
use greenroom_media::{Filter, Image, Material, Resident, Sampler, Wrap};
use greenroom_render::{Targets, shading};
use wgpu::{TextureUsages, TextureView};

use self::map::{Halvers, Map, Usage};
use crate::{
    Result,
    gpu::{BYTES, Gpu, size_of_view},
    pictures::Pictures,
};

/// What a shader should find in a map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// The image's own bytes.
    Data,
    /// Its colours in linear light.
    Light,
    /// What sprites are drawn with.
    Premultiplied,
}

/// The images on the device, and the samplers that read them.
#[derive(Default)]
pub(crate) struct Images {
    pub(crate) targets: Targets<Pictures>,
    copies: Resident<Image, Copies>,
    /// The sheets of images that were dropped since the last frame, for this one's new images.
    spare: Vec<Sheet>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
    halvers: Halvers,
}

#[derive(Default)]
struct Copies {
    sheet: Option<Sheet>,
    maps: Vec<Map>,
}

/// The copy that sprites are cut from.
struct Sheet {
    view: TextureView,
    /// How many rows have been uploaded.
    rows: u32,
}

impl Images {
    /// An image that is made anew in each frame, as a page of glyphs may be, takes over its
    /// forerunner's texture, so the device never holds both.
    pub(crate) fn begin_frame(&mut self) {
        self.spare.clear();
        self.copies.sweep(|copies| self.spare.extend(copies.sheet));
    }

    /// Frees the copies of what has been dropped, and says how many images are left.
    pub(crate) fn end_frame(&mut self) -> usize {
        self.copies.sweep(drop);
        self.spare.clear();
        self.copies.copies().len() + self.targets.count()
    }

    /// Uploads one more strip for sprites, and gives the image once it is all there.
    pub(crate) fn upload(&mut self, gpu: &Gpu, image: &Arc<Image>) -> Result<Option<TextureView>> {
        let (size, slot) = (image.size(), &mut copies_of(&mut self.copies, gpu, image)?.sheet);
        let new = || {
            let view = match self.spare.iter().position(|it| size_of_view(&it.view) == size) {
                Some(index) => self.spare.swap_remove(index).view,
                None => gpu.texture(size, BYTES, 1, TextureUsages::COPY_DST)?,
            };
            Result::<_>::Ok(Sheet { view, rows: 0 })
        };
        let mut sheet = slot.take().map_or_else(new, Ok)?;
        if sheet.rows < size.y {
            let strip = image.premultiplied_strip(sheet.rows);
            gpu.write_rows(&sheet.view, sheet.rows, &strip);
            sheet.rows += strip.len() as u32 / size.x;
            gpu.check("take a texture")?;
        }
        let Sheet { view, rows } = slot.insert(sheet);
        Ok((*rows == size.y).then(|| view.clone()))
    }

    /// Uploads one more strip of a material's textures, and says whether they are all there.
    pub(crate) fn upload_material(&mut self, gpu: &Gpu, material: &Material) -> Result<bool> {
        for (texture, srgb) in material.all_textures() {
            if texture.image.target_id().is_none() {
                let content = if srgb { Content::Light } else { Content::Data };
                let usage = Usage::new(texture.sampler, content);
                let map = map_of(&mut self.copies, gpu, &texture.image, usage)?;
                if !map.is_whole() {
                    return map.grow(gpu, &texture.image, &mut self.halvers).map(|()| false);
                }
            }
        }
        Ok(true)
    }

    /// An image for 2D.
    pub(crate) fn sheet(&mut self, gpu: &Gpu, image: &Arc<Image>) -> Result<TextureView> {
        loop {
            if let Some(view) = self.upload(gpu, image)? {
                return Ok(view);
            }
        }
    }

    /// An image or a render target, with any sampler.
    pub(crate) fn map(
        &mut self,
        gpu: &Gpu,
        image: &Arc<Image>,
        sampler: Sampler,
        content: Content,
    ) -> Result<(TextureView, wgpu::Sampler), Refusal> {
        if let Some(target) = self.targets.get(image)? {
            return Ok((
                target.frame.clone(),
                self.sampler(gpu, shading::clamped(sampler.magnify)),
            ));
        }
        let view = self.copy(gpu, image, Usage::new(sampler, content));
        Ok((view.map_err(Refusal::of_image(image))?, self.sampler(gpu, sampler)))
    }

    fn copy(&mut self, gpu: &Gpu, image: &Arc<Image>, usage: Usage) -> Result<TextureView> {
        let map = map_of(&mut self.copies, gpu, image, usage)?;
        while !map.is_whole() {
            map.grow(gpu, image, &mut self.halvers)?;
        }
        Ok(map.view.clone())
    }

    pub(crate) fn sampler(&mut self, gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
        let create = || gpu.device.create_sampler(&descriptor(sampler));
        self.samplers.entry(sampler).or_insert_with(create).clone()
    }
}

fn copies_of<'a>(
    copies: &'a mut Resident<Image, Copies>,
    gpu: &Gpu,
    image: &Arc<Image>,
) -> Result<&'a mut Copies> {
    let fits = |image: &Image| gpu.info.check_size("an image", image.size());
    copies.get_or_upload(image, |image| fits(image).map(|()| Copies::default()))
}

fn map_of<'a>(
    copies: &'a mut Resident<Image, Copies>,
    gpu: &Gpu,
    image: &Arc<Image>,
    usage: Usage,
) -> Result<&'a mut Map> {
    let maps = &mut copies_of(copies, gpu, image)?.maps;
    Ok(match maps.iter().position(|map| map.usage == usage) {
        Some(index) => &mut maps[index],
        None => maps.push_mut(Map::new(gpu, image, usage)?),
    })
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
