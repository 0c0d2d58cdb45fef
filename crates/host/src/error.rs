use std::{io, path::PathBuf};

use glam::UVec2;
use greenroom_abstractions::{RenderError, SharedError};
use greenroom_media::{Image, Name};
use miette::Diagnostic;
use thiserror::Error;

/// Why the host cannot start or go on.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum HostError {
    /// There is nowhere to put a window.
    #[error("there is no display to open a window on: {0}")]
    #[diagnostic(
        code(greenroom::host::no_display),
        help(
            "run in a desktop session, or draw off screen with `--headless --frames 60 --screenshot frame.png`"
        )
    )]
    NoDisplay(String),
    /// The window system failed.
    #[error("the window failed: {0}")]
    #[diagnostic(code(greenroom::host::window), help("`--headless` needs no window"))]
    Window(String),
    /// No device could draw a frame of this size.
    #[error("the frame cannot be {}x{} pixels", .0.x, .0.y)]
    #[diagnostic(
        code(greenroom::host::size),
        help("each side must be from 1 to {} pixels; `--size WxH` sets it", Image::MAX_SIDE)
    )]
    Size(UVec2),
    /// The renderer was left out of this build.
    #[error("this build has no {0} renderer")]
    #[diagnostic(
        code(greenroom::host::not_built),
        help("the features `gl1` and `gl2` of greenroom-host bring them")
    )]
    NotBuilt(&'static str),
    /// Each renderer gave its own reason.
    #[error("no renderer can run here")]
    #[diagnostic(code(greenroom::host::no_renderer))]
    NoRenderer(#[related] Vec<RenderError>),
    /// The folder that was named as the asset root is not one.
    #[error("the asset root `{}` is not a folder", .0.display())]
    #[diagnostic(
        code(greenroom::host::asset_root),
        help("give `--assets` the folder that holds the game's files")
    )]
    AssetRoot(PathBuf),
    /// A screenshot or an event log cannot be written.
    #[error("cannot write `{}`", path.display())]
    #[diagnostic(
        code(greenroom::host::write),
        help("check that its folder exists, can be written to and has room")
    )]
    Write {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    /// The render pipeline ended without showing a frame.
    #[error("there is no frame to capture")]
    #[diagnostic(
        code(greenroom::host::no_frame),
        help("the `render` pipeline needs its `present` job")
    )]
    NoFrame,
    /// New code was offered, and could not take over.
    #[error("the new code was refused, and the old code plays on")]
    #[diagnostic(code(greenroom::host::refused))]
    Refused(
        #[source]
        #[diagnostic_source]
        SharedError,
    ),
    /// The same, when it is the state that does not fit the new code.
    #[error(
        "the new code was refused, and the old code plays on (`module.accept` takes it, and drops the state that does not fit)"
    )]
    #[diagnostic(code(greenroom::host::refused))]
    DoesNotFit(
        #[source]
        #[diagnostic_source]
        SharedError,
    ),
    /// An asset's file was changed, and cannot be used.
    #[error("the change to `{0}` was refused, and its last good version stays")]
    #[diagnostic(code(greenroom::host::asset_refused))]
    LastGoodVersion(
        Name,
        #[source]
        #[diagnostic_source]
        SharedError,
    ),
    /// The game posted a message that no service takes.
    #[error("no service takes the message `{0}`")]
    #[diagnostic(code(greenroom::host::no_service), help("add one with `Host::service`"))]
    NoService(String),
    /// Two services take messages of one name.
    #[error("two services take the message `{0}`")]
    #[diagnostic(code(greenroom::host::two_services), help("remove one, or rename its message"))]
    TwoServices(&'static str),
    /// The game has a plugin whose other half the host lacks.
    #[error("the plugin `{0}` has no host side here")]
    #[diagnostic(
        code(greenroom::host::no_plugin),
        help("add it with `Host::plugin` too, and start the game again")
    )]
    NoPlugin(&'static str),
    /// A tick failed, and the state just before it could not be found.
    #[error("the game is back at its last keyframe, because {why}")]
    #[diagnostic(
        code(greenroom::host::back_at_keyframe),
        help("where the order of a `HashMap` or `HashSet` matters, use `IndexMap` or `IndexSet`")
    )]
    BackAtKeyframe {
        why: String,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// The game could not draw all of its last frame, for a reason that has been reported.
    #[error("the last frame is incomplete: {0}")]
    #[diagnostic(code(greenroom::host::draw))]
    Incomplete(String),
}
