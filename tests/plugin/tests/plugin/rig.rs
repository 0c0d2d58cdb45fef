//! A game's files in a temporary folder, and sessions that play them.

use std::path::PathBuf;

use greenroom::prelude::*;
use greenroom_host::{Flags, Host, RendererChoice, Session};
pub(crate) use greenroom_tests::{assert_says, message};
use greenroom_tests::{run_commands, skip, state_at};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Rig {
    folder: TempDir,
    extend: Box<dyn Fn(Host) -> Host>,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with_host(|host| host)
    }

    /// A rig whose every host is given to `extend` first.
    pub(crate) fn with_host(extend: impl Fn(Host) -> Host + 'static) -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        std::fs::create_dir(folder.path().join("assets")).expect("it can be written to");
        Self { folder, extend: Box::new(extend) }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).expect("the folder can be written to");
    }

    pub(crate) fn flags(&self) -> Flags {
        let mut flags = Flags::default();
        (flags.headless, flags.renderer, flags.size) =
            (true, RendererChoice::Gl1, Some(uvec2(8, 8)));
        (flags.assets, flags.saves) = (Some(self.path("assets")), Some(self.path("saves")));
        flags
    }

    /// `None` if the test has to be skipped, for want of a device.
    pub(crate) fn start(
        &self,
        game: impl Fn() -> Game + 'static,
        flags: Flags,
    ) -> Option<Result<Session>> {
        let started = (self.extend)(Host::new(game)).start(flags);
        if let Err(error) = &started
            && error.code().is_some_and(|code| code.to_string().ends_with("::no_device"))
        {
            skip(error);
            return None;
        }
        Some(started)
    }

    /// The same with the usual flags, for a game that must start.
    pub(crate) fn play(&self, game: impl Fn() -> Game + 'static) -> Option<Session> {
        self.start(game, self.flags()).map(|started| started.expect("the game starts"))
    }
}

pub(crate) trait Drive {
    /// Runs commands, and gives the last one's result.
    fn run(&mut self, commands: &[&str]) -> Value;
    /// The message of a command that must fail.
    fn refusal(&mut self, command: &str) -> String;
    /// The state at a JSON pointer.
    fn state(&mut self, pointer: &str) -> Value;
}

impl Drive for Session {
    #[track_caller]
    fn run(&mut self, commands: &[&str]) -> Value {
        run_commands(commands, |command| self.exec(command))
    }

    #[track_caller]
    fn refusal(&mut self, command: &str) -> String {
        message(self.exec(command))
    }

    #[track_caller]
    fn state(&mut self, pointer: &str) -> Value {
        state_at(pointer, |command| self.exec(command))
    }
}
