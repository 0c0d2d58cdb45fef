//! Running the pipelines on a device that may be resized, lost or changed for another.

use std::task::Poll;

use glam::UVec2;
use greenroom_abstractions::{RenderError, RenderFrame, Result};
use greenroom_pipeline::{Change, PipelineId};

use super::Session;
use crate::{
    HostError,
    frame::window_events,
    renderers::{BACKENDS, Backend},
};

/// The role under which a renderer's modules are registered.
pub(super) const ROLE: &str = "renderer";

/// A device that is lost in more frames in a row than this is not coming back.
const MAX_LOSSES: u32 = 3;

impl Session {
    /// Runs the `init` pipeline, and says whether it has finished.
    pub(super) fn initialise(&mut self) -> Result<bool> {
        self.is_initialised = self.is_initialised || self.run(PipelineId::INIT)?.is_ready();
        Ok(self.is_initialised)
    }

    pub(super) fn render(&mut self) -> Result {
        if self.is_initialised && self.run(PipelineId::RENDER)?.is_ready() {
            self.losses = 0;
        }
        Ok(())
    }

    /// Runs a pipeline. A lost device is replaced, and the next draw list brings its assets back.
    pub(super) fn run(&mut self, pipeline: PipelineId) -> Result<Poll<()>> {
        let error = match self.pipelines.run(pipeline, &mut self.frame) {
            Ok(poll) => return Ok(poll),
            Err(error) => error,
        };
        match error.downcast_ref() {
            // The page waits until the browser gives the context back.
            Some(RenderError::Lost(_)) if cfg!(target_family = "wasm") => Ok(Poll::Pending),
            Some(lost @ RenderError::Lost(_)) if self.losses < MAX_LOSSES => {
                log::warn!("{lost}; opening it again");
                self.losses += 1;
                self.install(self.backend).map(|()| Poll::Pending)
            }
            // The game's own error needs no word of the job that called it.
            _ if ["tick_game", "draw_game"].contains(&&*error.job) => Err(error.cause.into()),
            _ => Err(error.into()),
        }
    }

    /// Follows the window. Past the device's limit, the picture stays at that limit.
    pub(crate) fn resize(&mut self, pixels: UVec2, scale: f32) -> Result {
        let renderer = self.frame.render_parts().0;
        let pixels = pixels.min(UVec2::splat(renderer.device().max_side));
        if pixels != self.target.size {
            renderer.resize(pixels)?;
        } else if scale == self.frame.view.scale {
            return Ok(());
        }
        (self.target.size, self.frame.view.pixels, self.frame.view.scale) = (pixels, pixels, scale);
        self.frame.input.extend(window_events(self.frame.view));
        Ok(())
    }

    /// Changes to the other renderer. The inner error is a refusal, after which the old one draws on.
    pub(crate) fn switch_renderer(&mut self) -> Result<Result> {
        let old = self.backend;
        let Some(&other) = BACKENDS.iter().find(|backend| backend.name != old.name) else {
            return Ok(Err(HostError::NotBuilt("other").into()));
        };
        let switched = self.install(other);
        if switched.is_err() {
            self.install(old)?;
        }
        Ok(switched)
    }

    pub(super) fn install(&mut self, backend: Backend) -> Result {
        // A window takes one surface at a time, so the old one has to go first.
        self.frame.renderer = None;
        let renderer = self.frame.renderer.insert((backend.open)(self.target.clone())?);
        let device = renderer.device().description.clone();
        self.pipelines.apply(Change::new().set(ROLE, (backend.modules)()), &mut self.frame)?;
        log::info!("drawing with {} on {device}", backend.name);
        (self.backend, self.is_initialised) = (backend, false);
        Ok(())
    }
}
