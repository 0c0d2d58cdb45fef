//! A safe layer over the few GL calls that the passes make.
//!
//! Every call needs its context to be current. [`Gl1`](crate::Gl1) sees to that in each of its
//! methods and in its `Drop`, and nothing here leaves it. No call is given a pointer to our memory
//! that it keeps: vertices and indices always come from buffers.
#![expect(unsafe_code, reason = "every GL call is unsafe")]

mod buffer;
mod capabilities;
mod extra;
mod filling;
mod framebuffer;
mod program;
mod state;
mod texture;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use glow::HasContext;
use greenroom_abstractions::{DeviceInfo, Refusal, RenderError};
use greenroom_render::Refusals;

pub(crate) use self::{
    buffer::{Attribute, Buffer},
    capabilities::Capabilities,
    extra::Step,
    filling::Filling,
    framebuffer::{Depth, Layer},
    program::Program,
    state::{Faces, Mode},
    texture::{Format, Texture},
};
use crate::Result;

const CONTEXT_LOST_WEBGL: u32 = 0x9242;

pub(crate) struct Gl {
    pub(crate) api: Rc<glow::Context>,
    pub(crate) can: Capabilities,
    pub(crate) info: DeviceInfo,
    pub(crate) draw_calls: Cell<u32>,
    pub(crate) refusals: RefCell<Refusals>,
}

impl Gl {
    pub(crate) fn new(api: glow::Context, max_side: u32) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe { api.disable(glow::DITHER) };
        // On a restored WebGL context, freeing the lost one's objects leaves errors. A context that
        // is still lost may never run out of them.
        // SAFETY: the context is current.
        _ = (0..8).any(|_| unsafe { api.get_error() } == glow::NO_ERROR);
        let can = Capabilities::of(&api);
        let (description, max_side) = (can.description.clone(), can.max_side.min(max_side));
        let info = DeviceInfo { renderer: "gl1", description, max_side };
        let (draw_calls, refusals) = Default::default();
        let mut gl = Self { api: Rc::new(api), can, info, draw_calls, refusals };
        if gl.can.modern && !gl.can.embedded {
            gl.bind_vertex_array()?;
        }
        // ES 2.0 only says whether it can draw on a format when asked to.
        gl.can.half_float &= Layer::new(&gl, glam::UVec2::ONE, Format::HalfFloat, None).is_ok();
        Ok(gl)
    }

    /// A Core profile draws nothing without a vertex array. This one lasts as long as the context.
    fn bind_vertex_array(&self) -> Result {
        let action = "create a vertex array";
        // SAFETY: the context is current, and GL 3.0 has these calls.
        unsafe {
            let array = self.api.create_vertex_array();
            let array = array.map_err(|cause| RenderError::Device { action, cause })?;
            self.api.bind_vertex_array(Some(array));
        }
        Ok(())
    }

    /// Goes on without what the device refuses, and notes it.
    pub(crate) fn tolerate<T>(&self, outcome: Result<T, impl Into<Refusal>>) -> Result<Option<T>> {
        self.refusals.borrow_mut().tolerate(outcome)
    }

    /// Notes something that the frame goes on without.
    pub(crate) fn refuse(&self, refusal: Refusal) {
        self.refusals.borrow_mut().note(refusal);
    }

    /// Reports the first thing that went wrong since the last check.
    pub(crate) fn check(&self, action: &'static str) -> Result {
        // SAFETY: the context is current.
        let cause = match unsafe { self.api.get_error() } {
            glow::NO_ERROR => return Ok(()),
            glow::CONTEXT_LOST | CONTEXT_LOST_WEBGL => {
                return Err(RenderError::Lost("the GL context was reset".into()));
            }
            glow::OUT_OF_MEMORY => "it is out of memory".into(),
            code => format!("GL error {code:#06x}"),
        };
        Err(RenderError::Device { action, cause })
    }

    /// Starts the work that has been queued.
    pub(crate) fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { self.api.flush() };
    }

    /// Waits for the work that has been queued.
    pub(crate) fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.api.finish() };
    }

    fn create<T: Copy>(
        &self,
        create: impl FnOnce(&glow::Context) -> Result<T, String>,
        delete: unsafe fn(&glow::Context, T),
    ) -> Result<Owned<T>> {
        let action = "create an object";
        match create(&self.api) {
            Ok(name) => Ok(Owned { api: self.api.clone(), name, delete }),
            Err(cause) => self.check(action).and(Err(RenderError::Device { action, cause })),
        }
    }
}

/// A GL object that is deleted when this is dropped.
struct Owned<T: Copy> {
    api: Rc<glow::Context>,
    name: T,
    delete: unsafe fn(&glow::Context, T),
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and this is the name's one owner.
        unsafe { (self.delete)(&self.api, self.name) };
    }
}
