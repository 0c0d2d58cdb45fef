use std::ops::Range;

use glam::UVec2;
use glow::HasContext;
use greenroom_media::{BlendFactor, Blending, Color, Scissor, Topology};

use super::{Buffer, Gl};

/// How a draw meets what is already there. Blending is always premultiplied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Replace,
    Blend(Blending),
    /// Tests and writes depth.
    Solid,
    /// Tests depth and blends.
    Translucent(Blending),
}

/// Which triangles are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Faces {
    pub(crate) both: bool,
    pub(crate) mirrored: bool,
}

impl Faces {
    pub(crate) const BOTH: Self = Self { both: true, mirrored: false };
}

impl Gl {
    pub(crate) fn set_mode(&self, mode: Mode, faces: Faces) {
        let blending = match mode {
            Mode::Blend(blending) | Mode::Translucent(blending) => Some(blending),
            Mode::Replace | Mode::Solid => None,
        };
        let switches = [
            (glow::BLEND, blending.is_some()),
            (glow::DEPTH_TEST, matches!(mode, Mode::Solid | Mode::Translucent(_))),
            (glow::CULL_FACE, !faces.both),
        ];
        // SAFETY: the context is current.
        unsafe {
            for (switch, on) in switches {
                if on { self.api.enable(switch) } else { self.api.disable(switch) }
            }
            if let Some(Blending { color: [a, b], alpha: [c, d] }) = blending {
                self.api.blend_func_separate(factor(a), factor(b), factor(c), factor(d));
            }
            self.api.depth_func(glow::LEQUAL);
            self.api.depth_mask(mode == Mode::Solid);
            self.api.front_face(if faces.mirrored { glow::CW } else { glow::CCW });
        }
    }

    /// Runs `draw` with a scissor, in GL's own rows, on the bound target, which is of this size.
    pub(crate) fn scissored<T>(&self, area: Scissor, target: UVec2, draw: impl FnOnce() -> T) -> T {
        if area.size == target {
            return draw();
        }
        let [x, y] = area.corner.as_ivec2().into();
        // SAFETY: the context is current.
        unsafe {
            self.api.enable(glow::SCISSOR_TEST);
            self.api.scissor(x, y, area.size.x as i32, area.size.y as i32);
        }
        let outcome = draw();
        // SAFETY: the context is current.
        unsafe { self.api.disable(glow::SCISSOR_TEST) };
        outcome
    }

    /// Fills the bound target with a premultiplied colour, and clears the buffers in `others`.
    pub(crate) fn clear(&self, Color { r, g, b, a }: Color, others: u32) {
        // SAFETY: the context is current.
        unsafe {
            self.api.depth_mask(true);
            self.api.clear_color(r, g, b, a);
            self.api.clear(glow::COLOR_BUFFER_BIT | others);
        }
    }

    /// Draws a range of `indices`, all of which point into the vertices being fed.
    pub(crate) fn draw(&self, topology: Topology, indices: &Buffer, range: Range<usize>) {
        let primitive = super::extra::primitive(topology);
        let (count, offset) = (range.len() as i32, (range.start * size_of::<u16>()) as i32);
        indices.bind();
        // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
        unsafe { self.api.draw_elements(primitive, count, glow::UNSIGNED_SHORT, offset) };
        self.draw_calls.update(|calls| calls + 1);
    }

    /// Draws the first `count` of the vertices being fed, three to a triangle.
    pub(crate) fn draw_triangles(&self, count: usize) {
        // SAFETY: the context is current.
        unsafe { self.api.draw_arrays(glow::TRIANGLES, 0, count as i32) };
        self.draw_calls.update(|calls| calls + 1);
    }
}

fn factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SourceColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSourceColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DestinationColor => glow::DST_COLOR,
        BlendFactor::OneMinusDestinationAlpha => glow::ONE_MINUS_DST_ALPHA,
    }
}
