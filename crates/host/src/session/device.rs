//! Running the pipelines on a device that may be resized, lost or changed for another.

use std::{task::Poll, time::Duration};

use glam::UVec2;
use greenroom_abstractions::{DeviceInfo, RenderError, Renderer, Result, SharedError};
use greenroom_pipeline::{Change, PipelineId};
use miette::{Diagnostic, Report};
use thiserror::Error;
use web_time::Instant;

use super::Session;
use crate::{Frame, HostError, frame::window_events, renderers::Backend};

/// The role under which a renderer's modules are registered.
pub(super) const ROLE: &str = "renderer";

/// After so many losses in a row, a device is not opened again at once.
const MAX_LOSSES: u32 = 3;

/// How long a device is left alone at first, and at most. A driver's reset can take seconds.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// How far a lost device is from being back.
#[derive(Default)]
pub(super) struct Recovery {
    /// How many times it has been lost since it last drew a frame.
    losses: u32,
    /// How long it was last left alone, since that frame.
    wait: Duration,
    /// Why there is no device, and when to try again.
    outage: Option<(SharedError, Instant)>,
}

impl Recovery {
    fn postpone(&mut self, cause: impl Into<Report>) {
        self.wait = (self.wait * 2).clamp(FIRST_WAIT, LONGEST_WAIT);
        self.outage = Some((SharedError::new(cause), Instant::now() + self.wait));
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("the picture cannot follow the window, and keeps its size")]
#[diagnostic(code(greenroom::host::resize))]
struct ResizeRefused(
    #[source]
    #[diagnostic_source]
    RenderError,
);

impl Session {
    /// Runs the `init` pipeline, and says whether the game can tick.
    pub(super) fn initialise(&mut self) -> Result<bool> {
        if !self.is_initialised && self.recovery.outage.is_none() {
            self.is_initialised = self.run(PipelineId::INIT)?.is_ready();
        }
        Ok(self.is_initialised || self.recovery.outage.is_some())
    }

    pub(super) fn render(&mut self) -> Result {
        if self.is_initialised && self.run(PipelineId::RENDER)?.is_ready() {
            self.recovery = Recovery::default();
        }
        if let Some((cause, _)) = &self.recovery.outage {
            self.frame.drawing.device_troubles.report(cause);
        }
        let Frame { drawing, reports, .. } = &mut self.frame;
        drawing.error =
            drawing.device_troubles.end_frame(&mut reports.troubles).or(drawing.error.take());
        Ok(())
    }

    /// Runs a pipeline. A lost device is replaced, and the next draw list brings its assets back.
    pub(super) fn run(&mut self, pipeline: PipelineId) -> Result<Poll<()>> {
        let error = match self.pipelines.run(pipeline, &mut self.frame) {
            Ok(poll) => return Ok(poll),
            Err(error) => error,
        };
        match error.downcast_ref() {
            Some(lost @ RenderError::Lost(_)) if self.recovery.losses < MAX_LOSSES => {
                self.replace_device(lost).map(|()| Poll::Pending)
            }
            // A job that keeps blaming a working device is at fault itself.
            Some(RenderError::Lost(_)) if self.frames > 0 && self.is_lost() => {
                self.close();
                self.recovery.postpone(error.cause);
                Ok(Poll::Pending)
            }
            // The built-in passes go on without what is refused. A game's own job costs the frame.
            Some(refusal) if refusal.is_refusal() && pipeline == PipelineId::RENDER => {
                self.frame.drawing.device_troubles.report(&error);
                Ok(Poll::Pending)
            }
            // The game's own error needs no word of the job that called it.
            _ if ["tick_game", "draw_game"].contains(&&*error.job) => Err(error.cause.into()),
            _ => Err(error.into()),
        }
    }

    /// Follows the window. Past the device's limit, the picture stays at that limit. A size that the
    /// device refuses leaves the old one, until the next frame asks again.
    pub(crate) fn resize(&mut self, pixels: UVec2, scale: f32) -> Result {
        let pixels = pixels.min(UVec2::splat(self.frame.drawing.renderer.device().max_side));
        if (pixels, scale) == (self.target.size, self.frame.drawing.view.scale) {
            return Ok(());
        }
        match self.frame.drawing.renderer.resize(pixels) {
            Ok(()) => {}
            Err(lost @ RenderError::Lost(_)) => {
                self.target.size = pixels;
                self.replace_device(&lost)?;
            }
            Err(refusal) => {
                self.frame.drawing.device_troubles.report(&ResizeRefused(refusal));
                return Ok(());
            }
        }
        (self.target.size, self.frame.drawing.view.pixels, self.frame.drawing.view.scale) =
            (pixels, pixels, scale);
        self.frame.game.input.extend(window_events(self.frame.drawing.view));
        Ok(())
    }

    /// Has this device, and any that is opened later, wait for the display or not.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.target.vsync, vsync) == vsync {
            return;
        }
        match self.frame.drawing.renderer.set_vsync(vsync) {
            Ok(()) => log::debug!("vsync is {}", if vsync { "on" } else { "off" }),
            Err(error) => log::warn!("vsync stays as it was: {error}"),
        }
    }

    /// Changes to the next renderer. The inner error is a refusal, after which the old one draws on.
    pub(crate) fn switch_renderer(&mut self) -> Result<Result> {
        let old = self.backend;
        let after_old = self.backends.iter().skip_while(|backend| backend.name != old.name);
        let Some(&other) = after_old.chain(&self.backends).find(|it| it.name != old.name) else {
            return Ok(Err(HostError::NotBuilt("other").into()));
        };
        let switched = self.install(other);
        if switched.is_err() {
            self.reopen()?;
        }
        Ok(switched)
    }

    /// Opens the device again if it is known to be back, or if it is time to look.
    pub(super) fn reopen_if_due(&mut self) -> Result {
        let is_due = self.recovery.outage.as_ref().is_some_and(|(_, at)| *at <= Instant::now());
        if std::mem::take(&mut self.must_reopen) || is_due { self.reopen() } else { Ok(()) }
    }

    fn replace_device(&mut self, lost: &RenderError) -> Result {
        // The page waits until the browser gives the context back.
        if cfg!(target_family = "wasm") {
            return Ok(());
        }
        log::warn!("{lost}; opening it again");
        self.recovery.losses += 1;
        self.reopen()
    }

    /// A game that has begun has progress to lose, so it outlasts a device that does not open.
    fn reopen(&mut self) -> Result {
        match self.install(self.backend) {
            Err(cause) if self.frames > 0 => {
                self.recovery.postpone(cause);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn is_lost(&mut self) -> bool {
        matches!(self.frame.drawing.renderer.present(), Err(RenderError::Lost(_)))
    }

    fn close(&mut self) {
        let device = self.frame.drawing.renderer.device().clone();
        self.frame.drawing.renderer = Box::new(Absent { device, size: self.target.size });
        self.is_initialised = false;
    }

    fn install(&mut self, backend: Backend) -> Result {
        // A window takes one surface at a time, so the old one has to go first.
        self.close();
        self.frame.drawing.renderer = (backend.open)(self.target.clone())?;
        let device = self.frame.drawing.renderer.device().description.clone();
        self.pipelines.apply(Change::new().set(ROLE, (backend.modules)()), &mut self.frame)?;
        log::info!("drawing with {} on {device}", backend.name);
        (self.backend, self.recovery.outage) = (backend, None);
        Ok(())
    }
}

/// Holds a renderer's place while there is no device. No frame is drawn on it.
pub(crate) struct Absent {
    /// The last one that there was.
    pub(crate) device: DeviceInfo,
    pub(crate) size: UVec2,
}

impl Renderer for Absent {
    fn device(&self) -> &DeviceInfo {
        &self.device
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn resize(&mut self, size: UVec2) -> Result<(), RenderError> {
        self.size = size;
        Ok(())
    }
}
