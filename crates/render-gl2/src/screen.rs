use std::sync::Arc;

use glam::UVec2;
use greenroom_abstractions::{RenderError, Target, Window};
use wgpu::{CurrentSurfaceTexture, Surface, SurfaceConfiguration, SurfaceTexture};

use crate::{
    Result,
    adapters::Candidate,
    gpu::{Gpu, no_device},
};

/// A window's surface.
pub(crate) struct Screen {
    /// `None` after a failed attempt to replace a lost one.
    surface: Option<Surface<'static>>,
    config: SurfaceConfiguration,
    instance: wgpu::Instance,
    window: Arc<dyn Window>,
}

/// Starts a device, and the window's surface if the target has one.
pub(crate) async fn open(found: Candidate, target: Target) -> Result<(Gpu, Option<Screen>)> {
    let Candidate { instance, adapter, surface } = found;
    let mut gpu = Gpu::new(&adapter).await?;
    gpu.info.max_side = gpu.info.max_side.min(target.max_side);
    gpu.info.check_size("the target", target.size)?;

    let Some((surface, window)) = surface.zip(target.window) else { return Ok((gpu, None)) };
    let mut config = surface
        .get_default_config(&adapter, target.size.x, target.size.y)
        .ok_or_else(|| no_device("it cannot show anything in this window"))?;
    let offered = surface.get_capabilities(&adapter);
    // The frame is already sRGB, so a format that takes it as it is suits best.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    config.format =
        offered.formats.into_iter().find(|it| plain.contains(it)).unwrap_or(config.format);
    config.present_mode = present_mode(target.vsync);
    let screen = Screen { surface: Some(surface), config, instance, window };
    screen.configure(&gpu)?;
    Ok((gpu, Some(screen)))
}

fn present_mode(vsync: bool) -> wgpu::PresentMode {
    if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync }
}

impl Screen {
    pub(crate) fn set_vsync(&mut self, gpu: &Gpu, vsync: bool) -> Result {
        let old = std::mem::replace(&mut self.config.present_mode, present_mode(vsync));
        self.configure(gpu).inspect_err(|_| {
            self.config.present_mode = old;
            _ = self.configure(gpu);
        })
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, size: UVec2) -> Result {
        let old = (self.config.width, self.config.height);
        (self.config.width, self.config.height) = size.into();
        self.configure(gpu).inspect_err(|_| {
            // The old pictures were given up for the new ones, so they have to be made again.
            (self.config.width, self.config.height) = old;
            _ = self.configure(gpu);
        })
    }

    fn configure(&self, gpu: &Gpu) -> Result {
        if let Some(surface) = &self.surface {
            surface.configure(&gpu.device, &self.config);
        }
        gpu.check("set up the window")
    }

    /// The next picture to show, or `None` if the window takes none just now.
    pub(crate) fn acquire(&mut self, gpu: &Gpu) -> Result<Option<SurfaceTexture>> {
        for last_try in [false, true] {
            match self.surface.as_ref().map(Surface::get_current_texture) {
                Some(
                    CurrentSurfaceTexture::Success(texture)
                    | CurrentSurfaceTexture::Suboptimal(texture),
                ) => {
                    return Ok(Some(texture));
                }
                Some(CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded) => break,
                Some(CurrentSurfaceTexture::Validation) => {
                    gpu.tolerate(gpu.check("draw in the window"))?;
                }
                Some(CurrentSurfaceTexture::Outdated) => {}
                Some(CurrentSurfaceTexture::Lost) | None if last_try => {
                    return Err(RenderError::Lost("the window's surface is gone".into()));
                }
                Some(CurrentSurfaceTexture::Lost) | None => {
                    // A window takes one surface at a time.
                    self.surface = None;
                    self.surface = self.instance.create_surface(self.window.clone()).ok();
                }
            }
            self.configure(gpu)?;
        }
        Ok(None)
    }
}
