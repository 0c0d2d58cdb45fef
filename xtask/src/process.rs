//! Running other programs.

use std::{
    env,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::{Error, Result};

/// A command from words that are separated by spaces.
pub(crate) fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

/// The cargo that started this program.
pub(crate) fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split_whitespace());
    command
}

pub(crate) fn is_installed(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|dir| dir.join(&file).is_file())
}

pub(crate) trait Run {
    /// Runs to the end, with its output shown.
    fn run(&mut self) -> Result;

    /// The same for a program that explains its own failure, whose exit status becomes this one's.
    fn run_for_its_status(&mut self) -> Result;

    /// Runs to the end, and returns its standard output.
    fn read(&mut self) -> Result<String>;

    /// Whether it succeeds before it is stopped at the `limit`.
    fn succeeds_within(&mut self, limit: Duration) -> bool;
}

impl Run for Command {
    fn run(&mut self) -> Result {
        let status = self.status().map_err(|error| failed(self, error))?;
        if status.success() { Ok(()) } else { Err(failed(self, status)) }
    }

    fn run_for_its_status(&mut self) -> Result {
        let status = self.status().map_err(|error| failed(self, error))?;
        match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(0) => Ok(()),
            Some(code) => Err(Error::Status(code)),
            None => Err(failed(self, status)),
        }
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().map_err(|error| failed(self, error))?;
        if !output.status.success() {
            return Err(failed(self, String::from_utf8_lossy(&output.stderr).trim_end()));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    fn succeeds_within(&mut self, limit: Duration) -> bool {
        let Ok(mut child) = self.stdin(Stdio::null()).spawn() else { return false };
        let start = Instant::now();
        while start.elapsed() < limit {
            if let Ok(Some(status)) = child.try_wait() {
                return status.success();
            }
            thread::sleep(Duration::from_millis(100));
        }
        child.kill().and_then(|()| child.wait()).is_ok_and(|status| status.success())
    }
}

fn failed(command: &Command, cause: impl std::fmt::Display) -> Error {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    Error::Failed(format!("`{}` failed: {cause}", words.join(" ")))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_s_exit_status_is_passed_on() {
        let exit = |status| command("sh -c").arg(format!("exit {status}")).run_for_its_status();
        assert!(matches!([exit(0), exit(2)], [Ok(()), Err(Error::Status(2))]));
    }
}
