//! Every check that a change has to pass.

use std::{ffi::OsString, process::Command, time::Instant};

use crate::{
    Error, Result, layering,
    process::{Run, cargo},
    setup::{self, Purpose},
    workspace::Workspace,
};

type Step = (&'static str, fn(&Workspace) -> Result);

/// The quick ones come first.
const STEPS: [Step; 9] = [
    ("fmt", format),
    ("layering", layering::check),
    ("js", javascript),
    ("clippy", clippy),
    ("wasm", clippy_for_the_web),
    ("windows", clippy_for_windows),
    ("test", |_| test("")),
    ("doc", |_| doc().env("RUSTDOCFLAGS", "--deny warnings").run()),
    (SLOW, |_| test("--ignored")),
];

/// The step that runs only when it is asked for.
const SLOW: &str = "slow";

/// Runs the `chosen` steps, or the usual ones, and stops at the first that fails.
pub(crate) fn run(workspace: &Workspace, chosen: &[OsString]) -> Result {
    let is_full = chosen == ["--full"];
    let chosen = if is_full { &[] } else { chosen };
    if let Some(unknown) = chosen.iter().find(|&name| STEPS.iter().all(|step| name != step.0)) {
        return Err(Error::Usage(format!("unknown step `{}`", unknown.display())));
    }
    for (name, step) in STEPS {
        let is_usual = chosen.is_empty() && name != SLOW;
        if is_full || is_usual || chosen.iter().any(|chosen| chosen == name) {
            let began = Instant::now();
            eprintln!("==> {name}");
            step(workspace)?;
            eprintln!("==> {name} took {} s", began.elapsed().as_secs());
        }
    }
    eprintln!("==> passed");
    Ok(())
}

pub(crate) fn doc() -> Command {
    cargo("doc --workspace --no-deps --exclude xtask")
}

fn format(_: &Workspace) -> Result {
    setup::component("fmt", "rustfmt")?;
    cargo("fmt --all --check").run()
}

fn javascript(workspace: &Workspace) -> Result {
    setup::system(Purpose::JavaScript)?;
    let npm = |args: &str| {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args(args.split_whitespace()).current_dir(workspace.root.join("xtask/js")).run()
    };
    npm("clean-install --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund")?;
    npm("run lint")?;
    npm("run types")
}

fn clippy(_: &Workspace) -> Result {
    setup::component("clippy", "clippy")?;
    setup::system(Purpose::Tests)?;
    let deny = ["--", "--deny", "warnings"];
    cargo("clippy --workspace --all-targets").args(setup::device_features()).args(deny).run()
}

fn clippy_for_the_web(workspace: &Workspace) -> Result {
    let mut clippy = setup::clippy_for(setup::WASM, workspace)?;
    for package in workspace.packages.iter().filter(|package| layering::is_engine(package)) {
        clippy.args(["--package", &package.name]);
    }
    clippy.args(["--lib", "--", "--deny", "warnings"]).run()
}

fn clippy_for_windows(workspace: &Workspace) -> Result {
    let mut clippy = setup::clippy_for(setup::WINDOWS, workspace)?;
    clippy
        .args(["--workspace", "--features=greenroom-host/gamepads", "--", "--deny", "warnings"])
        .run()
}

fn test(filter: &str) -> Result {
    setup::system(Purpose::Tests)?;
    // Output is not captured, so that a test which lacks its device is seen to be skipped.
    let mut test = cargo("test --workspace --no-fail-fast");
    test.args(setup::device_features())
        .args(["--", "--no-capture"])
        .args(filter.split_whitespace())
        .run()
}
