//! Tests that need a process to themselves: to set what a driver reads once, to read the log, or to
//! measure and limit memory.

use std::{env, process::Command};

const IS_CHILD: &str = "GREENROOM_TEST_IS_CHILD";

/// Runs the current test again in a process that `prepare` sets up, and gives that process's log.
/// In that process this runs `body` instead, and gives `None`. So does a `body` that was skipped.
#[track_caller]
pub fn in_own_process(
    prepare: impl FnOnce(&mut Command) -> &mut Command,
    body: impl FnOnce(),
) -> Option<String> {
    if is_own_process() {
        body();
        return None;
    }
    let mut command = Command::new(env::current_exe().expect("the test has a program"));
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    command.args(["--exact", &test, "--nocapture"]).env(IS_CHILD, "1").env_remove("RUST_LOG");
    // A backtrace that runs out of memory hangs.
    command.env("RUST_BACKTRACE", "0");
    let output = prepare(&mut command).output().expect("the test starts again");
    let [results, log] = [output.stdout, output.stderr].map(String::from_utf8);
    let [results, log] = [results, log].map(|text| text.expect("a test prints text"));
    assert!(output.status.success() && results.contains("1 passed"), "{}\n{log}", output.status);
    match log.split_once(&format!("skipped {test}: ")) {
        Some((_, why)) => crate::or_skip(Err(why)),
        None => Some(log),
    }
}

/// Whether this process is one that [`in_own_process`] started.
pub fn is_own_process() -> bool {
    env::var_os(IS_CHILD).is_some()
}

/// A figure of this process in bytes, by its name in Linux's `/proc/self/status`.
#[cfg(target_os = "linux")]
pub fn process_memory(figure: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux has this file");
    let line = status.lines().find_map(|line| line.strip_prefix(figure));
    let kibibytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok());
    kibibytes.expect("the file has this figure") << 10
}

/// Lets this process take only so many more bytes, or with `None` any number. A software
/// rasteriser's memory is its process's, so this is how one really runs out.
#[cfg(target_os = "linux")]
pub fn limit_memory(spare: Option<u64>) {
    let limit = spare.map(|spare| (process_memory("VmData") + spare).to_string());
    let limited = Command::new("prlimit")
        .arg(format!("--pid={}", std::process::id()))
        .arg(format!("--data={}:", limit.as_deref().unwrap_or("unlimited")))
        .status();
    assert!(limited.expect("util-linux has prlimit").success());
}
