//! Attributes that come from a second buffer: a skin's, or those of instances.

use std::ops::Range;

use glam::Vec4;
use glow::HasContext;
use greenroom_media::Topology;

use super::{Buffer, Gl, buffer::MAX_ATTRIBUTES};

/// When an attribute moves on to the next item of its buffer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Vertex,
    /// Only for a device that has instancing.
    Instance {
        first: u32,
    },
}

/// Attributes that are fed until this is dropped. No other draw expects them.
#[must_use]
pub(crate) struct Extra<'a> {
    api: &'a glow::Context,
    attributes: Range<u32>,
    step: Step,
}

impl Buffer {
    /// Feeds the first `count` vectors of each item to the attributes after the usual ones.
    pub(crate) fn feed_extra(&self, count: u32, step: Step) -> Extra<'_> {
        let (api, attributes) = (&*self.object.api, MAX_ATTRIBUTES..MAX_ATTRIBUTES + count);
        let first = if let Step::Instance { first } = step { first as usize } else { 0 };
        let offsets = (first * self.stride..).step_by(size_of::<Vec4>());
        self.bind();
        for (index, offset) in attributes.clone().zip(offsets) {
            let (stride, offset) = (self.stride as i32, offset as i32);
            // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
            unsafe {
                api.vertex_attrib_pointer_f32(index, 4, glow::FLOAT, false, stride, offset);
                api.enable_vertex_attrib_array(index);
                if step != Step::Vertex {
                    api.vertex_attrib_divisor(index, 1);
                }
            }
        }
        Extra { api, attributes, step }
    }
}

impl Drop for Extra<'_> {
    fn drop(&mut self) {
        for index in self.attributes.clone() {
            // SAFETY: the context is current.
            unsafe {
                self.api.disable_vertex_attrib_array(index);
                if self.step != Step::Vertex {
                    self.api.vertex_attrib_divisor(index, 0);
                }
            }
        }
    }
}

impl Gl {
    /// Draws the first `count` of `indices` for each of the first `copies` instances being fed.
    pub(crate) fn draw_instanced(
        &self,
        topology: Topology,
        (indices, count): (&Buffer, usize),
        copies: usize,
    ) {
        let (mode, kind) = (primitive(topology), glow::UNSIGNED_SHORT);
        indices.bind();
        // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
        unsafe { self.api.draw_elements_instanced(mode, count as i32, kind, 0, copies as i32) };
        self.draw_calls.update(|calls| calls + 1);
    }
}

pub(super) fn primitive(topology: Topology) -> u32 {
    match topology {
        Topology::Points => glow::POINTS,
        Topology::Lines => glow::LINES,
        Topology::Triangles => glow::TRIANGLES,
    }
}
