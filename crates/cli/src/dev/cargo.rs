use std::process::{Command, Stdio};

use crate::project::{
    Profile, Project, ProjectError, Turn,
    cargo::{self, Built},
    devices,
};

/// Optimising across code units would be four fifths of each rebuild.
const AS_LIBRARY: [&str; 7] =
    ["--lib", "--crate-type", "cdylib", "--", "--cfg", "greenroom_library", "-Clto=off"];

/// The host's features. Every build asks for the same, so that all share one build of the engine.
pub(super) fn features(project: &Project) -> String {
    let mut features = devices::for_this_system(project.has_audio);
    features.push("greenroom-host/hotreload".into());
    features.join(",")
}

/// Builds one game. What it builds must be used or copied before it is dropped.
pub(super) struct Cargo<'a> {
    project: &'a Project,
    features: &'a str,
    turn: Turn<'a>,
}

impl<'a> Cargo<'a> {
    pub(super) fn new(project: &'a Project, features: &'a str) -> Result<Self, ProjectError> {
        Ok(Self { project, features, turn: Turn::take(project, Profile::Dev)? })
    }

    pub(super) fn build_program(&self) -> Result<Built, ProjectError> {
        // The library's build has just shown the same warnings.
        self.turn.build(self.command("build").args(["--bin", &self.project.program]), false)
    }

    pub(super) fn build_library(&self) -> Result<Built, ProjectError> {
        self.turn.build_library(self.command("rustc").args(AS_LIBRARY))
    }

    /// Shows no progress, and keeps cargo's own errors too for the game's screen.
    pub(super) fn rebuild_library(&self) -> Result<Built, ProjectError> {
        let mut command = self.command("rustc");
        self.turn.build_library(command.arg("--quiet").args(AS_LIBRARY).stderr(Stdio::piped()))
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = cargo::compiling(subcommand);
        command.args(["--features", self.features]);
        command
    }
}
