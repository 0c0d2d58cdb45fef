use glam::UVec2;
use glow::{HasContext, PixelPackData};
use greenroom_abstractions::RenderError;
use greenroom_media::Filter;
use greenroom_render::shading;

use super::{Format, Gl, Owned, Texture};
use crate::Result;

/// A depth buffer, with a stencil where the device has the two together.
pub(crate) struct Depth(Owned<glow::Renderbuffer>);

impl Depth {
    pub(crate) fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        let format = match gl.can.depth_stencil {
            true if cfg!(target_family = "wasm") => glow::DEPTH_STENCIL,
            true => glow::DEPTH24_STENCIL8,
            false => glow::DEPTH_COMPONENT16,
        };
        // SAFETY: the context is current.
        unsafe {
            let object =
                gl.create(|api| api.create_renderbuffer(), HasContext::delete_renderbuffer)?;
            gl.api.bind_renderbuffer(glow::RENDERBUFFER, Some(object.name));
            gl.api.renderbuffer_storage(glow::RENDERBUFFER, format, size.x as i32, size.y as i32);
            gl.check("make a depth buffer").map(|()| Self(object))
        }
    }
}

/// A texture that can be drawn on.
pub(crate) struct Layer {
    framebuffer: Owned<glow::Framebuffer>,
    pub(crate) texture: Texture,
    pub(crate) size: UVec2,
    pub(crate) format: Format,
}

impl Layer {
    pub(crate) fn new(gl: &Gl, size: UVec2, format: Format, depth: Option<&Depth>) -> Result<Self> {
        let texture = Texture::new(gl, size, format, shading::clamped(Filter::Linear))?;
        let attachments: &[u32] = match gl.can.depth_stencil {
            true if cfg!(target_family = "wasm") => &[glow::DEPTH_STENCIL_ATTACHMENT],
            true => &[glow::DEPTH_ATTACHMENT, glow::STENCIL_ATTACHMENT],
            false => &[glow::DEPTH_ATTACHMENT],
        };
        // SAFETY: the context is current.
        let (framebuffer, status) = unsafe {
            let object =
                gl.create(|api| api.create_framebuffer(), HasContext::delete_framebuffer)?;
            let (api, target, color) = (&gl.api, glow::FRAMEBUFFER, Some(texture.0.name));
            api.bind_framebuffer(target, Some(object.name));
            api.framebuffer_texture_2d(target, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, color, 0);
            for &attachment in attachments {
                let depth = depth.map(|depth| depth.0.name);
                api.framebuffer_renderbuffer(target, attachment, glow::RENDERBUFFER, depth);
            }
            (object, api.check_framebuffer_status(target))
        };
        let action = "make a render target";
        gl.check(action)?;
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(RenderError::Device {
                action,
                cause: format!("its status is {status:#06x}"),
            });
        }
        Ok(Self { framebuffer, texture, size, format })
    }

    /// Sends later draws here.
    pub(crate) fn bind(&self) {
        bind(&self.framebuffer.api, Some(self.framebuffer.name), self.size);
    }
}

impl Gl {
    /// Sends later draws to the window.
    pub(crate) fn bind_window(&self, size: UVec2) {
        bind(&self.api, None, size);
    }

    /// Keeps later draws to a part of the bound target, until another is bound.
    pub(crate) fn set_viewport(&self, corner: UVec2, size: UVec2) {
        let [[x, y], [width, height]] = [corner, size].map(|it| it.as_ivec2().into());
        // SAFETY: the context is current.
        unsafe { self.api.viewport(x, y, width, height) };
    }

    /// Whether alpha can be copied from the bound target. Desktop GL takes a missing one for 1, and
    /// its Core profile cannot be asked.
    pub(crate) fn can_copy_alpha(&self) -> bool {
        const ALPHA_BITS: u32 = 0x0D55;
        // SAFETY: the context is current.
        !self.can.embedded || unsafe { self.api.get_parameter_i32(ALPHA_BITS) > 0 }
    }

    /// The bound target's RGBA bytes, from the top row down.
    pub(crate) fn read_target(&self, size: UVec2) -> Vec<u8> {
        let row = size.x as usize * 4;
        let mut bytes = vec![0; row * size.y as usize];
        let [width, height] = size.as_ivec2().into();
        let into = PixelPackData::Slice(Some(&mut bytes));
        // SAFETY: the context is current, and `bytes` has room for every pixel.
        unsafe { self.api.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, into) };
        bytes.rchunks(row).collect::<Vec<_>>().concat()
    }
}

fn bind(api: &glow::Context, framebuffer: Option<glow::Framebuffer>, size: UVec2) {
    // SAFETY: the context is current.
    unsafe {
        api.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        api.viewport(0, 0, size.x as i32, size.y as i32);
    }
}
