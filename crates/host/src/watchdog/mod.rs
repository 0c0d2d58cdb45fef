//! Under `greenroom dev`, a thread watches for a call into the game that does not return.
//!
//! A thread cannot be stopped soundly, so the way out of an endless loop is a new process. When a
//! good build arrives and the game is still stuck, the watchdog offers the last keyframe in a
//! [`Handover`]. Until then it only reports, so a game that is merely slow loses nothing.

mod calls;
mod restart;

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::Duration,
};

use greenroom_abstractions::{Call, CallObserver};
use greenroom_hotreload::{Build, BuildOutcome, Handover};
use greenroom_state::Snapshot;

use self::calls::{Calls, PATIENCE};
use crate::{Flags, Frame, Session, troubles::Subject};

/// The time between two looks at the game.
const INTERVAL: Duration = Duration::from_millis(100);

/// It ends the process that it watches, so there is one for the process.
static WATCHDOG: OnceLock<Watchdog> = OnceLock::new();

struct Watchdog {
    /// The file in which `greenroom dev` announces its builds.
    builds: PathBuf,
    watched: Mutex<Watched>,
}

#[derive(Default)]
struct Watched {
    calls: Calls,
    /// The stamp of the last build that the game has heard of.
    heard: u64,
    handover: Handover,
    /// Whether the handover is that of the process before, and the game has yet to go on from it.
    must_resume: bool,
}

/// Starts watching, if the flags are those of `greenroom dev`, and gives the flags to play with.
pub(crate) fn start(flags: Flags) -> Flags {
    let Some(builds) = flags.builds.clone().filter(|_| WATCHDOG.get().is_none()) else {
        return flags;
    };
    let handover = Handover::read(&builds);
    let must_resume = handover.is_some();
    let watched = Watched { handover: handover.unwrap_or_default(), must_resume, ..<_>::default() };
    let flags = if must_resume { restart::flags(flags, &watched.handover) } else { flags };

    let watchdog = WATCHDOG.get_or_init(|| Watchdog { builds, watched: Mutex::new(watched) });
    Call::set_observer(watchdog);
    if let Err(error) = thread::Builder::new().name("watchdog".into()).spawn(|| watchdog.watch()) {
        log::warn!("an endless loop will go unnoticed: {error}");
    }
    flags
}

/// Keeps a copy of the latest keyframe, where it can be reached while the game is stuck.
pub(crate) fn keep(keyframe: &Snapshot) {
    if let Some(watchdog) = WATCHDOG.get() {
        keyframe.as_bytes().clone_into(&mut watchdog.watched().handover.keyframe);
    }
}

/// Notes that the game is about to take up a build. Should its trial get stuck, no tick is lost.
pub(crate) fn note_build(build: &Build, frame: &Frame) {
    let Some(watchdog) = WATCHDOG.get() else { return };
    watchdog.watched().heard = build.stamp;
    if let BuildOutcome::Library(_) = build.outcome
        && let Ok(state) = frame.game.snapshot()
    {
        keep(&state);
    }
}

/// Called before each frame.
pub(crate) fn attend(session: &mut Session) -> greenroom_abstractions::Result {
    let Some(watchdog) = WATCHDOG.get() else { return Ok(()) };
    let frame = &mut session.frame;
    if std::mem::take(&mut watchdog.watched().must_resume) {
        let handover = watchdog.watched().handover.clone();
        restart::resume(frame, handover, &watchdog.builds)?;
    }
    // New code ends the pause that follows a panic.
    let is_paused = frame.game.is_paused() && !frame.reports.troubles.has(&Subject::Tick);
    watchdog.watched().handover.is_paused = is_paused;
    Ok(())
}

impl Watchdog {
    fn watched(&self) -> MutexGuard<'_, Watched> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self) {
        let mut was_stuck = false;
        loop {
            thread::sleep(INTERVAL);
            let mut watched = self.watched();
            let looks = watched.calls.look();
            if looks > PATIENCE {
                self.hand_over_if_mended(watched);
            } else if looks == PATIENCE {
                let place = watched.calls.place();
                drop(watched);
                report(&place);
                was_stuck = true;
            } else if std::mem::take(&mut was_stuck) {
                drop(watched);
                log::info!("the call has returned, and the game goes on");
            }
        }
    }

    fn hand_over_if_mended(&self, watched: MutexGuard<'_, Watched>) {
        let is_mended = Build::read(&self.builds).is_some_and(|build| {
            build.stamp > watched.heard && matches!(build.outcome, BuildOutcome::Library(_))
        });
        if !is_mended {
            return;
        }
        // The lock is kept, so a call that returns after all goes no further before the process ends.
        if let Err(error) = watched.handover.offer(&self.builds) {
            drop(watched);
            log::error!("cannot write the keyframe: {error}");
            return thread::sleep(INTERVAL * PATIENCE);
        }
        loop {
            thread::park();
        }
    }
}

impl CallObserver for Watchdog {
    fn enter(&self, call: Call) {
        self.watched().calls.enter(call);
    }

    fn leave(&self) {
        self.watched().calls.leave();
    }
}

fn report(place: &str) {
    log::error!(
        "the game is stuck in {place}: that has not returned for {} s\n\
        help: mend the loop and save, and the game goes on from its last keyframe; \
        a debugger on process {} shows the line",
        (INTERVAL * PATIENCE).as_secs(),
        std::process::id(),
    );
}
