//! The built program, driven through `--exec -`.

use std::process::Command;

use greenroom::{media::Image, prelude::Vec2};
use greenroom_tests::{Program, read_png};
use serde::Deserialize;
use serde_json::Value;

pub(crate) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

/// The walker, as `state.dump` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct Walker {
    pub(crate) position: Vec2,
    pub(crate) heading: f32,
    pub(crate) pitch: f32,
}

impl Walker {
    pub(crate) fn of(dump: &Value) -> Self {
        Self::deserialize(&dump["scenes"]["courtyard#1"]["walker"]).expect("the dump has a walker")
    }
}

/// Starts the game, or skips the test if this machine cannot run the renderer.
pub(crate) fn start(
    renderer: &str,
    configure: impl FnOnce(&mut Command) -> &mut Command,
) -> Option<Program> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_atrium"));
    command.args(["--assets", ASSETS, "--renderer", renderer, "--exec", "renderer.show"]);
    Program::start(configure(command.args(["--screenshot", "last.png"])))
}

/// Whether this machine can run the renderer that a test switches to. If not, it is skipped.
pub(crate) fn can_use(renderer: &str) -> bool {
    start(renderer, |game| game.args(["--headless", "--size", "8x8"])).is_some()
}

/// Waits for a clean exit, and gives the `--screenshot`.
#[track_caller]
pub(crate) fn finish(game: &mut Program) -> Image {
    assert_eq!(game.exit_code(), Some(0));
    read_png(game.file("last.png"))
}
