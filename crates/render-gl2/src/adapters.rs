//! Choosing among the devices that wgpu's backends offer.

use greenroom_abstractions::{RenderError, Target};
use wgpu::Backends;

use crate::{
    Result,
    gpu::{Gpu, device_info, no_device},
    screen::{self, Screen},
};

/// The best adapter of some backends. It has not taken the window yet, so another still can.
pub(crate) struct Candidate {
    pub(crate) surface: Option<wgpu::Surface<'static>>,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) instance: wgpu::Instance,
}

/// Opens a real device if any backend has one that will do, and else a software rasteriser.
pub(crate) async fn open(target: Target, backends: Backends) -> Result<(Gpu, Option<Screen>)> {
    let (mut software, mut last_cause) = (Vec::new(), String::from("no backend was chosen"));
    let mut unless_unusable = |outcome| match outcome {
        Err(RenderError::NoDevice { cause, .. }) => {
            last_cause = cause;
            None
        }
        outcome => Some(outcome),
    };
    // Starting GL takes time, so it is left alone if the others have a real device.
    let backends = backends & wgpu::Instance::enabled_backend_features();
    for among in [backends - Backends::GL, backends & Backends::GL] {
        if among.is_empty() {
            continue;
        }
        let outcome = match Candidate::find(&target, among).await {
            Ok(found) if device_info(&found.adapter).is_software() => {
                software.push(found);
                continue;
            }
            Ok(found) => screen::open(found, target.clone()).await,
            Err(error) => Err(error),
        };
        if let Some(outcome) = unless_unusable(outcome) {
            return outcome;
        }
    }
    for found in software {
        if let Some(outcome) = unless_unusable(screen::open(found, target.clone()).await) {
            return outcome;
        }
    }
    let tried: Vec<_> = backends.iter_names().map(|(name, _)| name).collect();
    Err(no_device(format!("{last_cause} (backends tried: [{}])", tried.join(", "))))
}

impl Candidate {
    async fn find(target: &Target, backends: Backends) -> Result<Self> {
        let descriptor = match target.window.clone() {
            Some(window) => wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window)),
            None => wgpu::InstanceDescriptor::new_without_display_handle(),
        };
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor.with_env() });
        let surface = target.window.clone().map(|window| instance.create_surface(window));
        let surface = surface.transpose().map_err(no_device)?;
        // Either preference puts a software rasteriser last. With none, it could come first.
        let power_preference = match wgpu::PowerPreference::from_env() {
            Some(low @ wgpu::PowerPreference::LowPower) => low,
            _ => wgpu::PowerPreference::HighPerformance,
        };
        let wanted = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await;
        let adapter = adapter.map_err(|_| no_device("no driver offers an adapter"))?;
        Ok(Self { surface, adapter, instance })
    }
}
