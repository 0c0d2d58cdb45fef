use std::ops::Range;

use glam::Vec4;
use greenroom_media::{Mesh, World};

use crate::{gl::Program, lights::LightPicker};

/// Cuts a batch into runs of copies that get the same lights, and so can share a draw call.
#[derive(Default)]
pub(super) struct LightRuns {
    lights: Vec<Vec4>,
    /// Whether the picker has already chosen for the first copy that is left.
    has_chosen: bool,
}

impl LightRuns {
    /// Starts on a batch.
    pub(super) fn begin(&mut self) {
        self.has_chosen = false;
    }

    /// Takes a run from the copies that are `left`, and gives the bound program its lights.
    pub(super) fn next(
        &mut self,
        program: &Program,
        (world, mesh): (&World, &Mesh),
        left: &mut Range<u32>,
        picker: Option<&mut LightPicker>,
    ) -> Option<Range<u32>> {
        let first = left.next()?;
        let Some(picker) = picker else { return Some(first..std::mem::take(left).end) };
        if !std::mem::replace(&mut self.has_chosen, true) {
            picker.choose(world.bounds_of(mesh, first));
        }
        self.lights.clear();
        self.lights.extend(picker.uniforms());
        program.set("lights", &self.lights);
        let differs = |&index: &u32| {
            picker.choose(world.bounds_of(mesh, index));
            picker.uniforms() != self.lights
        };
        left.start = left.clone().find(differs).unwrap_or(left.end);
        Some(first..left.start)
    }
}
