use std::ops::Range;

use glam::UVec2;
use glow::HasContext;
use greenroom_media::{Color, Scissor, Topology};

use super::{Buffer, Gl};

/// How a draw meets what is already there. Blending is always premultiplied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Replace,
    Blend,
    /// Tests and writes depth.
    Solid,
    /// Tests depth and blends.
    Translucent,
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
        let switches = [
            (glow::BLEND, matches!(mode, Mode::Blend | Mode::Translucent)),
            (glow::DEPTH_TEST, matches!(mode, Mode::Solid | Mode::Translucent)),
            (glow::CULL_FACE, !faces.both),
        ];
        // SAFETY: the context is current.
        unsafe {
            for (switch, on) in switches {
                if on { self.api.enable(switch) } else { self.api.disable(switch) }
            }
            self.api.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            self.api.depth_func(glow::LEQUAL);
            self.api.depth_mask(mode == Mode::Solid);
            self.api.front_face(if faces.mirrored { glow::CW } else { glow::CCW });
        }
    }

    /// Runs `draw` with a scissor on the bound target, which is of this size.
    pub(crate) fn scissored<T>(&self, area: Scissor, target: UVec2, draw: impl FnOnce() -> T) -> T {
        if area.size == target {
            return draw();
        }
        // GL counts rows from the bottom.
        let [x, y] = [area.corner.x, target.y - area.corner.y - area.size.y].map(|it| it as i32);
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
        let primitive = match topology {
            Topology::Points => glow::POINTS,
            Topology::Lines => glow::LINES,
            Topology::Triangles => glow::TRIANGLES,
        };
        let (count, offset) = (range.len() as i32, (range.start * size_of::<u16>()) as i32);
        indices.bind();
        // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
        unsafe { self.api.draw_elements(primitive, count, glow::UNSIGNED_SHORT, offset) };
        self.draw_calls.update(|calls| calls + 1);
    }
}
