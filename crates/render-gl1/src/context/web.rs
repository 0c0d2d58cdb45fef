use glam::UVec2;
use greenroom_abstractions::{RenderError, Target};
use raw_window_handle::RawWindowHandle;
use web_sys::{
    HtmlCanvasElement, WebGlContextAttributes, WebGlRenderingContext, wasm_bindgen::JsCast,
};

use crate::Result;

/// A canvas's WebGL 1 context. The browser shows it when the frame's callback returns.
pub(crate) struct Context {
    canvas: HtmlCanvasElement,
    webgl: WebGlRenderingContext,
}

impl Context {
    pub(crate) fn new(target: Target) -> Result<(Self, glow::Context)> {
        let no_device =
            |cause: &str| RenderError::NoDevice { renderer: "gl1", cause: cause.into() };
        let canvas =
            find_canvas(&target).ok_or_else(|| no_device("the page has no such canvas"))?;
        let wanted = WebGlContextAttributes::new();
        wanted.set_alpha(false);
        wanted.set_antialias(false);
        let webgl = canvas.get_context_with_context_options("webgl", &wanted).ok().flatten();
        let webgl = webgl.ok_or_else(|| no_device("the browser gives no WebGL context"))?;

        let mut context = Self { canvas, webgl: webgl.unchecked_into() };
        context.make_current()?;
        context.resize(target.size);
        let api = glow::Context::from_webgl1_context(context.webgl.clone());
        Ok((context, api))
    }

    pub(crate) fn make_current(&self) -> Result {
        if self.webgl.is_context_lost() {
            return Err(RenderError::Lost("the browser took the WebGL context away".into()));
        }
        Ok(())
    }

    pub(crate) fn resize(&mut self, size: UVec2) {
        self.canvas.set_width(size.x);
        self.canvas.set_height(size.y);
    }

    pub(crate) fn show(&mut self) -> Result {
        self.make_current()
    }
}

fn find_canvas(target: &Target) -> Option<HtmlCanvasElement> {
    let RawWindowHandle::Web(handle) = target.window.as_ref()?.window_handle().ok()?.as_raw()
    else {
        return None;
    };
    let selector = format!("canvas[data-raw-handle='{}']", handle.id);
    web_sys::window()?.document()?.query_selector(&selector).ok()??.dyn_into().ok()
}
