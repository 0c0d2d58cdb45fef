//! Morphing on the CPU. ES 2.0 has no vertex textures, and no attributes to spare for targets.

use std::{collections::HashMap, sync::Arc};

use greenroom_media::{Mesh, Vertex};

use super::parts::{Part, gather};
use crate::{
    Result,
    gl::{Buffer, Gl},
};

/// The morphed vertices of one world. Each shape is worked out once, however many passes draw it.
#[derive(Default)]
pub(super) struct Morphs {
    /// From the addresses of a mesh and of its weights, to the first of its parts in `buffers`.
    known: HashMap<[usize; 3], usize>,
    buffers: Vec<Buffer>,
    used: usize,
    whole: Vec<Vertex>,
    part: Vec<Vertex>,
}

impl Morphs {
    pub(super) fn begin_world(&mut self) {
        self.known.clear();
    }

    /// Keeps as many buffers as this frame needed, for the next.
    pub(super) fn end_frame(&mut self) {
        self.known.clear();
        self.buffers.truncate(std::mem::take(&mut self.used));
    }

    /// The vertices of each part, with these weights, which are in the world's list.
    pub(super) fn of(
        &mut self,
        gl: &Gl,
        (mesh, parts): (&Arc<Mesh>, &[Part]),
        weights: &[f32],
    ) -> Result<&[Buffer]> {
        let key = [Arc::as_ptr(mesh).addr(), weights.as_ptr().addr(), weights.len()];
        let first = match self.known.get(&key) {
            Some(&first) => first,
            None => {
                let first = self.used;
                self.whole.clear();
                mesh.deform(&[], weights, &mut self.whole);
                parts.iter().try_for_each(|part| self.push(gl, part))?;
                self.known.insert(key, first);
                first
            }
        };
        Ok(&self.buffers[first..first + parts.len()])
    }

    fn push(&mut self, gl: &Gl, part: &Part) -> Result {
        self.part.clear();
        self.part.extend(gather(&self.whole, &part.sources));
        match self.buffers.get(self.used) {
            Some(buffer) => buffer.stream(&self.part),
            None => self.buffers.push(Buffer::vertices(gl, &self.part)?),
        }
        self.used += 1;
        Ok(())
    }
}
