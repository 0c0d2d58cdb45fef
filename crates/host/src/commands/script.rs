use std::{
    collections::VecDeque,
    io::{self, BufRead, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
};

use greenroom_abstractions::Result;
use serde_json::{Value, json};

use super::{Outcome, explain};
use crate::{HostError, Session};

/// The `--exec` commands, which run one after another.
pub(crate) struct Script {
    /// A `-` stands for the lines of standard input.
    waiting: VecDeque<String>,
    standard_input: Option<Receiver<String>>,
    running: Option<Outcome>,
}

impl Script {
    pub(crate) fn new(commands: Vec<String>) -> Self {
        let standard_input =
            commands.iter().any(|command| command == "-").then(read_standard_input);
        Self { waiting: commands.into(), standard_input, running: None }
    }

    pub(crate) fn warn_if_unfinished(&self) {
        if let Some(command) = self.waiting.iter().find(|command| *command != "-") {
            log::warn!("the game ended before the command `{command}` could run");
        }
    }

    fn next_line(&mut self) -> Option<String> {
        while self.waiting.front()? == "-" {
            match self.standard_input.as_ref()?.try_recv() {
                Ok(line) => return Some(line),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => self.waiting.pop_front(),
            };
        }
        self.waiting.pop_front()
    }
}

/// Reads on a thread, so that the game runs on while nobody types.
fn read_standard_input() -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        let lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
        lines.filter(|line| !line.trim().is_empty()).try_for_each(|line| sender.send(line))
    });
    receiver
}

impl Session {
    /// Runs commands, between two frames, until one has to wait.
    pub(crate) fn run_script(&mut self) -> Result {
        loop {
            if let Some(outcome) = self.tools.script.running.take() {
                let Some(result) = self.settled(&outcome) else {
                    self.tools.script.running = Some(outcome);
                    return Ok(());
                };
                print(result.map_err(Into::into))?;
            }
            if self.frame.game.is_over() || !self.is_at_rest() {
                return Ok(());
            }
            let Some(line) = self.tools.script.next_line() else { return Ok(()) };
            match self.begin(&line) {
                Ok(outcome) => self.tools.script.running = Some(outcome),
                Err(error) => print(Err(error))?,
            }
        }
    }
}

fn print(result: Result<Value>) -> Result<(), HostError> {
    let line = match result {
        Ok(value) => json!({ "ok": value }),
        Err(error) => json!({ "error": explain(&error) }),
    };
    writeln!(io::stdout(), "{line}")
        .map_err(|cause| HostError::Write { path: "standard output".into(), cause })
}
