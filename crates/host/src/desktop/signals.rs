//! A signal that asks the process to end is an orderly end, like closing the window.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering},
};

use signal_hook::low_level::emulate_default_handler;

/// The first such signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, such a signal only makes [`have_come`] true.
pub(crate) fn listen() {
    static LISTEN: std::sync::Once = std::sync::Once::new();
    LISTEN.call_once(|| {
        if let Err(error) = register() {
            log::warn!("a signal will end the game before it can save: {error}");
        }
    });
}

pub(crate) fn have_come() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

/// Ends the process as the signal would have, if one came, so that a shell sees the interruption.
pub(super) fn pass_on() {
    if have_come() {
        _ = emulate_default_handler(RECEIVED.load(Ordering::Relaxed) as i32);
    }
}

#[cfg(unix)]
fn register() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    /// How long a game has to end. A second signal cannot mean "now", because a terminal and a
    /// parent process each send one.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(10);

    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            RECEIVED.store(signal as usize, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            pass_on();
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
}

/// Whether the process was started by `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot ask for a signal's disposition")]
fn ignores_hang_up() -> bool {
    // SAFETY: a `sigaction` may be all zeros, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Ctrl+C. The second one ends a game that is stuck.
#[cfg(not(unix))]
fn register() -> std::io::Result<()> {
    use signal_hook::{consts::SIGINT, flag};

    let is_second = Arc::default();
    flag::register_conditional_default(SIGINT, Arc::clone(&is_second))?;
    flag::register(SIGINT, is_second)?;
    flag::register_usize(SIGINT, RECEIVED.clone(), SIGINT as usize).map(drop)
}
