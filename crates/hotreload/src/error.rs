use std::path::PathBuf;

use greenroom_abstractions::SharedError;
use miette::{Diagnostic, Report};
use thiserror::Error;

use crate::START_UP_LIMIT;

/// Why new code was refused. The old code and its state are untouched.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum ReloadError {
    /// The file cannot be read, or is not a library.
    #[error("cannot load `{}`: {cause}", path.display())]
    #[diagnostic(
        code(greenroom::hotreload::load),
        help("build it with `cargo rustc --lib --crate-type cdylib -- --cfg greenroom_library`")
    )]
    Load { path: PathBuf, cause: String },
    /// The library has no game in it.
    #[error("`{}` exports no game", .0.display())]
    #[diagnostic(
        code(greenroom::hotreload::no_game),
        help(
            "put `greenroom::export!(game);` in its lib.rs, and build it with `--cfg greenroom_library`"
        )
    )]
    NoGame(PathBuf),
    /// Rust types cannot safely cross between the library and this program.
    #[error("`{}` was built by another compiler, or with another build of the engine", .0.display())]
    #[diagnostic(code(greenroom::hotreload::mismatch), help("rebuild the game and restart it"))]
    Mismatch(PathBuf),
    /// The new code is still starting.
    #[error("the new code did not start within {} s", START_UP_LIMIT.as_secs())]
    #[diagnostic(
        code(greenroom::hotreload::slow),
        help("look for a `poll_init` that stays pending")
    )]
    TooSlow,
    /// A browser cannot wait for the assets that a state needs.
    #[error("the assets for that are still being downloaded")]
    #[diagnostic(code(greenroom::hotreload::still_loading), help("try again in a moment"))]
    StillLoading,
    /// A step of the replacement failed or panicked.
    #[error("could not {step}")]
    #[diagnostic(code(greenroom::hotreload::refused))]
    Refused {
        step: &'static str,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
}

impl ReloadError {
    /// For `map_err`: says which step failed, as in "could not `step`".
    pub fn refused(step: &'static str) -> impl Fn(Report) -> Self {
        move |cause| Self::Refused { step, cause: SharedError::new(cause) }
    }
}
