//! The device, and shorter ways to say what every pass says to wgpu.

mod bindings;
mod pipeline;
mod resources;
mod user_code;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use greenroom_abstractions::{DeviceInfo, Refusal, RenderError, describe};
use greenroom_render::Refusals;
use parking_lot::Mutex;
use wgpu::{LoadOp, RenderPass, TextureFormat, TextureView};

pub(crate) use self::{
    bindings::{FILTERED, SAMPLER, texture, uniform},
    pipeline::{Draw, blended},
    resources::{Stream, size_of_view},
    user_code::UserCode,
};
use crate::Result;

/// The frame, and the G-buffer's colours.
pub(crate) const BYTES: TextureFormat = TextureFormat::Rgba8Unorm;
/// The scene.
pub(crate) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// The cause of a refusal that is no fault of what was asked for.
const OUT_OF_MEMORY: &str = "it is out of memory";

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: DeviceInfo,
    pub(crate) refusals: Mutex<Refusals>,
    draw_calls: AtomicU32,
    encoder: Mutex<Option<wgpu::CommandEncoder>>,
    reported: Arc<Mutex<DeviceErrors>>,
}

/// What wgpu has told its callbacks.
#[derive(Default)]
struct DeviceErrors {
    lost: Option<String>,
    /// The first error since the last check. Later ones tend to follow from it.
    error: Option<String>,
}

impl Gpu {
    pub(crate) async fn new(adapter: &wgpu::Adapter) -> Result<Self> {
        let floats = adapter.get_texture_format_features(LIGHT);
        if !floats.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            return Err(no_device("it cannot draw on half floats"));
        }
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered)
        };
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let request =
            wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() };
        let (device, queue) = adapter.request_device(&request).await.map_err(no_device)?;

        // Left to itself, wgpu panics on an error.
        let reported = Arc::<Mutex<DeviceErrors>>::default();
        let (errors, losses) = (reported.clone(), reported.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            errors.lock().error.get_or_insert_with(|| match error {
                wgpu::Error::OutOfMemory { .. } => OUT_OF_MEMORY.into(),
                _ => describe(std::error::Error::source(&error).unwrap_or(&error)),
            });
        }));
        device.set_device_lost_callback(move |reason, message| {
            losses.lock().lost =
                Some(if message.is_empty() { format!("{reason:?}") } else { message });
        });

        Ok(Self {
            device,
            queue,
            info: device_info(adapter),
            refusals: Mutex::default(),
            draw_calls: AtomicU32::new(0),
            encoder: Mutex::default(),
            reported,
        })
    }

    /// Reports a lost device, or else the first error since the last check.
    pub(crate) fn check(&self, action: &'static str) -> Result {
        let mut reported = self.reported.lock();
        match (reported.error.take(), &reported.lost) {
            (_, Some(why)) => Err(RenderError::Lost(why.clone())),
            (Some(cause), None) => Err(RenderError::Device { action, cause }),
            (None, None) => Ok(()),
        }
    }

    /// Goes on without what the device refuses, and notes it.
    pub(crate) fn tolerate<T>(&self, outcome: Result<T, impl Into<Refusal>>) -> Result<Option<T>> {
        self.refusals.lock().tolerate(outcome)
    }

    /// Notes something that the frame goes on without.
    pub(crate) fn refuse(&self, refusal: Refusal) {
        self.refusals.lock().note(refusal);
    }

    /// Adds commands to those that [`submit`](Self::submit) will send.
    pub(crate) fn record<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let new = || self.device.create_command_encoder(&Default::default());
        record(self.encoder.lock().get_or_insert_with(new))
    }

    /// Starts a pass. Each target is cleared or kept.
    pub(crate) fn pass(
        &self,
        label: &str,
        colors: &[(&TextureView, LoadOp<wgpu::Color>)],
        depth: Option<(&TextureView, LoadOp<f32>)>,
    ) -> RenderPass<'static> {
        let store = wgpu::StoreOp::Store;
        let color = |&(view, load)| {
            let ops = wgpu::Operations { load, store };
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        };
        let depth = depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        });
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors.iter().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            ..Default::default()
        };
        self.record(|encoder| encoder.begin_render_pass(&descriptor).forget_lifetime())
    }

    pub(crate) fn submit(&self) {
        if let Some(encoder) = self.encoder.lock().take() {
            self.queue.submit([encoder.finish()]);
        }
    }

    /// Submits an upload if it is whole, and says whether it is. A hidden window submits nothing
    /// else, and the strips would pile up.
    pub(crate) fn send_strips(&self, is_whole: bool) -> bool {
        if is_whole {
            self.queue.submit([]);
        }
        is_whole
    }

    /// Waits for a submission, or for all of them. A browser cannot wait, and only looks.
    pub(crate) fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        // A failure here is a lost device, which the callback reports.
        _ = self.device.poll(if cfg!(target_family = "wasm") {
            wgpu::PollType::Poll
        } else {
            wait
        });
    }

    pub(crate) fn count_draw(&self) {
        self.draw_calls.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn take_draw_calls(&self) -> u32 {
        self.draw_calls.swap(0, Ordering::Relaxed)
    }
}

pub(crate) fn device_info(adapter: &wgpu::Adapter) -> DeviceInfo {
    let wgpu::AdapterInfo { name, backend, driver_info, device_type, .. } = adapter.get_info();
    let kind = if device_type == wgpu::DeviceType::Cpu { ", a software renderer" } else { "" };
    let description = format!("{name}, {backend:?}, {driver_info}{kind}");
    DeviceInfo { renderer: "gl2", description, max_side: adapter.limits().max_texture_dimension_2d }
}

pub(crate) fn no_device(cause: impl ToString) -> RenderError {
    RenderError::NoDevice { renderer: "gl2", cause: cause.to_string() }
}
