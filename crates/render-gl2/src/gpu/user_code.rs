//! Compiling GLSL that somebody else wrote, with errors that name their line.

use std::{error::Error, ops::Range};

use greenroom_abstractions::{EffectError, RenderError, describe};
use wgpu::{RenderPipeline, ShaderModule, naga};

use super::{Draw, Gpu, OUT_OF_MEMORY};
use crate::Result;

/// A whole fragment shader, of which a part is a user's.
pub(crate) struct UserCode<'a> {
    pub(crate) text: String,
    /// The user's part.
    pub(crate) own: Range<usize>,
    /// Makes a report from a line of that part, counted from 1, and a message.
    pub(crate) blame: &'a (dyn Fn(Option<usize>, String) -> EffectError + Sync),
}

impl UserCode<'_> {
    pub(crate) fn pipeline(
        &self,
        gpu: &Gpu,
        vertex: &ShaderModule,
        draw: Draw<'_>,
    ) -> Result<RenderPipeline> {
        let pipeline = self.on_deep_stack(|| {
            // wgpu would give the place only as prose, and in the whole text.
            diagnose(&self.text)
                .map_err(|(span, message)| (self.blame)(self.line_of(span), message))?;
            Ok(gpu.pipeline([vertex, &gpu.shader(naga::ShaderStage::Fragment, &self.text)], draw))
        })?;
        gpu.check("compile a shader").map(|()| pipeline).map_err(|error| match error {
            RenderError::Device { cause, .. } if cause != OUT_OF_MEMORY => {
                (self.blame)(None, cause).into()
            }
            not_its_fault => not_its_fault,
        })
    }

    fn line_of(&self, span: Option<Range<usize>>) -> Option<usize> {
        let start = span.map(|span| span.start).filter(|start| self.own.contains(start))?;
        Some(self.text.as_bytes()[self.own.start..start].split(|&byte| byte == b'\n').count())
    }

    /// naga recurses once for each term of a sum, and takes some 40 KB each time when not optimised.
    #[cfg(not(target_family = "wasm"))]
    fn on_deep_stack<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, work);
            let thread = thread.map_err(|error| (self.blame)(None, error.to_string()))?;
            thread
                .join()
                .map_err(|_| (self.blame)(None, "the shader compiler failed on it".into()))?
        })
    }

    #[cfg(target_family = "wasm")]
    fn on_deep_stack<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work()
    }
}

/// Where a fragment shader first goes wrong, and how.
fn diagnose(text: &str) -> Result<(), (Option<Range<usize>>, String)> {
    use naga::{front::glsl, valid};

    let module = glsl::Frontend::default()
        .parse(&naga::ShaderStage::Fragment.into(), text)
        .map_err(|failure| {
            let first = failure.errors.first();
            first.map(|error| (error.meta.to_range(), error.kind.to_string())).unwrap_or_default()
        })?;
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(&module).map(drop).map_err(|error| {
        // The spans run from the whole function inwards.
        let innermost = error.spans().filter_map(|(span, _)| span.to_range()).last();
        (innermost, describe(error.source().unwrap_or(&error)))
    })
}
