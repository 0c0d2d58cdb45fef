use std::{io, path::PathBuf};

use greenroom_abstractions::SharedError;
use miette::Diagnostic;
use thiserror::Error;

/// Why a recording does not pass as a test, if not because its replay diverges.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum TestError {
    /// A path is not there, or cannot be listed.
    #[error("cannot find recordings at `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::test::path),
        help(
            "`cargo run -- --record tests/recordings/NAME.jsonl` makes one, if that folder is there"
        )
    )]
    Path(PathBuf, #[source] io::Error),
    /// A folder has nothing to test.
    #[error("there are no recordings in `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::test::no_recordings),
        help("their names end in `.jsonl`; `cargo run -- --record FILE` makes one")
    )]
    NoRecordings(PathBuf),
    /// The game panicked, gave an error or broke a rule.
    #[error("the replay failed at tick {tick}")]
    #[diagnostic(code(greenroom::test::fault))]
    Fault {
        tick: u64,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// A scene switch failed, which is not the recorded outcome.
    #[error("a scene switch was rolled back at tick {tick}: {cause}")]
    #[diagnostic(code(greenroom::test::rolled_back))]
    RolledBack { tick: u64, cause: String },
    /// The game ended before its input did.
    #[error("the game quit at tick {0}, before the recording's end")]
    #[diagnostic(code(greenroom::test::quit), help("if it should, record it again"))]
    Quit(u64),
    /// An error, which has been reported, ended the recording of the new outcome.
    #[error("the new outcome could not be recorded")]
    #[diagnostic(code(greenroom::test::not_recorded))]
    NotRecorded,
    /// The new outcome did not come a second time, so the file stays as it was.
    #[error("the new outcome is not accepted, because it does not come again")]
    #[diagnostic(code(greenroom::test::unrepeatable))]
    Unrepeatable(
        #[source]
        #[diagnostic_source]
        SharedError,
    ),
    /// These recordings failed, each for its own reason.
    #[error("{} of {of} recordings failed:\n{}", failures.len(), failures.join("\n"))]
    #[diagnostic(code(greenroom::test::failed), help("`greenroom test` says more of each"))]
    Failed { failures: Vec<String>, of: usize },
}
