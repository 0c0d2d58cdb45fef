//! A worker, as its supervisor holds it.

use std::{
    collections::VecDeque,
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Duration,
};

use tempfile::TempDir;

use super::{
    Stuck,
    calls::place,
    clock::{Clock, Stage},
    journal::{CallJournal, TrailJournal},
    protocol::{DISCOVERY, MESSAGE, Order, Reply, VERDICT, line},
};
use crate::{Fault, Kind};

/// How soon it notices that time is up.
const HEARTBEAT: Duration = Duration::from_millis(20);
/// How much of the end of a worker's standard error is kept.
const LAST_WORDS: usize = 1024;

const PATIENCE_HELP: &str =
    "if it is only slow, give it more seconds in the environment variable GREENROOM_PATIENCE";

/// Dropping it kills it.
pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    errors: Option<JoinHandle<String>>,
    pub(super) folder: TempDir,
}

/// Why an order has had no reply.
pub(super) enum Silence {
    TimeUp,
    Died(Box<Death>),
}

pub(super) struct Death {
    pub(super) fault: Fault,
    /// The call into the game that it was in.
    pub(super) place: String,
    /// After how many ticks of the fault's trail the game had been restored.
    pub(super) restored_at: usize,
    pub(super) slowest: Duration,
}

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A known panic is met again and again.
        command.env("RUST_BACKTRACE", "0").env("RUST_LOG", "off");
        // Ctrl+C is for the supervisor, which has use for its workers until the end.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let folder = tempfile::Builder::new().prefix("greenroom-explore-").tempdir()?;
        let mut child = command.spawn()?;
        let ((input, output), errors) = (child.stdin.take().zip(child.stdout.take()))
            .zip(child.stderr.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || read_lines(output, |line| sender.send(line).is_ok()));
        let errors = Some(thread::spawn(move || last_words(errors)));
        Ok(Self { child, input, lines, errors, folder })
    }

    /// If it has died, the next [`ask`](Self::ask) says so.
    pub(super) fn tell(&mut self, line: &str) {
        _ = self.input.write_all(line.as_bytes());
    }

    /// Gives an order, hurries it when the `stage` is over, and waits for the reply until `last` is.
    pub(super) fn ask(
        &mut self,
        order: &Order,
        (clock, stage, last): (&Clock, Stage, Stage),
        mut on_discovery: impl FnMut(String),
    ) -> Result<Reply, Silence> {
        self.tell(&line(MESSAGE, order));
        let mut is_hurried = false;
        while !clock.is_past(last) {
            if clock.is_past(stage) && !std::mem::replace(&mut is_hurried, true) {
                self.tell(&line(MESSAGE, &Order::Hurry));
            }
            match self.lines.recv_timeout(HEARTBEAT) {
                Ok(line) => match line.strip_prefix(MESSAGE).map(serde_json::from_str) {
                    Some(reply) => {
                        return Ok(reply.unwrap_or_else(|it| Reply::Failed(it.to_string())));
                    }
                    None => on_discovery(line),
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Died(self.examine().into()));
                }
            }
        }
        Err(Silence::TimeUp)
    }

    /// Finds out where and why it has died.
    fn examine(&mut self) -> Death {
        // It has closed its output, so it is at its end or of no more use.
        for _ in 0..50 {
            if let Ok(None) = self.child.try_wait() {
                thread::sleep(HEARTBEAT / 10);
            }
        }
        let status = self.end().map_or_else(|error| error.to_string(), |it| it.to_string());
        let folder = self.folder.path();
        let (trail, restored_at) = TrailJournal::read(folder).unwrap_or_default();
        let (calls, tick) = CallJournal::read(folder).unwrap_or_default();
        let verdict = fs::read(folder.join(VERDICT)).ok();
        let stuck = verdict.and_then(|json| serde_json::from_slice::<Stuck>(&json).ok());
        let (mut fault, place, slowest) = match stuck {
            Some(Stuck { place, cause, slowest }) => {
                let cause = format!("the game is stuck in {place}: {cause}");
                let mut fault = Fault::fatal(Kind::Hang, place.clone(), cause, trail);
                fault.advice = Some(PATIENCE_HELP.into());
                (fault, place, slowest)
            }
            None => {
                let said = self.errors.take().and_then(|it| it.join().ok()).unwrap_or_default();
                let place = if calls.is_empty() { "the host".into() } else { place(calls) };
                let cause = format!("{} in {place}", cause_of_death(&said, &status));
                (Fault::fatal(Kind::Crash, place.clone(), cause, trail), place, Duration::ZERO)
            }
        };
        fault.tick = Some(tick);
        Death { fault, place, restored_at, slowest }
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        _ = self.child.kill();
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.end();
    }
}

/// Passes on the lines that are for the supervisor, whole, until `take` refuses one.
fn read_lines(output: impl Read, mut take: impl FnMut(String) -> bool) -> io::Result<()> {
    let (mut output, mut line) = (BufReader::with_capacity(1 << 16, output), Vec::new());
    while let Some(&first) = output.fill_buf()?.first() {
        if first != MESSAGE.as_bytes()[0] {
            output.skip_until(b'\n')?;
            continue;
        }
        output.read_until(b'\n', &mut line)?;
        let text = String::from_utf8(std::mem::take(&mut line)).unwrap_or_default();
        let is_ours = text.starts_with(MESSAGE) || text.starts_with(DISCOVERY);
        if is_ours && text.ends_with('\n') && !take(text) {
            break;
        }
    }
    Ok(())
}

fn last_words(mut errors: impl Read) -> String {
    let (mut last, mut chunk) = (VecDeque::<u8>::new(), [0; 4096]);
    while let Ok(read @ 1..) = errors.read(&mut chunk) {
        last.extend(&chunk[..read]);
        last.drain(..last.len().saturating_sub(LAST_WORDS));
    }
    String::from_utf8_lossy(last.make_contiguous()).into_owned()
}

/// Rust's runtime says why it aborts in its last lines. Earlier ones may be of panics that were caught.
fn cause_of_death(said: &str, status: &str) -> String {
    let mut last = said.lines().rev().take(3);
    match last
        .find(|line| line.contains("overflowed its stack") || line.contains("memory allocation of"))
    {
        Some(line) if line.contains("stack") => "the stack overflowed".into(),
        Some(line) => line.trim().into(),
        None => format!("the process ended with {status}"),
    }
}
