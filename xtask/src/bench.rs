//! Runs the benchmarks, alone or beside other engines.

use std::{ffi::OsString, process::Command};

use crate::{
    Result,
    play::has_display,
    process::{Run, cargo, command},
    setup::{self, Purpose},
    workspace::Workspace,
};

pub(crate) fn run(workspace: &Workspace, args: &[OsString]) -> Result {
    let (peers, args): (Vec<_>, Vec<_>) = args.iter().partition(|&arg| arg == "--peers");
    if peers.is_empty() {
        setup::system(Purpose::Benchmarks)?;
        return cargo("bench --package greenroom-benches --").args(args).run();
    }
    setup::system(Purpose::Peers)?;
    let mut compare = cargo("run --release --locked --package compare --manifest-path");
    compare.arg(workspace.root.join("benches/peers/Cargo.toml")).arg("--").args(args);
    let mut compare = if has_display() { compare } else { on_a_virtual_screen(&compare) };
    compare.env("CARGO_TARGET_DIR", workspace.target.join("peers")).run()
}

fn on_a_virtual_screen(inner: &Command) -> Command {
    let mut outer = command("xvfb-run --auto-servernum");
    outer.arg("--server-args=-screen 0 1280x720x24 -nolisten tcp");
    outer.arg(inner.get_program()).args(inner.get_args());
    outer
}
