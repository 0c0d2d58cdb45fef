use std::{ops::Range, sync::Arc};

use glam::UVec2;
use miette::{Diagnostic, NamedSource, SourceSpan};
use thiserror::Error;

/// A full-screen pass: a shader file that defines `vec4 effect(vec2 uv)`.
#[derive(Debug)]
pub struct Effect {
    path: String,
    text: String,
    /// The number after `#pragma aside`, by which the size of the effect's own picture is divided.
    pub aside_divisor: Option<u32>,
    /// The line of a bracket or comment that is never closed, which takes the blame for an error
    /// that a compiler finds past the file's end.
    pub unclosed_line: Option<usize>,
}

impl Effect {
    /// How many flags an effect can take.
    pub const MAX_FLAGS: usize = 8;

    /// An effect whose text is trusted as it is. Reports call the file `path`. A user's file goes
    /// through `greenroom_render::effects::parse`, which checks its limits.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), aside_divisor: None, unclosed_line: None }
    }

    /// The size of the picture that the effect draws aside, if it leaves the main one alone.
    pub fn aside(&self, picture: UVec2) -> Option<UVec2> {
        self.aside_divisor.map(|divisor| picture.map(|side| side.div_ceil(divisor)))
    }

    /// The effect between a renderer's own lines, and where its text lies in the result.
    pub fn wrap(&self, before: &str, after: &str) -> (String, Range<usize>) {
        let own = before.len()..before.len() + self.text.len();
        ([before, &self.text, "\n", after].concat(), own)
    }

    /// A report of a compiler's `message` about a `line` of the file, which counts from 1.
    pub fn error(&self, line: Option<usize>, message: impl Into<String>) -> EffectError {
        let locate = |line: usize| {
            let code = self.text.lines().nth(line.checked_sub(1)?)?.trim();
            let offset = code.as_ptr().addr() - self.text.as_ptr().addr();
            Some((line, SourceSpan::from((offset, code.len()))))
        };
        let (found, message) = match (line.and_then(locate), self.unclosed_line) {
            (None, Some(line)) => (locate(line), "what opens here is never closed".into()),
            (found, _) => (found, message.into()),
        };
        EffectError {
            file: Arc::new(NamedSource::new(&self.path, self.text.clone())),
            line: found.map(|(line, _)| line),
            span: found.map(|(_, span)| span),
            message,
        }
    }
}

/// A shader file that does not compile.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("{}{}: {message}", file.name(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[diagnostic(
    code(greenroom::render::shader),
    help(
        "the file must define `vec4 effect(vec2 uv)`, or for meshes `void surface(inout Surface s, \
         vec2 uv)`, in the GLSL common to ES 1.00 and 450"
    )
)]
pub struct EffectError {
    #[source_code]
    file: Arc<NamedSource<String>>,
    line: Option<usize>,
    #[label]
    span: Option<SourceSpan>,
    message: String,
}
