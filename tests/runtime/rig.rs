//! A game's files in a temporary folder, and a session that plays them.

use std::path::PathBuf;

use greenroom::{RuntimeEvent, prelude::*};
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, Host, RendererChoice, Session};
pub(crate) use greenroom_tests::{assert_says, message};
use greenroom_tests::{run_commands, skip, state_at, write_png};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Rig(TempDir);

impl Rig {
    /// Has `red.png`, `green.png` and `blue.png`, and `rules.json`.
    pub(crate) fn new() -> Self {
        let rig = Self(TempDir::new().expect("there is a temporary folder"));
        std::fs::create_dir(rig.path("assets")).expect("it can be written to");
        for (name, rgb) in [("red", 0xFF0000), ("green", 0x00FF00), ("blue", 0x0000FF)] {
            write_png(rig.path(&format!("assets/{name}.png")), &Image::solid(Color::hex(rgb)));
        }
        rig.write("assets/rules.json", r#"{ "toll": 5 }"#);
        rig
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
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

    /// `None` if the test has to be skipped.
    pub(crate) fn play(&self, game: impl Fn() -> Game + 'static) -> Option<Session> {
        start(game, self.flags()).map(|started| started.expect("the game starts"))
    }
}

pub(crate) fn start(game: impl Fn() -> Game + 'static, flags: Flags) -> Option<Result<Session>> {
    start_host(Host::new(game), flags)
}

pub(crate) fn start_host(host: Host, flags: Flags) -> Option<Result<Session>> {
    let started = host.start(flags);
    if let Some(error @ RenderError::NoDevice { .. }) =
        started.as_ref().err().and_then(|error| error.downcast_ref())
    {
        skip(error);
        return None;
    }
    Some(started)
}

pub(crate) trait Drive {
    /// Runs commands, and gives the last one's result.
    fn run(&mut self, commands: &[&str]) -> Value;
    fn refusal(&mut self, command: &str) -> String;
    /// The state at a JSON pointer.
    fn state(&mut self, pointer: &str) -> Value;
    fn pixel(&mut self) -> [u8; 4];
    fn assets(&mut self) -> Vec<String>;
    fn heard(&mut self, matches: impl Fn(&RuntimeEvent) -> bool) -> usize;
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

    fn pixel(&mut self) -> [u8; 4] {
        self.screenshot().expect("there is a frame").pixels()[0]
    }

    fn assets(&mut self) -> Vec<String> {
        let list = self.run(&["assets.list"]);
        let names = list["assets"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|asset| asset["name"].as_str());
        names.map(Into::into).collect()
    }

    fn heard(&mut self, matches: impl Fn(&RuntimeEvent) -> bool) -> usize {
        self.events().history().filter(|stamped| matches(&stamped.event)).count()
    }
}
