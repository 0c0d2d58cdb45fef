use std::process::{Command, Stdio};

use crate::project::{
    Project, ProjectError,
    cargo::{self, Built, run},
    devices,
};

/// Optimising across code units would be four fifths of each rebuild.
const AS_LIBRARY: [&str; 7] =
    ["--lib", "--crate-type", "cdylib", "--", "--cfg", "greenroom_library", "-Clto=off"];

/// Builds one game. Every build asks for the same features, so that all share one build of the engine.
pub(super) struct Cargo<'a> {
    project: &'a Project,
    features: String,
}

impl<'a> Cargo<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        let mut features = devices::for_this_system(project.has_audio);
        features.push("greenroom-host/hotreload".into());
        Self { project, features: features.join(",") }
    }

    pub(super) fn build_program(&self) -> Result<Built, ProjectError> {
        // The library's build has just shown the same warnings.
        run(self.command("build").args(["--bin", &self.project.program]), self.project, false)
    }

    pub(super) fn build_library(&self) -> Result<Built, ProjectError> {
        run(self.command("rustc").args(AS_LIBRARY), self.project, true)
    }

    /// Shows no progress, and keeps cargo's own errors too for the game's screen.
    pub(super) fn rebuild_library(&self) -> Result<Built, ProjectError> {
        let mut command = self.command("rustc");
        run(command.arg("--quiet").args(AS_LIBRARY).stderr(Stdio::piped()), self.project, true)
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = cargo::compiling(subcommand);
        command.args(["--features", &self.features]);
        command
    }
}
