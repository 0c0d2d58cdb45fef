use std::sync::{Arc, OnceLock};

use glam::UVec2;
use greenroom_media::Image;

use crate::gpu::{Gpu, size_of_view};

/// A copy of a frame on its way back from the device.
pub(crate) struct Capture {
    buffer: wgpu::Buffer,
    size: UVec2,
    /// Whether the copy worked, once it is over.
    outcome: Arc<OnceLock<bool>>,
}

impl Capture {
    pub(crate) fn start(gpu: &Gpu, frame: &wgpu::TextureView) -> Self {
        let (texture, size) = (frame.texture(), size_of_view(frame));
        let bytes = u64::from(stride(size)) * u64::from(size.y);
        let buffer = gpu.empty_buffer(wgpu::BufferUsages::MAP_READ, bytes);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride(size)), ..Default::default() };
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        gpu.record(|encoder| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size())
        });
        gpu.submit();

        let outcome = Arc::new(OnceLock::new());
        let report = outcome.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = report.set(result.is_ok()));
        Self { buffer, size, outcome }
    }

    pub(crate) fn is_over(&self, gpu: &Gpu) -> bool {
        gpu.wait(None);
        self.outcome.get().is_some()
    }

    pub(crate) fn into_image(self) -> Option<Image> {
        self.outcome.get().filter(|&&worked| worked)?;
        let padded = self.buffer.get_mapped_range(..).ok()?;
        let rows =
            padded.chunks(stride(self.size) as usize).map(|row| &row[..self.size.x as usize * 4]);
        Image::from_premultiplied(self.size, rows.collect::<Vec<_>>().concat()).ok()
    }
}

fn stride(size: UVec2) -> u32 {
    (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
