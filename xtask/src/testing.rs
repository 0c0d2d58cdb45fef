//! Runs the workspace's tests.

use std::{process::Command, thread};

use crate::{
    Result,
    process::{Run, cargo},
    setup::{self, Purpose},
    workspace::Workspace,
};

/// The test program that takes as long as all the others together.
const BROWSER: &str = "browser";

/// Cargo runs one test program at a time, and each leaves a core idle while it waits for a game or
/// a compiler. So the browser's runs beside the others, and its output follows theirs.
pub(crate) fn usual(workspace: &Workspace) -> Result {
    setup::system(Purpose::Tests)?;
    test(["--no-run"]).run()?;
    let names = workspace.packages.iter().flat_map(|package| &package.tests);
    let others = names.filter(|&name| name != BROWSER).flat_map(|name| ["--test", name]);

    let browser = thread::spawn(|| test(["--test", BROWSER]).output());
    let others = test(others.chain(["--lib", "--bins"])).run();
    let docs = test(["--doc"]).run();
    eprintln!("Waiting for the tests in a browser.");
    let browser = browser.join().expect("running a command does not panic");
    let browser = browser.map_err(|error| format!("cannot run the tests in a browser: {error}"))?;
    eprint!("{}", String::from_utf8_lossy(&browser.stderr));
    print!("{}", String::from_utf8_lossy(&browser.stdout));
    if !browser.status.success() {
        return Err(format!("the tests in a browser failed: {}", browser.status).into());
    }
    others.and(docs)
}

pub(crate) fn slow() -> Result {
    setup::system(Purpose::Tests)?;
    test([]).arg("--ignored").run()
}

/// Output is not captured, so that a test which lacks its device is seen to be skipped.
fn test<'a>(targets: impl IntoIterator<Item = &'a str>) -> Command {
    let mut test = cargo("test --workspace --no-fail-fast");
    test.args(setup::device_features()).args(targets).args(["--", "--no-capture"]);
    test
}
