//! Building and running the engines' programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use scenes::{Measured, Task};
use serde_json::Value;

/// This workspace.
pub fn peers() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this package is in a workspace")
}

/// Greenroom's own workspace.
pub fn checkout() -> Result<PathBuf> {
    Ok(peers().join("../..").canonicalize()?)
}

/// The `greenroom` command, with its arguments still to come.
pub fn greenroom() -> Result<Command> {
    let mut build = cargo(
        &checkout()?,
        "build --package greenroom-cli --message-format json-render-diagnostics",
    );
    let messages = read(build.env_remove("CARGO_TARGET_DIR"))?;
    let built = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let program = built.filter_map(|it| it["executable"].as_str().map(Command::new)).next_back();
    program.context("cargo built no program")
}

/// Makes the game that `greenroom new` makes, on this checkout.
pub fn new_game(folder: &Path) -> Result<()> {
    read(greenroom()?.arg("new").arg(folder).arg("--path").arg(checkout()?)).map(drop)
}

/// Where this program is, and so the others.
pub fn folder() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(""))
}

pub fn cargo(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder).args(args.split(' '));
    command
}

/// Runs a command to its end, and gives what it printed.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Each is built alone, so that none gets another's features.
pub fn build(package: &str) -> Result<()> {
    read(&mut cargo(peers(), &format!("build --release --locked --package {package}"))).map(drop)
}

pub fn run(engine: &str, task: &Task) -> Result<Measured> {
    let mut program = Command::new(folder()?.join(format!("on-{engine}")));
    let printed = read(program.arg(serde_json::to_string(task)?))?;
    serde_json::from_str(&printed).with_context(|| format!("{engine} printed `{printed}`"))
}
