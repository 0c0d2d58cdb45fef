//! A game's own shaders: reading a file, keeping its last good version, and feeding it sprites.
//!
//! A renderer puts [`Shader::code`] after these declarations: `vec4 greenroom_values[8]`;
//! `greenroom_texture0` and so on, which `texture` samples; and `greenroom_frag_coord`, which counts
//! from the top. The code defines `greenroom_parameters()`, to be called first, and `greenroom_effect`
//! or `greenroom_surface`.

mod declaration;
pub mod flat;
mod parse;
mod programs;
mod tokens;
mod webgl;

use std::sync::Arc;

use greenroom_abstractions::{Effect, EffectError};
use greenroom_media::Shader;

pub use self::{
    parse::{Parsed, parse},
    programs::{Compiled, Programs},
    webgl::check_for_webgl,
};
use crate::effects;

/// Goes before each name that a file declares, so that none is also the engine's. It ends in no
/// underscore, as a browser refuses two in a row.
const PREFIX: &str = "u0x";

/// What a shader file is written for, going by the names in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// A canvas. It may suit a shader job too.
    Canvas,
    /// Only a shader job of a pipeline, as it reads `flags` or `picture`, or draws aside.
    Job,
    /// Something else, as it has a `main` of its own.
    Other,
}

impl Usage {
    /// That of a shader.
    pub fn of(shader: &Shader) -> Self {
        let has = |text, pair| {
            tokens::tokens(text).array_windows().any(|[a, b]| [a.text, b.text] == pair)
        };
        // In the code, what the file declares for itself has been renamed.
        let of_a_job = [["flags", "["], ["picture", "("], ["pragma", "aside"]];
        let is_bare = shader.parameters.is_empty() && shader.textures.is_empty();
        if has(&shader.text, ["void", "main"]) {
            Self::Other
        } else if is_bare && of_a_job.into_iter().any(|pair| has(&shader.code, pair)) {
            Self::Job
        } else {
            Self::Canvas
        }
    }
}

/// A report of a compiler's `message` about a `line` of a shader's code, which counts from 1.
pub fn error(shader: &Shader, line: Option<usize>, message: &str) -> EffectError {
    let (path, text) = (shader.path.as_str(), &*shader.text);
    let file = effects::parse(path, text).unwrap_or_else(|_| Effect::new(path, text));
    file.error(line.and_then(|line| line.checked_sub(1)), message.replace(PREFIX, ""))
}

pub(crate) fn built_in(path: &str, text: &str) -> Arc<Shader> {
    parse(path, text).expect("the engine's own shaders are tested").shader.into()
}
