use std::{io, path::PathBuf};

use greenroom_state::StateError;
use miette::Diagnostic;
use thiserror::Error;

use super::file::MAX_SIZE;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum SaveError {
    #[error("`{}` cannot name a save", .0.escape_debug())]
    #[diagnostic(
        code(greenroom::save::slot),
        help("use 1 to 64 letters, digits, spaces, `-` and `_`")
    )]
    Slot(String),
    #[error("this system has no data folder for saves")]
    #[diagnostic(
        code(greenroom::save::no_folder),
        help("name one in the environment variable GREENROOM_SAVES")
    )]
    NoFolder,
    #[error("a save cannot be larger than {} MiB", MAX_SIZE >> 20)]
    #[diagnostic(code(greenroom::save::size))]
    TooLarge,
    #[error("the save could not be loaded again: {0}")]
    #[diagnostic(
        code(greenroom::save::unloadable),
        help(
            "a type must read all that it writes: `skip_serializing_if` needs `default`, `skip_deserializing` should be `skip`, and an untagged enum needs variants that cannot be mistaken"
        )
    )]
    Unloadable(String),
    #[error("`{0}` is still being loaded, so it is left as it is")]
    #[diagnostic(code(greenroom::save::still_loading))]
    StillLoading(String),
    #[error("cannot write `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::save::write),
        help("the last save is unharmed; check that there is room for another")
    )]
    Write(PathBuf, #[source] io::Error),
    #[error("cannot read `{}`", .0.display())]
    #[diagnostic(code(greenroom::save::read))]
    Read(PathBuf, #[source] io::Error),
    #[error("cannot delete `{}`", .0.display())]
    #[diagnostic(code(greenroom::save::delete))]
    Delete(PathBuf, #[source] io::Error),
    #[error("cannot use `{}`", .0.display())]
    #[diagnostic(code(greenroom::save::contents))]
    Contents(
        PathBuf,
        #[source]
        #[diagnostic_source]
        StateError,
    ),
}
