use std::{
    env::consts::DLL_SUFFIX,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use anstream::adapter::strip_str;
use cargo_metadata::{Message, diagnostic::DiagnosticLevel};

use super::{DevError, features, project::Project};

/// Optimising across code units would be four fifths of each rebuild.
const AS_LIBRARY: [&str; 7] =
    ["--lib", "--crate-type", "cdylib", "--", "--cfg", "greenroom_library", "-Clto=off"];

/// What came of a build.
#[derive(Default)]
pub(super) struct Built {
    /// The library or the program, if it built.
    pub(super) file: Option<PathBuf>,
    /// Whether cargo found nothing to do.
    pub(super) is_unchanged: bool,
    pub(super) rebuilt_engine: bool,
    /// The errors as plain text. They have been shown in the terminal.
    pub(super) errors: String,
}

/// Builds one game. Every build asks for the same features, so that all share one build of the engine.
pub(super) struct Cargo<'a> {
    project: &'a Project,
    features: String,
}

impl<'a> Cargo<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, features: features::for_this_system(project.has_audio) }
    }

    pub(super) fn build_program(&self) -> Result<Built, DevError> {
        // The library's build has just shown the same warnings.
        run(self.command("build").args(["--bin", &self.project.program]), self.project, false)
    }

    pub(super) fn build_library(&self) -> Result<Built, DevError> {
        run(self.command("rustc").args(AS_LIBRARY), self.project, true)
    }

    /// Shows no progress, and keeps cargo's own errors too for the game's screen.
    pub(super) fn rebuild_library(&self) -> Result<Built, DevError> {
        let mut command = self.command("rustc");
        run(command.arg("--quiet").args(AS_LIBRARY).stderr(Stdio::piped()), self.project, true)
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args([subcommand, "--features", &self.features]);
        command.args(["--message-format", "json-diagnostic-rendered-ansi"]);
        command.stdin(Stdio::null()).stderr(Stdio::inherit());
        command
    }
}

fn run(command: &mut Command, project: &Project, shows_warnings: bool) -> Result<Built, DevError> {
    let output = command.output().map_err(|cause| DevError::Io("run cargo", cause))?;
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
