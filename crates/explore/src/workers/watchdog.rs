//! A thread that notices a call into the game which does not return.
//!
//! Only the time in which the game has a processor, or sleeps, is held against a call. So neither a
//! loaded machine nor a debugger makes a hang.

use std::{
    cell::Cell,
    fs,
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use cpu_time::ProcessTime;
use greenroom_abstractions::{Call, CallObserver, Result};
use serde::{Deserialize, Serialize};

use super::{ExploreError, calls::Calls};

/// The time between two looks at the game.
const INTERVAL: Duration = Duration::from_millis(20);
/// The memory that one call may take.
const MAX_GROWTH: u64 = 2 << 30;

/// Like the observer of calls, it is the process's.
static WATCHED: LazyLock<Mutex<Watched>> = LazyLock::new(Mutex::default);

thread_local! {
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
pub(super) struct Watched {
    pub(super) calls: Calls,
    pub(super) known: KnownHangs,
    is_started: bool,
}

/// Where the game is known to get stuck, so that to wait long there again would teach nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct KnownHangs {
    pub(super) places: Vec<String>,
    /// The longest call that any worker has seen return.
    pub(super) slowest: Duration,
}

/// A call into a game that has not returned.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stuck {
    /// Which, with those that it is in.
    pub place: String,
    /// What shows that it will not.
    pub cause: String,
    pub(super) slowest: Duration,
}

/// How long a call may take: the seconds in `GREENROOM_PATIENCE`, or else the default.
pub fn patience(default: Duration) -> Result<Duration> {
    let Some(text) = std::env::var_os("GREENROOM_PATIENCE") else { return Ok(default) };
    let text = text.to_string_lossy();
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let patience = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Ok(patience.ok_or_else(|| ExploreError::Patience(text.into()))?)
}

/// From now on, if a call that this thread makes into a game is stuck, another thread runs `end`. A
/// thread cannot be stopped, so that should end the process. Only the first to ask is watched.
pub fn watch_calls(patience: Duration, end: impl FnOnce(Stuck) + Send + 'static) -> Result {
    if std::mem::replace(&mut watched().is_started, true) {
        return Ok(());
    }
    IS_WATCHED.set(true);
    Call::set_observer(&Observer);
    let status =
        fs::read_link("/proc/thread-self").map(|it| Path::new("/proc").join(it).join("status"));
    let thread = thread::Builder::new().name("watchdog".into());
    let started = thread.spawn(move || end(wait_until_stuck(patience, status.ok())));
    Ok(started.map(drop).map_err(|cause| ExploreError::Io("start a thread", cause))?)
}

pub(super) fn watched() -> MutexGuard<'static, Watched> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Observer;

impl CallObserver for Observer {
    fn enter(&self, call: Call) {
        if IS_WATCHED.get() {
            watched().calls.enter(call);
        }
    }

    fn leave(&self) {
        if IS_WATCHED.get() {
            watched().calls.leave();
        }
    }
}

/// `status` is the file in which Linux says how the game's thread is.
fn wait_until_stuck(patience: Duration, status: Option<PathBuf>) -> Stuck {
    let (mut clock, mut is_long, mut first_memory) = (ProcessTime::now(), false, None);
    loop {
        thread::sleep(INTERVAL);
        let status = status.as_ref().filter(|_| is_long).and_then(|it| fs::read_to_string(it).ok());
        let field = |name| {
            let line = status.as_ref()?.lines().find_map(|line| line.strip_prefix(name));
            line?.split_whitespace().next()
        };
        let asleep = match field("State:") {
            Some("S") => INTERVAL,
            Some(_) => Duration::ZERO,
            // It may be blocked, or waiting for a processor.
            None => INTERVAL / 12,
        };
        let before = std::mem::replace(&mut clock, ProcessTime::now());
        let mut watched = watched();
        let took = watched.calls.look(clock.duration_since(before).max(asleep));
        is_long = took.is_some();
        let Some(took) = took else {
            first_memory = None;
            continue;
        };
        let memory = field("VmRSS:").and_then(|kibibytes| kibibytes.parse::<u64>().ok());
        first_memory = first_memory.or(memory);
        let growth =
            memory.zip(first_memory).map_or(0, |(now, then)| now.saturating_sub(then) << 10);

        let (place, slowest) =
            (watched.calls.place(), watched.calls.slowest.max(watched.known.slowest));
        let is_known =
            watched.known.places.contains(&place) && took > (3 * INTERVAL).max(slowest * 3);
        let cause = if growth > MAX_GROWTH {
            format!("it has taken {} GiB of memory, and has not returned", MAX_GROWTH >> 30)
        } else if took >= patience || is_known {
            format!("it has not returned after {} s", patience.as_secs_f64())
        } else {
            continue;
        };
        return Stuck { place, cause, slowest };
    }
}
