//! A session of the game, with a folder for its saves.

use std::path::{Path, PathBuf};

use greenroom::{Button, describe, prelude::*};
use greenroom_host::{Flags, Host, InputEvent, RendererChoice, Session};
use greenroom_tests::{run_commands, skip, state_at};
use serde::Deserialize;
use serde_json::Value;

pub(crate) fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) struct Player(pub(crate) Session);

impl Player {
    /// `None` if the test has to be skipped.
    pub(crate) fn start(saves: &Path, configure: impl FnOnce(&mut Flags)) -> Option<Self> {
        let mut flags = Flags::default();
        (flags.headless, flags.renderer) = (true, RendererChoice::Gl1);
        (flags.assets, flags.saves) = (Some(in_crate("assets")), Some(saves.into()));
        flags.size = Some(uvec2(320, 180));
        configure(&mut flags);
        match Host::new(quarry::game).start(flags) {
            Err(error) if error.code().is_some_and(|it| it.to_string().ends_with("no_device")) => {
                skip(describe(error.as_ref()));
                None
            }
            started => Some(Self(started.expect("the game starts"))),
        }
    }

    #[track_caller]
    pub(crate) fn run(&mut self, commands: &[&str]) -> Value {
        run_commands(commands, |command| self.0.exec(command))
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.step().expect("the game runs"));
    }

    pub(crate) fn hold(&mut self, button: impl Into<Button>, ticks: u32) {
        let button = button.into();
        self.0.input(InputEvent::Pressed(button));
        self.wait(ticks);
        self.0.input(InputEvent::Released(button));
        self.wait(1);
    }

    /// The name of the scene on top, once any switch is over.
    pub(crate) fn scene(&mut self) -> Value {
        self.run(&["scene.current"])["id"].take()
    }

    #[track_caller]
    pub(crate) fn state(&mut self, pointer: &str) -> Value {
        state_at(pointer, |command| self.0.exec(command))
    }

    /// The state of the level in play, or null.
    pub(crate) fn level(&mut self) -> Value {
        let Value::Object(scenes) = self.state("/scenes") else { return Value::Null };
        let mut levels = scenes.into_iter().filter(|(name, _)| name.starts_with("level#"));
        levels.next().map_or(Value::Null, |(_, level)| level)
    }
}

/// A level's entities that have a component.
pub(crate) fn with<'a>(level: &'a Value, component: &'a str) -> impl Iterator<Item = &'a Value> {
    let all = level["world"].as_object().into_iter().flat_map(|world| world.values());
    all.filter(move |entity| entity.get(component).is_some())
}

pub(crate) fn miner(level: &Value, player: usize) -> Option<&Value> {
    with(level, "miner").find(|entity| entity["miner"]["player"] == player)
}

pub(crate) fn position(entity: &Value) -> Vec2 {
    Vec2::deserialize(&entity["transform"]["position"]).expect("it has a transform")
}
