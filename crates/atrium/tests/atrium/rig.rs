//! A session of the game, and what its state says.

use std::path::{Path, PathBuf};

use greenroom::{describe, prelude::*};
use greenroom_host::{Flags, Host, RendererChoice, Session};
use greenroom_tests::{run_commands, skip};
use serde::Deserialize;
use serde_json::Value;

/// In the place of gl1's own modules, these draw nothing.
const BLIND: [&str; 2] = ["tests/atrium/blind/gl1.json", "tests/atrium/blind/gl1_tonemap.json"];

pub(crate) fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn headless(renderer: RendererChoice) -> Flags {
    let mut flags = Flags::default();
    (flags.headless, flags.renderer) = (true, renderer);
    (flags.assets, flags.size) = (Some(in_crate("assets")), Some(uvec2(8, 8)));
    flags
}

/// `None` if the test has to be skipped.
pub(crate) fn open(game: fn() -> Game, flags: Flags) -> Option<Session> {
    match Host::new(game).start(flags) {
        Err(error) if error.code().is_some_and(|it| it.to_string().ends_with("no_device")) => {
            skip(describe(error.as_ref()));
            None
        }
        started => Some(started.expect("the game starts")),
    }
}

pub(crate) struct Player(pub(crate) Session);

impl Player {
    /// A game whose renderer draws nothing, which is far quicker.
    pub(crate) fn start(configure: impl FnOnce(&mut Flags)) -> Option<Self> {
        let mut flags = headless(RendererChoice::Gl1);
        flags.pipelines = BLIND.map(in_crate).into();
        configure(&mut flags);
        open(atrium::game, flags).map(Self)
    }

    #[track_caller]
    pub(crate) fn run(&mut self, commands: &[&str]) -> Value {
        run_commands(commands, |command| self.0.exec(command))
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.step().expect("the game runs"));
    }

    pub(crate) fn court(&mut self) -> Court {
        Court::of(&self.run(&["state.dump"]))
    }
}

/// The scene's state.
#[derive(Debug, PartialEq)]
pub(crate) struct Court(pub(crate) Value);

impl Court {
    pub(crate) fn of(dump: &Value) -> Self {
        let scenes = dump["scenes"].as_object().expect("a dump has scenes");
        Self(scenes.values().next().expect("one is playing").clone())
    }

    /// Where the entities are that have a component.
    pub(crate) fn places(&self, component: &str) -> Vec<Vec3> {
        let all = self.0["world"].as_object().expect("there are entities").values();
        let place = |entity: &Value| {
            Vec3::deserialize(&entity["transform3d"]["position"]).expect("a place")
        };
        all.filter(|entity| entity.get(component).is_some()).map(place).collect()
    }

    pub(crate) fn hero(&self) -> Vec3 {
        self.places("physics3d.character")[0]
    }

    pub(crate) fn animation(&self) -> greenroom::fsm::AnimationInstance {
        Deserialize::deserialize(&self.0["hero"]["animation"]).expect("the hero is animated")
    }

    /// The camera's yaw and pitch.
    pub(crate) fn look(&self) -> Vec2 {
        ["yaw", "pitch"]
            .map(|angle| f32::deserialize(&self.0["camera"][angle]).expect("an angle"))
            .into()
    }
}
