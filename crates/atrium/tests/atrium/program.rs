//! The built program, driven through `--exec -`.

use std::process::Command;

use greenroom::prelude::{Game, Image, Scene};
use greenroom_host::RendererChoice;
use greenroom_tests::{Program, read_png};
use serde::{Deserialize, Serialize};

use crate::rig::{headless, in_crate, open};

/// Starts the game, or skips the test if this machine cannot run the renderer.
pub(crate) fn start(
    renderer: &str,
    configure: impl FnOnce(&mut Command) -> &mut Command,
) -> Option<Program> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_atrium"));
    command.arg("--assets").arg(in_crate("assets"));
    command.args(["--renderer", renderer, "--exec", "renderer.show"]);
    Program::start(configure(command.args(["--screenshot", "last.png"])))
}

/// Whether this machine can run the renderer that a test switches to. If not, it is skipped.
pub(crate) fn can_use(renderer: &str) -> bool {
    #[derive(Serialize, Deserialize)]
    struct Empty;
    impl Scene for Empty {}

    let choice = if renderer == "gl1" { RendererChoice::Gl1 } else { RendererChoice::Gl2 };
    open(|| Game::new("Probe").start(Empty), headless(choice)).is_some()
}

/// Waits for a clean exit, and gives the `--screenshot`.
#[track_caller]
pub(crate) fn finish(game: &mut Program) -> Image {
    assert_eq!(game.exit_code(), Some(0));
    read_png(game.file("last.png"))
}
