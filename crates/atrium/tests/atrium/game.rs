//! The built program, driven through `--exec -`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use greenroom::{media::Image, prelude::Vec2};
use greenroom_tests::{read_png, skip};
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until something holds.
#[track_caller]
pub(crate) fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A process that ends with its test.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The walker, as `state.dump` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct Walker {
    pub(crate) position: Vec2,
    pub(crate) heading: f32,
    pub(crate) pitch: f32,
}

pub(crate) struct Game {
    process: Process,
    answers: Receiver<String>,
    folder: TempDir,
}

impl Game {
    /// Starts the game, or skips the test if this machine cannot run the renderer.
    pub(crate) fn start(
        renderer: &str,
        configure: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Option<Self> {
        let folder = TempDir::new().expect("there is a temporary folder");
        let log = File::create(folder.path().join("log")).expect("the log can be written");
        let mut command = Command::new(env!("CARGO_BIN_EXE_atrium"));
        command.args(["--assets", ASSETS, "--renderer", renderer, "--exec", "renderer.show"]);
        command.current_dir(&folder).args(["--screenshot", "last.png"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        let mut process = Process(configure(&mut command).spawn().expect("the game starts"));

        let output = BufReader::new(process.0.stdout.take().expect("its output is piped"));
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });

        let game = Self { process, answers, folder };
        if game.answers.recv_timeout(PATIENCE).is_err() {
            assert!(game.log().contains("no_device"), "the game did not start");
            skip(game.log());
            return None;
        }
        Some(game)
    }

    /// Whether this machine can run the renderer that a test switches to. If not, it is skipped.
    pub(crate) fn can_use(renderer: &str) -> bool {
        Self::start(renderer, |game| game.args(["--headless", "--size", "8x8"])).is_some()
    }

    /// The result of the next command.
    #[track_caller]
    pub(crate) fn answer(&mut self) -> Value {
        let line = self.answers.recv_timeout(PATIENCE).expect("the game answers");
        let answer: Value = serde_json::from_str(&line).expect("an answer is JSON");
        answer.get("ok").unwrap_or_else(|| panic!("a command failed: {line}")).clone()
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str) -> Value {
        let input = self.process.0.stdin.as_mut().expect("its input is piped");
        writeln!(input, "{command}").expect("the game is running");
        self.answer()
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for a clean exit, and gives the `--screenshot`.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> Image {
        assert_eq!(self.exit_code(), Some(0));
        read_png(self.file("last.png"))
    }

    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        let mut status = None;
        until("the game ends", || {
            status = self.process.0.try_wait().expect("the game can be waited for");
            status.is_some()
        });
        status?.code()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap_or_default()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The game's log:\n{}", self.log());
        }
    }
}

impl Walker {
    pub(crate) fn of(dump: &Value) -> Self {
        Self::deserialize(&dump["scenes"]["courtyard#1"]["walker"]).expect("the dump has a walker")
    }
}
