//! The game off screen, with what its overlay shows.

use std::path::PathBuf;

use greenroom::prelude::*;
use greenroom_abstractions::{RenderError, describe};
use greenroom_host::{Flags, Host, InputEvent, RendererChoice, Session};
use greenroom_tests::skip;
use serde_json::Value;
use tempfile::TempDir;

use crate::game;

pub(crate) const SIZE: UVec2 = UVec2::new(800, 520);

pub(crate) struct Rig {
    pub(crate) session: Session,
    pub(crate) folder: TempDir,
}

impl Rig {
    /// `None` if the test has to be skipped.
    pub(crate) fn start() -> Option<Self> {
        Self::with(|_| {})
    }

    /// Paths in the flags are from the temporary folder, which is the asset root.
    pub(crate) fn with(configure: impl FnOnce(&mut Flags)) -> Option<Self> {
        let (folder, mut flags) = (TempDir::new().unwrap(), Flags::default());
        game::write_assets(folder.path());
        (flags.headless, flags.renderer, flags.size) = (true, RendererChoice::Gl1, Some(SIZE));
        (flags.assets, flags.saves) = (Some("".into()), Some("saves".into()));
        configure(&mut flags);
        let paths = [&mut flags.assets, &mut flags.saves, &mut flags.stats, &mut flags.record];
        paths.into_iter().flatten().for_each(|path| *path = folder.path().join(&path));
        match Host::new(game::game).start(flags) {
            Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
                skip(error);
                None
            }
            started => Some(Self { session: started.unwrap(), folder }),
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs commands, and gives the last one's result.
    #[track_caller]
    pub(crate) fn run(&mut self, commands: &[&str]) -> Value {
        commands.iter().fold(Value::Null, |_, command| self.session.exec(command).unwrap())
    }

    #[track_caller]
    pub(crate) fn refusal(&mut self, command: &str) -> String {
        describe(self.session.exec(command).unwrap_err().as_ref())
    }

    pub(crate) fn gold(&mut self) -> Value {
        self.run(&["state.dump"])["models"]["miner"]["gold"].take()
    }

    /// All that the overlay shows, a label a line.
    pub(crate) fn screen(&mut self) -> String {
        self.run(&["overlay.read"])
            .as_array()
            .unwrap()
            .iter()
            .map(text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        let at = place(&self.run(&["overlay.read"]), label);
        self.click_at(at);
    }

    pub(crate) fn click_at(&mut self, at: Vec2) {
        self.session.input(InputEvent::PointerMoved(at));
        self.session.input(InputEvent::Pressed(Mouse::Left.into()));
        self.session.input(InputEvent::Released(Mouse::Left.into()));
        self.run(&["wait(2)"]);
    }
}

fn text(label: &Value) -> &str {
    label["text"].as_str().unwrap()
}

/// The middle of the first of these labels that begins with `start`.
#[track_caller]
pub(crate) fn place(labels: &Value, start: &str) -> Vec2 {
    let found = labels.as_array().unwrap().iter().find(|label| text(label).starts_with(start));
    let found = found.unwrap_or_else(|| panic!("`{start}` is not in {labels}"));
    serde_json::from_value(found["at"].clone()).unwrap()
}

#[track_caller]
pub(crate) fn assert_says(text: impl AsRef<str>, parts: &[&str]) {
    let text = text.as_ref();
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in: {text}"));
}
