//! Every check that a change has to pass.

use std::{ffi::OsString, process::Command};

use crate::{
    Error, Result, layering,
    process::{Run, cargo},
    setup::{self, Purpose},
    workspace::Workspace,
};

type Step = (&'static str, fn(&Workspace) -> Result);

/// The quick ones come first.
const STEPS: [Step; 6] = [
    ("fmt", format),
    ("layering", layering::check),
    ("clippy", clippy),
    ("wasm", clippy_for_the_web),
    ("test", test),
    ("doc", |_| doc().env("RUSTDOCFLAGS", "--deny warnings").run()),
];

/// Runs the `chosen` steps, or all of them, and stops at the first that fails.
pub(crate) fn run(workspace: &Workspace, chosen: &[OsString]) -> Result {
    if let Some(unknown) = chosen.iter().find(|&name| STEPS.iter().all(|step| name != step.0)) {
        return Err(Error::Usage(format!("unknown step `{}`", unknown.display())));
    }
    for (name, step) in STEPS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            eprintln!("==> {name}");
            step(workspace)?;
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

fn clippy(_: &Workspace) -> Result {
    setup::component("clippy", "clippy")?;
    cargo("clippy --workspace --all-targets -- --deny warnings").run()
}

fn clippy_for_the_web(workspace: &Workspace) -> Result {
    let mut clippy = setup::wasm_clippy(workspace)?;
    for package in workspace.packages.iter().filter(|package| layering::is_engine(package)) {
        clippy.args(["--package", &package.name]);
    }
    clippy.args(["--lib", "--", "--deny", "warnings"]).run()
}

fn test(_: &Workspace) -> Result {
    setup::system(Purpose::Tests)?;
    // Output is not captured, so that a test which lacks its device is seen to be skipped.
    cargo("test --workspace --no-fail-fast -- --no-capture").run()
}
