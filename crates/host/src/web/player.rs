//! What the page can do with the game.

use std::{path::PathBuf, sync::Arc, time::Duration};

use glam::{UVec2, uvec2};
use greenroom_abstractions::{RenderError, Target};
use greenroom_pipeline::Change;
use miette::{Report, miette};
use wasm_bindgen::prelude::*;

use super::{HOST, canvas::Canvas, downloads::Texts, window::SentPicture};
use crate::{Flags, Session, report};

pub(super) type Result<T = ()> = std::result::Result<T, JsValue>;

/// One build of the game, on one canvas.
#[wasm_bindgen]
pub struct Player {
    pub(super) session: Session,
    /// The pipeline files that are not registered yet.
    pipeline_files: Vec<PathBuf>,
    pub(super) icon: SentPicture,
    pub(super) cursor: SentPicture,
    #[cfg(feature = "audio")]
    has_tried_sound: bool,
}

/// An error for the page to show.
pub(super) fn thrown(error: Report) -> JsValue {
    let thrown = js_sys::Error::new(&report::plain(error.as_ref()));
    if let Some(RenderError::NoDevice { .. }) = error.downcast_ref() {
        thrown.set_name("NoDevice");
    }
    thrown.into()
}

/// The page stretches the canvas, so past the device's limit the whole picture gets coarser.
fn fit(session: &mut Session, pixels: UVec2, scale: f32) -> miette::Result<()> {
    let limit = session.frame.drawing.renderer.device().max_side;
    let share = (limit as f32 / pixels.max_element() as f32).min(1.0);
    session.resize((pixels.as_vec2() * share).ceil().as_uvec2(), scale * share)
}

#[wasm_bindgen]
impl Player {
    /// Opens the renderer on the canvas whose `data-raw-handle` is `canvas`.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: u32, width: u32, height: u32, scale: f32) -> Result<Self> {
        let host = HOST.take().ok_or_else(|| {
            thrown(miette!("the game's `main` did not call `greenroom_host::run`"))
        })?;
        let mut launch = host.prepare(Flags::default()).map_err(thrown)?;
        let pipeline_files = std::mem::take(&mut launch.pipeline_files);
        // Every device can do one pixel, and resizing keeps within its limit.
        let target = Target::window(Arc::new(Canvas(canvas)), UVec2::ONE);
        let mut session = Session::open(launch, target, scale).map_err(thrown)?;
        super::crash::share(&session.frame);
        fit(&mut session, uvec2(width, height), scale).map_err(thrown)?;
        Ok(Self {
            session,
            pipeline_files,
            icon: SentPicture::default(),
            cursor: SentPicture::default(),
            #[cfg(feature = "audio")]
            has_tried_sound: false,
        })
    }

    /// Comes closer to having the pipeline files, each of which may name more, and says when it has.
    pub fn prepare(&mut self) -> Result<bool> {
        if Texts::shared().are_downloading() {
            return Ok(false);
        }
        let change = self.pipeline_files.iter().fold(Change::new(), Change::file);
        match self.session.pipelines.apply(change, &mut self.session.frame) {
            Err(_) if Texts::shared().are_downloading() => Ok(false),
            applied => applied.map(|()| true).map_err(|problems| thrown(problems.into())),
        }
    }

    /// Runs a frame of this size, and says whether the game is `loading`, `running` or `over`.
    pub fn frame(
        &mut self,
        milliseconds: f64,
        width: u32,
        height: u32,
        scale: f32,
    ) -> Result<String> {
        let elapsed = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
        let session = &mut self.session;
        let played = fit(session, uvec2(width, height), scale)
            .and_then(|()| session.advance_by(elapsed, true));
        match played {
            // The page hears of a lost context a little later, and then waits for it.
            Err(error) if matches!(error.downcast_ref(), Some(RenderError::Lost(_))) => {}
            played => played.map_err(thrown)?,
        }
        self.pass_on_rumbles();
        let session = &mut self.session;
        if session.is_over() {
            session.shut_down().map_err(thrown)?;
            return Ok("over".into());
        }
        Ok(if session.frame.game.status().has_scene { "running" } else { "loading" }.into())
    }

    /// Lets the game save, because a page that is hidden may never run again.
    pub fn suspend(&mut self) {
        if let Err(error) = self.session.suspend() {
            log::warn!("the hidden game could not save: {}", report::plain(error.as_ref()));
        }
    }

    /// Opens the renderer again, on a context that has been restored.
    pub fn reopen(&mut self) {
        self.session.must_reopen = true;
    }

    /// Opens the sound device, the first time that it is called.
    #[cfg(feature = "audio")]
    pub fn start_sound(&mut self) {
        if !std::mem::replace(&mut self.has_tried_sound, true) {
            self.session.open_speakers();
        }
    }

    /// A hidden tab gets no frames, so its sound must stop with the game.
    #[cfg(feature = "audio")]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.session.mixer().into_iter().for_each(|mixer| mixer.set_paused(is_hidden));
    }
}
