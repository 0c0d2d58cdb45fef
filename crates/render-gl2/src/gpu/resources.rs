use bytemuck::Pod;
use glam::UVec2;
use greenroom_abstractions::RenderError;
use wgpu::{Buffer, BufferUsages, TextureFormat, TextureUsages, TextureView};

use super::Gpu;
use crate::Result;

impl Gpu {
    /// A buffer that holds `data`.
    pub(crate) fn buffer<T: Pod>(&self, usage: BufferUsages, data: &[T]) -> Buffer {
        let buffer = self.empty_buffer(usage, size_of_val(data) as u64);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(data));
        buffer
    }

    pub(crate) fn empty_buffer(&self, usage: BufferUsages, size: u64) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            // wgpu panics on a slice of an empty buffer.
            size: size.max(wgpu::COPY_BUFFER_ALIGNMENT),
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A texture that shaders can read, with `levels` sizes. One that was refused is an error here,
    /// as it would spoil every pass that it was kept for.
    pub(crate) fn texture(
        &self,
        size: UVec2,
        format: TextureFormat,
        levels: u32,
        usage: TextureUsages,
    ) -> Result<TextureView> {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        self.check("take a texture").map(|()| view)
    }

    /// A texture of vectors for a shader to look up. A game's own limit on images is not for it.
    pub(crate) fn table(&self, what: &'static str, size: UVec2) -> Result<TextureView> {
        let limit = self.device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            return Err(RenderError::Size { what, size, limit });
        }
        self.texture(size, TextureFormat::Rgba32Float, 1, TextureUsages::COPY_DST)
    }

    /// A texture that can be drawn on and read.
    pub(crate) fn layer(&self, size: UVec2, format: TextureFormat) -> Result<TextureView> {
        let copy =
            if format == super::BYTES { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
        self.texture(size, format, 1, TextureUsages::RENDER_ATTACHMENT | copy)
    }

    /// Fills whole rows of a texture, from `top` down.
    pub(crate) fn write_rows<T: Pod>(&self, view: &TextureView, top: u32, texels: &[T]) {
        let origin = wgpu::Origin3d { y: top, ..wgpu::Origin3d::ZERO };
        let (texture, width) = (view.texture(), view.texture().width());
        let bytes_per_row = Some(width * size_of::<T>() as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(UVec2::new(width, (texels.len() / width as usize) as u32)),
        );
    }
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// A buffer that is written again every frame, and grows to fit.
pub(crate) struct Stream(pub(crate) Buffer);

impl Stream {
    pub(crate) fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self(gpu.empty_buffer(usage, 0))
    }

    pub(crate) fn write<T: Pod>(&mut self, gpu: &Gpu, data: &[T]) -> Result {
        let needed = size_of_val(data) as u64;
        if needed > self.0.size() {
            let roomy = (needed + needed / 4).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
            let larger = gpu.empty_buffer(self.0.usage(), roomy);
            gpu.check("take a buffer")?;
            self.0 = larger;
        }
        gpu.queue.write_buffer(&self.0, 0, bytemuck::cast_slice(data));
        Ok(())
    }
}
