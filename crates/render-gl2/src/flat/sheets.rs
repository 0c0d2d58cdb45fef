use glam::UVec2;
use greenroom_abstractions::Refusal;
use greenroom_media::{Filter, Image, Resident, Sampler, SpriteRun};
use greenroom_render::{shaders::flat, shading};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, TextureUsages, TextureView};

use crate::{
    Result,
    gpu::{BYTES, Gpu, size_of_view},
    images::{Content, Images},
};

/// The images that 2D is drawn with.
pub(crate) struct Sheets {
    layout: BindGroupLayout,
    /// Each image with the samplers that it has been drawn with.
    groups: Resident<Image, Vec<(Sampler, BindGroup)>>,
    /// What effects read the frame from: a texture of each size, and whether this frame has used it.
    frame_copies: Vec<(TextureView, bool)>,
}

impl Sheets {
    pub(super) fn new(layout: BindGroupLayout) -> Self {
        Self { layout, groups: Resident::default(), frame_copies: Vec::new() }
    }

    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        run: &SpriteRun,
    ) -> Result<BindGroup, Refusal> {
        let (image, sampler) = (&run.image, flat::sampler(run));
        let known = self.groups.get(image).into_iter().flatten().find(|it| it.0 == sampler);
        if let Some((_, group)) = known {
            return Ok(group.clone());
        }
        let (view, device_sampler) = match image.target_id() {
            None if !run.mipmaps => {
                let view = images.sheet(gpu, image).map_err(Refusal::of_image(image))?;
                (view, images.sampler(gpu, sampler))
            }
            _ => images.map(gpu, image, sampler, Content::Premultiplied)?,
        };
        let group = self.group(gpu, &view, &device_sampler);
        gpu.check("take a texture").map_err(Refusal::of_image(image))?;
        // A render target may be another texture in the next frame.
        if image.target_id().is_none() {
            let groups = self.groups.get_or_upload(image, |_| Result::<_>::Ok(Vec::new()))?;
            groups.push((sampler, group.clone()));
        }
        Ok(group)
    }

    /// The texture that [`copy_frame`](Self::copy_frame) fills, for a frame of this size.
    pub(super) fn frame_copy(
        &mut self,
        gpu: &Gpu,
        images: &mut Images,
        size: UVec2,
    ) -> Result<BindGroup> {
        let copies = &mut self.frame_copies;
        let copy = match copies.iter().position(|(view, _)| size_of_view(view) == size) {
            Some(index) => &mut copies[index],
            None => copies.push_mut((gpu.texture(size, BYTES, 1, TextureUsages::COPY_DST)?, true)),
        };
        copy.1 = true;
        let view = copy.0.clone();
        Ok(self.group(gpu, &view, &images.sampler(gpu, shading::clamped(Filter::Linear))))
    }

    pub(super) fn copy_frame(&self, gpu: &Gpu, frame: &TextureView) {
        let frame = frame.texture();
        let mut copies = self.frame_copies.iter().map(|(view, _)| view.texture());
        let Some(copy) = copies.find(|copy| copy.size() == frame.size()) else { return };
        gpu.record(|encoder| {
            encoder.copy_texture_to_texture(
                frame.as_image_copy(),
                copy.as_image_copy(),
                frame.size(),
            )
        });
    }

    /// Frees what has been dropped, and the copies that this frame has not used.
    pub(crate) fn end_frame(&mut self) {
        self.groups.sweep(drop);
        self.frame_copies.retain_mut(|(_, is_used)| std::mem::take(is_used));
    }

    fn group(&self, gpu: &Gpu, view: &TextureView, sampler: &wgpu::Sampler) -> BindGroup {
        gpu.bind(
            &self.layout,
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)],
        )
    }
}
