//! `greenroom dev`: runs the game, and hands it a new library after each edit.
//!
//! The game does the swapping, and watches its own assets and pipelines.

mod builds;
mod cargo;

use std::{
    ffi::OsString,
    path::PathBuf,
    process::{Child, Command, ExitCode},
    time::Duration,
};

use miette::Result;

use self::{builds::Builds, cargo::Cargo};
use crate::project::{Edits, Project, ProjectError};

/// How soon it notices that the game has ended.
const HEARTBEAT: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Flags for the game, after `--`
    #[arg(last = true)]
    flags: Vec<OsString>,
}

pub(crate) fn run(Args { flags }: Args) -> Result<ExitCode> {
    greenroom_host::start_logging();
    let project = Project::find()?;
    let cargo = Cargo::new(&project);
    let mut edits = Edits::watch(&project)?;
    let program = first_build(&cargo, &edits)?;

    let mut builds = Builds::new(&project.target.join("greenroom-dev").join(&project.program))
        .map_err(|cause| ProjectError::Io("make a folder for the builds", cause))?;
    let mut command = Command::new(program);
    command.arg("--builds").arg(builds.news_file()).args(flags);
    command.env("CARGO_MANIFEST_DIR", &project.folder);
    let mut game =
        Game(command.spawn().map_err(|cause| ProjectError::Io("start the game", cause))?);

    loop {
        if let Some(status) = game.status()? {
            return Ok(status);
        }
        let changed = edits.wait(HEARTBEAT);
        if changed.is_empty() {
            continue;
        }
        if changed.contains(&project.main_file) {
            log::warn!("main.rs is on the host side, so that edit takes effect after a restart");
        }
        // A manifest may name another local crate now. If it is broken, the build will say so.
        if changed.iter().any(|file| file.ends_with("Cargo.toml"))
            && let Ok(watching_more) = Project::find().and_then(|project| Edits::watch(&project))
        {
            edits = watching_more;
        }
        if let Err(error) = builds.announce(cargo.rebuild_library()?) {
            log::error!("cannot hand the game its build: {error}");
        }
    }
}

/// Builds the program, waiting for edits until that works. The library is built too, so that the
/// first edit finds the compiler's cache warm.
fn first_build(cargo: &Cargo, edits: &Edits) -> Result<PathBuf, ProjectError> {
    loop {
        if cargo.build_library()?.file.is_some()
            && let Some(program) = cargo.build_program()?.file
        {
            return Ok(program);
        }
        log::warn!("the game does not build; waiting for an edit");
        while edits.wait(HEARTBEAT).is_empty() {}
    }
}

/// The game's process, which does not outlive an error here.
struct Game(Child);

impl Game {
    /// How it ended, if it has.
    fn status(&mut self) -> Result<Option<ExitCode>, ProjectError> {
        let ended =
            self.0.try_wait().map_err(|cause| ProjectError::Io("wait for the game", cause))?;
        Ok(ended.map(|status| match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(code) => code.into(),
            None => {
                log::error!("the game was stopped by {status}");
                ExitCode::FAILURE
            }
        }))
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}
