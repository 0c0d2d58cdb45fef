use glam::UVec2;
use greenroom_abstractions::RenderError;
use web_sys::WebGlRenderingContext;

use crate::Result;

/// A canvas's WebGL 1 context. The page sizes the canvas, and the browser shows it.
pub(crate) struct Context(WebGlRenderingContext);

impl Context {
    pub(crate) fn new(webgl: WebGlRenderingContext) -> Result<(Self, glow::Context)> {
        let context = Self(webgl.clone());
        context.make_current()?;
        Ok((context, glow::Context::from_webgl1_context(webgl)))
    }

    pub(crate) fn make_current(&self) -> Result {
        if self.0.is_context_lost() {
            return Err(RenderError::Lost("the browser took the WebGL context away".into()));
        }
        Ok(())
    }

    pub(crate) fn resize(&mut self, _: UVec2) {}

    pub(crate) fn show(&mut self) -> Result {
        self.make_current()
    }
}
