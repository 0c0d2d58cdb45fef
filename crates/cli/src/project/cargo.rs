use std::{
    env::consts::DLL_SUFFIX,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use anstream::adapter::strip_str;
use cargo_metadata::{Message, diagnostic::DiagnosticLevel};

use super::{Project, ProjectError};

/// What came of a build.
#[derive(Default)]
pub(crate) struct Built {
    /// The library or the program, if it built.
    pub(crate) file: Option<PathBuf>,
    /// Whether cargo found nothing to do.
    pub(crate) is_unchanged: bool,
    pub(crate) rebuilt_engine: bool,
    /// The errors as plain text. They have been shown in the terminal.
    pub(crate) errors: String,
}

pub(crate) fn command() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.stdin(Stdio::null()).stderr(Stdio::inherit());
    command
}

/// A command whose messages [`run`] can read.
pub(crate) fn compiling(subcommand: &str) -> Command {
    let mut command = command();
    command.args([subcommand, "--message-format", "json-diagnostic-rendered-ansi"]);
    command
}

pub(crate) fn run(
    command: &mut Command,
    project: &Project,
    shows_warnings: bool,
) -> Result<Built, ProjectError> {
    let output = command.output().map_err(|cause| ProjectError::Io("run cargo", cause))?;
    let mut built = Built::default();
    let mut show = |text: &str, is_error: bool| {
        if is_error {
            built.errors += &strip_str(text).to_string();
        }
        if is_error || shows_warnings {
            _ = write!(anstream::stderr(), "{text}");
        }
    };

    let mut artifacts = Vec::new();
    for message in Message::parse_stream(output.stdout.as_slice()).map_while(Result::ok) {
        match message {
            Message::CompilerMessage(said) => {
                let is_error =
                    matches!(said.message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice);
                show(&said.message.rendered.unwrap_or_default(), is_error);
            }
            Message::CompilerArtifact(artifact) => artifacts.push(artifact),
            _ => {}
        }
    }
    show(&String::from_utf8_lossy(&output.stderr), !output.status.success());

    built.rebuilt_engine =
        artifacts.iter().any(|it| !it.fresh && project.engine.contains(&it.package_id));
    if let Some(game) =
        artifacts.into_iter().rfind(|it| it.package_id == project.id && output.status.success())
    {
        let library = game.filenames.into_iter().find(|file| file.as_str().ends_with(DLL_SUFFIX));
        (built.file, built.is_unchanged) =
            (game.executable.or(library).map(Into::into), game.fresh);
    }
    Ok(built)
}
