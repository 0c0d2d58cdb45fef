use bytemuck::Pod;
use glow::HasContext;

use super::{Gl, Owned};
use crate::Result;

/// No layout has more attributes than this. Those of a second buffer come after them.
pub(super) const MAX_ATTRIBUTES: u32 = 5;

/// One field of a vertex: how many numbers, their GL type, and their offset.
/// Bytes are read as fractions of 255.
pub(crate) struct Attribute(pub(crate) i32, pub(crate) u32, pub(crate) usize);

/// Vertices, or 16-bit indices.
pub(crate) struct Buffer {
    pub(super) object: Owned<glow::Buffer>,
    target: u32,
    pub(super) stride: usize,
}

impl Buffer {
    pub(crate) fn vertices<T: Pod>(gl: &Gl, vertices: &[T]) -> Result<Self> {
        Self::new(gl, glow::ARRAY_BUFFER, vertices)
    }

    pub(crate) fn indices(gl: &Gl, indices: &[u16]) -> Result<Self> {
        Self::new(gl, glow::ELEMENT_ARRAY_BUFFER, indices)
    }

    fn new<T: Pod>(gl: &Gl, target: u32, data: &[T]) -> Result<Self> {
        // SAFETY: the context is current.
        let object = gl.create(|api| unsafe { api.create_buffer() }, HasContext::delete_buffer)?;
        let buffer = Self { object, target, stride: size_of::<T>() };
        buffer.write(data, glow::STATIC_DRAW);
        gl.check("take a buffer").map(|()| buffer)
    }

    /// Replaces the contents, without waiting for the draws that read the old ones.
    pub(crate) fn stream<T: Pod>(&self, data: &[T]) {
        self.write(data, glow::STREAM_DRAW);
    }

    fn write<T: Pod>(&self, data: &[T], usage: u32) {
        self.bind();
        // SAFETY: the context is current, and GL copies the slice.
        unsafe {
            self.object.api.buffer_data_u8_slice(self.target, bytemuck::cast_slice(data), usage)
        };
    }

    /// The corners, in clip space, of a triangle that covers the target.
    pub(crate) fn covering_triangle(gl: &Gl) -> Result<Self> {
        Self::vertices(gl, &[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]])
    }

    /// Tells this buffer from the others.
    pub(crate) fn name(&self) -> glow::Buffer {
        self.object.name
    }

    pub(super) fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.object.api.bind_buffer(self.target, Some(self.object.name)) };
    }

    /// Makes later draws read their vertices from here.
    pub(crate) fn feed(&self, layout: &[Attribute]) {
        self.bind();
        let (api, stride) = (&self.object.api, self.stride as i32);
        for index in 0..MAX_ATTRIBUTES {
            // SAFETY: the context is current, and with a buffer bound the offset is no pointer.
            unsafe {
                if let Some(&Attribute(count, kind, offset)) = layout.get(index as usize) {
                    let fraction = kind == glow::UNSIGNED_BYTE;
                    api.vertex_attrib_pointer_f32(
                        index,
                        count,
                        kind,
                        fraction,
                        stride,
                        offset as i32,
                    );
                    api.enable_vertex_attrib_array(index);
                } else {
                    api.disable_vertex_attrib_array(index);
                }
            }
        }
    }
}
