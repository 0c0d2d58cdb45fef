use std::{io, path::PathBuf};

use greenroom_abstractions::Name;
use greenroom_state::Place;
use miette::Diagnostic;
use thiserror::Error;

use crate::{Divergence, FORMAT};

/// Why a game cannot be recorded, replayed or taken back.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum TimelineError {
    /// The recording cannot be written.
    #[error("cannot write `{}`", .0.display())]
    #[diagnostic(
        code(greenroom::replay::write),
        help("check that its folder exists, can be written to and has room")
    )]
    Write(PathBuf, #[source] io::Error),
    /// The recording cannot be read.
    #[error("cannot read the recording `{}`", .0.display())]
    #[diagnostic(code(greenroom::replay::read), help("`--record FILE` makes one"))]
    Read(PathBuf, #[source] io::Error),
    /// A line is not what a recording has.
    #[error("`{}` is damaged at line {line}, or is not a recording: {cause}", path.display())]
    #[diagnostic(code(greenroom::replay::damaged), help("`--record FILE` makes one"))]
    Damaged { path: PathBuf, line: u64, cause: String },
    /// The report is of a game that crashed as it started.
    #[error("`{}` has nothing to replay, because the game crashed before it had a state: {message}", path.display())]
    #[diagnostic(
        code(greenroom::replay::never_ran),
        help("start the game to see whether it still does")
    )]
    NeverRan { path: PathBuf, message: String },
    /// The recording comes from a later Greenroom.
    #[error("`{}` is in format {found}, and this game reads up to {FORMAT}", path.display())]
    #[diagnostic(code(greenroom::replay::newer), help("replay it with a newer build"))]
    Newer { path: PathBuf, found: u32 },
    /// The recording has another game's id.
    #[error("`{}` is a recording of `{found}`, and this game is `{game}`", path.display())]
    #[diagnostic(code(greenroom::replay::other_game))]
    OtherGame { path: PathBuf, found: String, game: String },
    /// A replay would be recorded over the file that it reads.
    #[error("`{}` is being replayed, so it cannot be recorded to", .0.display())]
    #[diagnostic(code(greenroom::replay::same_file), help("give `--record` another file"))]
    SameFile(PathBuf),
    /// The game did not arrive at the state that was recorded.
    #[error("{0}")]
    #[diagnostic(code(greenroom::replay::diverged), help("{}", _0.help()))]
    Diverged(Box<Divergence>),
    /// The recording decides what happens to the game.
    #[error("that cannot be done during a replay")]
    #[diagnostic(code(greenroom::replay::replaying))]
    Replaying,
    /// A rewind asked for more than is kept.
    #[error("cannot go back {ticks} ticks: the last {kept} are kept")]
    #[diagnostic(code(greenroom::rewind::too_far))]
    TooFarBack { ticks: u64, kept: u64 },
    /// Running the past again did not give the state that it had given.
    #[error("the ticks since the keyframe did not run the same way twice: {place} differs{}", edits(.edited))]
    #[diagnostic(
        code(greenroom::rewind::not_repeatable),
        help(
            "look for a `HashMap` or `HashSet` whose order matters, and use `IndexMap` or `IndexSet`; a clock, a static or a skipped field does the same. `rewind({exact})` reaches the keyframe itself"
        )
    )]
    NotRepeatable { place: Place, edited: Vec<Name>, exact: u64 },
}

/// The end of a message that names the assets which are not as they were.
pub(crate) fn edits(assets: &[Name]) -> String {
    let names = Vec::from_iter(assets.iter().map(|name| format!("`{name}`"))).join(", ");
    match assets {
        [] => names,
        [_] => format!(", and {names} has been edited since"),
        _ => format!(", and {names} have been edited since"),
    }
}
