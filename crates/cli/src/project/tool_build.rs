//! The game's program as the commands build it that run it flat out, with no window.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    process::Command,
};

use miette::{Diagnostic, Result};
use serde::Deserialize;
use thiserror::Error;

use super::{Profile, Project, ProjectError, Turn, cargo, devices};

/// What [`Profile::Tools`] is. A game's manifest need not have it.
pub(super) const SETTINGS: [&str; 5] = [
    r#"--config=profile.explore.inherits="dev""#,
    "--config=profile.explore.opt-level=1",
    "--config=profile.explore.debug=false",
    "--config=profile.explore.debug-assertions=true",
    "--config=profile.explore.overflow-checks=true",
];

#[derive(Debug, Error, Diagnostic)]
#[error("the game does not build")]
#[diagnostic(code(greenroom::cli::build), help("the compiler's errors are above"))]
struct DoesNotBuild;

/// A copy of the program, which no later build changes.
pub(crate) struct ToolBuild {
    program: PathBuf,
    game_folder: PathBuf,
    _lock: File,
}

impl ToolBuild {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env("CARGO_MANIFEST_DIR", &self.game_folder);
        command
    }
}

impl Project {
    /// Builds it optimised, with devtools, overflow checks and debug assertions. Where the dev profile
    /// is all that, this is the build of `greenroom dev`.
    pub(crate) fn build_for_tools(&self) -> Result<ToolBuild> {
        let mut build = cargo::compiling("build");
        build.args(["--bin", &self.program]);
        let manifest = fs::read_to_string(self.root.join("Cargo.toml")).unwrap_or_default();
        let profile = if is_quick_and_checked(&manifest) {
            let mut features = devices::for_this_system(self.has_audio);
            features.push("greenroom-host/hotreload".into());
            build.args(["--features", &features.join(",")]);
            Profile::Dev
        } else {
            // Nothing is drawn, and wgpu is most of a build's time.
            let has_gl1 = self.renderers().is_ok_and(|renderers| renderers.contains(&"gl1"));
            let without: &[_] = if has_gl1 { &["gl2"] } else { &[] };
            build.args(self.feature_args(None, &["greenroom-host/devtools".into()], without));
            Profile::Tools
        };
        let turn = Turn::take(self, profile)?;
        let built = turn.build(&mut build, true)?.file.ok_or(DoesNotBuild)?;
        Ok(self
            .keep(&built.path)
            .map_err(|it| ProjectError::Io("write in the target folder", it))?)
    }

    /// It takes the first folder that no other command is using, so copies do not pile up.
    fn keep(&self, built: &Path) -> io::Result<ToolBuild> {
        let mut number = 0_u32;
        let (folder, lock) = loop {
            number += 1;
            let folder = self.target.join("greenroom-tools").join(number.to_string());
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join(".lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => {}
                locked => break (folder, locked.map(|()| lock)?),
            }
        };
        let program = folder.join(built.file_name().unwrap_or_default());
        if program.exists() {
            fs::remove_file(&program)?;
        }
        // A build writes a new file, so a link keeps this one.
        fs::hard_link(built, &program).or_else(|_| fs::copy(built, &program).map(drop))?;
        Ok(ToolBuild { program, game_folder: self.folder.clone(), _lock: lock })
    }
}

/// Whether a workspace's dev profile is optimised, and has kept its checks.
fn is_quick_and_checked(manifest: &str) -> bool {
    #[derive(Deserialize)]
    struct Manifest {
        profile: Profiles,
    }
    #[derive(Deserialize)]
    struct Profiles {
        dev: Dev,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "kebab-case")]
    struct Dev {
        opt_level: u8,
        debug_assertions: Option<bool>,
        overflow_checks: Option<bool>,
    }
    toml::from_str(manifest.trim_start_matches('\u{feff}')).is_ok_and(|it: Manifest| {
        let dev = it.profile.dev;
        dev.opt_level > 0 && ![dev.debug_assertions, dev.overflow_checks].contains(&Some(false))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_optimised_dev_profile_with_its_checks_is_shared() {
        assert!(is_quick_and_checked("[profile.dev]\nopt-level = 1"));
        assert!(is_quick_and_checked("\u{feff}[profile]\r\ndev.opt-level = 3\r\n"));
        for unfit in ["", "opt-level = 0", "opt-level = 2\noverflow-checks = false"] {
            assert!(!is_quick_and_checked(&format!("[profile.dev]\n{unfit}")), "{unfit}");
        }
    }
}
