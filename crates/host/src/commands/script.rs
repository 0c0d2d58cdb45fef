use std::{
    collections::VecDeque,
    io::{self, BufRead, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
};

use serde_json::{Value, json};

use super::{Outcome, explain};
use crate::{HostError, Session, platform::HAS_FILES};

/// The commands of `--exec` or of the page, which run one after another.
pub(crate) struct Script {
    /// A `-` stands for the lines of standard input.
    pub(crate) waiting: VecDeque<String>,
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
    /// Runs the script's next command, between two frames, and gives its answer once it has settled.
    pub(crate) fn next_answer(&mut self) -> Option<Value> {
        let outcome = match self.tools.script.running.take() {
            Some(outcome) => Ok(outcome),
            None if self.frame.game.is_over() || !self.is_at_rest() => return None,
            None => self.tools.script.next_line().map(|line| self.begin(&line))?,
        };
        let result = outcome.map(|outcome| (self.settled(&outcome), outcome));
        Some(match result {
            Ok((Some(Ok(value)), _)) => json!({ "ok": value }),
            Ok((Some(Err(error)), _)) => json!({ "error": explain(&error.into()) }),
            Err(error) => json!({ "error": explain(&error) }),
            Ok((None, outcome)) => {
                self.tools.script.running = Some(outcome);
                return None;
            }
        })
    }

    /// Prints answers until a command has to wait. A page asks for its own.
    pub(crate) fn run_script(&mut self) -> Result<(), HostError> {
        while HAS_FILES && let Some(answer) = self.next_answer() {
            writeln!(io::stdout(), "{answer}")
                .map_err(|cause| HostError::Write { path: "standard output".into(), cause })?;
        }
        Ok(())
    }
}
