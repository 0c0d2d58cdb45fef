use std::{fmt::Display, io::Write};

/// Says that the running test is skipped, and why.
///
/// # Panics
/// When `CI=true`, where nothing may be missing.
#[track_caller]
pub fn skip(why: impl Display) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let in_ci = std::env::var_os("CI").is_some_and(|ci| ci == "true");
    assert!(!in_ci, "{test} cannot be skipped when CI=true: {why}");
    // The harness hides `eprintln!` in a test that passes.
    _ = writeln!(std::io::stderr(), "skipped {test}: {why}");
}

/// The device or tool that a test needs, or else `None` after a [`skip`].
#[track_caller]
pub fn or_skip<T>(found: Result<T, impl Display>) -> Option<T> {
    found.map_err(skip).ok()
}
