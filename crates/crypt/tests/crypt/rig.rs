//! A copy of the assets, a folder for saves, and a player at the keys.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crypt::{
    Level,
    rules::{Board, Direction, Move, Rules},
};
use greenroom::{Button, describe, prelude::*};
use greenroom_host::{Flags, FolderSource, Host, InputEvent, RendererChoice, Session, asset_cache};
use greenroom_tests::skip;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::solver::solve;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
pub(crate) const FIRST_ROOM: &str = "rooms/first-steps.tmx";

pub(crate) fn level(name: &str) -> Level {
    level_in(ASSETS.as_ref(), name).expect("it is a room")
}

pub(crate) fn level_in(assets: &Path, name: &str) -> Result<Level> {
    let map = asset_cache(FolderSource::new(assets)).load(Handle::named(Name::intern(name)))?;
    Level::from_asset(Name::intern(name), &map)
}

pub(crate) struct Rig(TempDir);

impl Rig {
    pub(crate) fn new() -> Self {
        let rig = Self(TempDir::new().expect("there is a temporary folder"));
        copy(ASSETS.as_ref(), &rig.path("assets")).expect("the assets can be copied");
        rig
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Replaces the first place where an asset has some text.
    #[track_caller]
    pub(crate) fn edit(&self, asset: &str, old: &str, new: &str) {
        let path = self.path("assets").join(asset);
        let text = fs::read_to_string(&path).expect("the asset is text").replace("\r\n", "\n");
        assert!(text.contains(old), "`{old}` is not in {asset}");
        fs::write(path, text.replacen(old, new, 1)).expect("the copy can be written to");
    }

    /// Starts the game on its title, or gives `None` if the test has to be skipped.
    pub(crate) fn play(&self) -> Option<Player> {
        let mut player = self.start(|_| {})?;
        player.reach("welcome");
        Some(player)
    }

    pub(crate) fn start(&self, configure: impl FnOnce(&mut Flags)) -> Option<Player> {
        let mut flags = Flags::default();
        (flags.headless, flags.renderer) = (true, RendererChoice::Gl1);
        (flags.assets, flags.saves) = (Some(self.path("assets")), Some(self.path("saves")));
        flags.size = Some(uvec2(256, 144));
        configure(&mut flags);
        match Host::new(crypt::game).start(flags) {
            Err(error) if error.code().is_some_and(|it| it.to_string().ends_with("no_device")) => {
                skip(describe(error.as_ref()));
                None
            }
            started => Some(Player(started.expect("the game starts"))),
        }
    }
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    let mut names = fs::read_dir(from)?.map(|entry| entry.map(|it| it.file_name()));
    names.try_for_each(|name| name.and_then(|name| copy(&from.join(&name), &to.join(&name))))
}

pub(crate) struct Player(pub(crate) Session);

impl Player {
    #[track_caller]
    pub(crate) fn run(&mut self, command: &str) -> Value {
        self.0.exec(command).unwrap_or_else(|error| panic!("{command}: {error:?}"))
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.step().expect("the game runs"));
    }

    /// Gives each event a tick of its own.
    pub(crate) fn send<const N: usize>(&mut self, events: [InputEvent; N]) {
        for event in events {
            self.0.input(event);
            self.wait(1);
        }
    }

    pub(crate) fn tap(&mut self, buttons: impl IntoIterator<Item: Into<Button>>) {
        for button in buttons.into_iter().map(Into::into) {
            self.send([InputEvent::Pressed(button), InputEvent::Released(button)]);
        }
    }

    /// Waits until a scene is on top.
    #[track_caller]
    pub(crate) fn reach(&mut self, scene: &str) {
        self.until(scene, |player| player.scene() == scene);
    }

    /// Waits until a room is in play.
    #[track_caller]
    pub(crate) fn reach_room(&mut self, room: &str) {
        self.reach("playing");
        self.until(room, |player| player.state("/models/attempt/room") == room);
    }

    /// From the title into the first room.
    pub(crate) fn begin(&mut self) {
        self.tap([Key::Enter]);
        self.reach_room(FIRST_ROOM);
    }

    pub(crate) fn win(&mut self, room: &str) {
        let moves = solve(Rules::default(), &level(room).room).expect("it can be won");
        self.tap(moves.into_iter().map(|action| match action {
            Move::Step(Direction::Up) => Key::Up,
            Move::Step(Direction::Down) => Key::Down,
            Move::Step(Direction::Left) => Key::Left,
            Move::Step(Direction::Right) => Key::Right,
            Move::TurnLeft => Key::Q,
            Move::TurnRight => Key::E,
        }));
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        for _ in 0..1000 {
            self.wait(5);
            if holds(self) {
                return;
            }
        }
        panic!("gave up waiting for {what}: {:#}", self.state(""));
    }

    pub(crate) fn scene(&mut self) -> Value {
        self.run("scene.current")["id"].take()
    }

    /// The state at a JSON pointer.
    #[track_caller]
    pub(crate) fn state(&mut self, pointer: &str) -> Value {
        let dump = self.run("state.dump");
        dump.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {dump:#}")).clone()
    }

    /// The hero's column, row and facing, and the count of moves, once there has been one.
    pub(crate) fn place(&mut self) -> Option<(i32, i32, Direction, u32)> {
        let history = Vec::<Board>::deserialize(self.state("/models/attempt/history"));
        let Board { hero, turns, .. } = history.expect("they are boards").pop()?;
        Some((hero.at.x, hero.at.y, hero.facing, turns))
    }

    pub(crate) fn notice(&mut self) -> Option<String> {
        self.state("/systems/notice").as_str().map(Into::into)
    }

    /// How many pixels of a colour there are, from the top of the screen down to a row.
    pub(crate) fn pixels_of(&mut self, rgb: u32, rows: usize) -> usize {
        let screen = self.0.screenshot().expect("there is a frame");
        let pixels = screen.pixels().iter().take(rows * screen.size().x as usize);
        pixels.filter(|&&pixel| pixel == Color::hex(rgb).to_bytes()).count()
    }
}
