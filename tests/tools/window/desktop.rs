//! A game on a desktop with a window manager, which can be restarted.

use std::{env, process::Command};

use glam::UVec2;
use greenroom::Game;
use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::{Program, XServer, until};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::PLAYS;

/// The size of the X server's screen.
pub(super) const SCREEN: UVec2 = UVec2::new(1400, 600);

pub(super) struct Desktop {
    pub(super) server: XServer,
    saves: TempDir,
}

/// One run of the game.
pub(super) struct Run {
    pub(super) game: Program,
    pub(super) window: u32,
}

impl Desktop {
    /// `None` if the test is skipped, or if this process was the game.
    pub(super) fn open(game: fn() -> Game) -> Option<Self> {
        if let Ok(renderer) = env::var(PLAYS) {
            let mut flags = Flags::default();
            flags.renderer =
                if renderer == "gl1" { RendererChoice::Gl1 } else { RendererChoice::Gl2 };
            super::game::write_assets("assets".as_ref());
            flags.assets = Some("assets".into());
            flags.exec = vec!["scene.current".into(), "-".into()];
            greenroom_host::start_logging();
            _ = greenroom_host::conclude(Host::new(game).play(flags));
            return None;
        }
        let mut server = XServer::start()?;
        server.start_window_manager()?;
        Some(Self { server, saves: TempDir::new().unwrap() })
    }

    /// Starts the game, and waits until it has the keyboard.
    pub(super) fn run(&self, renderer: &str, variables: &[(&str, &str)]) -> Option<Run> {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
        command.env(PLAYS, renderer).env("GREENROOM_SAVES", self.saves.path());
        command.env("LC_ALL", "C.UTF-8").env("XMODIFIERS", "@im=none");
        for name in ["LANGUAGE", "LC_MESSAGES", "LANG"] {
            command.env_remove(name);
        }
        let game = Program::start(self.server.adopt(command.envs(variables.to_vec()), 1.0))?;
        let mut window = 0;
        until("a window is active", || {
            let active = self.server.property(self.server.root(), "_NET_ACTIVE_WINDOW");
            window = active.and_then(|it| it.try_into().ok()).map_or(0, u32::from_ne_bytes);
            self.server.property(window, "_NET_WM_NAME").is_some()
        });
        let mut run = Run { game, window };
        let has_focus = |hardware: Value| !hardware.to_string().contains("Focused");
        until("the game has the keyboard", || has_focus(run.state("/engine/input/hardware")));
        Some(run)
    }

    /// Waits until the window has this size, and the game knows it.
    #[track_caller]
    pub(super) fn await_size(&self, run: &mut Run, size: UVec2) {
        until(&format!("the window is {size}"), || self.server.size_of(run.window) == size);
        run.await_state("/engine/input/window", json!(size.as_vec2()));
    }
}

impl Run {
    pub(super) fn state(&mut self, pointer: &str) -> Value {
        self.game.ask("state.dump").pointer(pointer).cloned().unwrap_or_default()
    }

    pub(super) fn tick(&mut self) -> u64 {
        self.state("/engine/clock/tick").as_u64().unwrap()
    }

    #[track_caller]
    pub(super) fn await_state(&mut self, pointer: &str, expected: Value) {
        let mut last = None;
        until(&format!("{pointer} is {expected}"), || {
            let found = self.state(pointer);
            if last.replace(found.clone()).as_ref() != Some(&found) {
                println!("{pointer} is {found}");
            }
            found == expected
        });
    }
}
