//! The host on a desktop. `web/mod.rs` has the same functions for a browser.

pub(crate) mod crash;
#[cfg(feature = "gamepads")]
mod gamepads;
mod headless;
mod keys;
#[cfg(feature = "devtools")]
mod keystrokes;
pub(crate) mod report;
pub(crate) mod signals;
pub(crate) mod storage;
mod window;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use greenroom_abstractions::{Result, Source, Target};
use greenroom_assets::FolderSource;
use greenroom_pipeline::Pipelines;
use unicode_normalization::UnicodeNormalization;

use crate::{Flags, Frame, Host, HostError, Session};

impl Host {
    /// Plays the game to its end, with these flags. From then on SIGINT, SIGTERM and SIGHUP end the
    /// game as closing its window does, and the process ten seconds later.
    pub fn play(self, flags: Flags) -> Result {
        #[cfg(feature = "devtools")]
        match crate::explore::task() {
            Some(task) => return crate::explore::carry_out(task, self, flags),
            None => crate::explore::watch_replay(&flags)?,
        }
        #[cfg(feature = "devtools")]
        if let Some(file) = flags.test.clone() {
            return crate::testing::run(self, flags, &file);
        }
        #[cfg(feature = "hotreload")]
        let flags = crate::watchdog::start(flags);
        let launch = self.prepare(flags)?;
        signals::listen();
        if launch.flags.headless { headless::play(launch) } else { window::play(launch) }
    }

    /// Starts the game off screen and steps it until its first scene is ready, for a test to go on
    /// from there. Each step is one tick and waits for its loads, so every run is the same.
    pub fn start(self, flags: Flags) -> Result<Session> {
        let mut launch = self.prepare(flags)?;
        // A test neither depends on the player's own window options, nor changes them.
        let forgets_options = launch.flags.saves.is_none();
        if forgets_options {
            launch.window_options = launch.module.game.settings().window;
        }
        let target = Target::offscreen(launch.size);
        let mut session = Session::open(launch, target, 1.0)?;
        session.frame.peripherals.forgets_options = forgets_options;
        session.frame.assets.waits_for_loads = true;
        while !session.frame.game.status().has_scene
            && !session.is_over()
            && !session.frame.game.is_paused()
        {
            session.step()?;
        }
        Ok(session)
    }
}

pub(crate) const HAS_FILES: bool = true;

pub(crate) fn run(host: Host) -> ExitCode {
    report::start_logging();
    let flags = Flags::parse_with(host.backends.iter().map(|backend| backend.name));
    let status = report::conclude(host.play(flags));
    signals::pass_on();
    status
}

pub(crate) fn asset_root(flags: &Flags) -> Result<PathBuf, HostError> {
    match &flags.assets {
        Some(root) if !root.is_dir() => Err(HostError::AssetRoot(root.clone())),
        root => Ok(root.clone().unwrap_or_else(default_root)),
    }
}

pub(crate) fn asset_source(root: &Path) -> impl Source {
    FolderSource::new(root)
}

pub(crate) fn pipelines() -> Pipelines<Frame> {
    Pipelines::new()
}

/// The text in Unicode's form C.
pub(crate) fn normalised(text: &str) -> String {
    text.nfc().collect()
}

pub(crate) fn lower_case(text: &str) -> String {
    text.to_lowercase()
}

pub(crate) fn upper_case(text: &str) -> String {
    text.to_uppercase()
}

/// The `assets` folder of the package under `cargo run`, else the one beside the program, else the
/// one in the working folder.
fn default_root() -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let beside_program =
        std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let mut roots = package.into_iter().chain(beside_program).map(|folder| folder.join("assets"));
    roots.find(|root| root.is_dir()).unwrap_or_else(|| "assets".into())
}
