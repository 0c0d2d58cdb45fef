//! A game in a process of its own, driven through `--exec -`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::skip;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until something holds.
#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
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

/// A running game. If the test fails, the game's log is shown.
pub struct Program {
    process: Process,
    answers: Receiver<String>,
    folder: TempDir,
}

impl Program {
    /// Starts a game in a temporary folder, or skips the test if this machine cannot run its
    /// renderer. It must have a first `--exec` command, whose answer says that it has started.
    pub fn start(command: &mut Command) -> Option<Self> {
        let folder = TempDir::new().expect("there is a temporary folder");
        let log = File::create(folder.path().join("log")).expect("the log can be written");
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log);
        let mut process = Process(command.spawn().expect("the game starts"));

        let output = BufReader::new(process.0.stdout.take().expect("its output is piped"));
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            // Where the game is a test binary, its harness prints too.
            let answer = |line: String| Some(line[line.find('{')?..].to_owned());
            output
                .lines()
                .map_while(Result::ok)
                .filter_map(answer)
                .try_for_each(|it| sender.send(it))
        });

        let game = Self { process, answers, folder };
        if game.answers.recv_timeout(PATIENCE).is_err() {
            assert!(game.log().contains("no_device"), "the game did not start");
            skip(game.log());
            return None;
        }
        Some(game)
    }

    /// The result of the next command, which must not fail.
    #[track_caller]
    pub fn answer(&mut self) -> Value {
        let line = self.answers.recv_timeout(PATIENCE).expect("the game answers");
        let answer: Value = serde_json::from_str(&line).expect("an answer is JSON");
        answer.get("ok").unwrap_or_else(|| panic!("a command failed: {line}")).clone()
    }

    /// Runs a command, and gives its result.
    #[track_caller]
    pub fn ask(&mut self, command: &str) -> Value {
        let input = self.process.0.stdin.as_mut().expect("its input is piped");
        writeln!(input, "{command}").expect("the game is running");
        self.answer()
    }

    /// A file in the game's working folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for it to end.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        let mut status = None;
        until("the game ends", || {
            status = self.process.0.try_wait().expect("the game can be waited for");
            status.is_some()
        });
        status?.code()
    }

    /// What it has logged so far.
    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap_or_default()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The game's log:\n{}", self.log());
        }
    }
}
