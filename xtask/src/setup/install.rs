//! Installs missing system packages, offers to, or names them.

use std::{
    collections::BTreeSet,
    env,
    io::{self, IsTerminal},
};

use super::packages::{Machine, Names, Purpose};
use crate::{
    Result,
    process::{Run, command, is_installed},
};

/// In the order of [`Names`]: the program, what refreshes its lists, and what installs.
const MANAGERS: [(&str, Option<&str>, &str); 3] = [
    ("apt-get", Some("update"), "install --yes --no-install-recommends"),
    ("dnf", None, "install --assumeyes"),
    ("pacman", None, "--sync --needed --noconfirm"),
];

/// Packages that stay missing do not stop the command: one renderer may be enough, and a test that
/// lacks its device says so.
pub(crate) fn system(purpose: Purpose) -> Result {
    let missing = Machine::inspect().map(|machine| machine.missing(purpose)).unwrap_or_default();
    if missing.is_empty() {
        return Ok(());
    }
    let Some(manager) = MANAGERS.iter().position(|(program, ..)| is_installed(program)) else {
        eprintln!("Install your system's equivalents of Debian's {}.", names(&missing, 0));
        return Ok(());
    };
    let is_root = command("id -u").read().is_ok_and(|id| id.trim() == "0");
    let in_ci = env::var("CI").is_ok_and(|value| value == "true" || value == "1");
    let (refresh, install) = commands(&missing, manager, is_root);

    let lines: Vec<_> = refresh.iter().chain([&install]).map(String::as_str).collect();
    eprintln!(
        "Some system packages are missing. This installs them:\n\n    {}\n",
        lines.join(" && ")
    );
    if !(is_root || in_ci || agrees()) {
        eprintln!("Going on without them.");
        return Ok(());
    }
    let run = |line: &str| {
        command(line).env("DEBIAN_FRONTEND", "noninteractive").stdout(io::stderr()).run()
    };
    // One unreachable source fails a refresh, though the packages may come from another.
    if refresh.is_some_and(|refresh| run(&refresh).is_err()) {
        eprintln!("Trying with the package lists as they are.");
    }
    run(&install)
}

fn commands(missing: &[Names], manager: usize, is_root: bool) -> (Option<String>, String) {
    let (program, refresh, install) = MANAGERS[manager];
    let sudo = if is_root { "" } else { "sudo " };
    let line = |args: &str| format!("{sudo}{program} {args}");
    (refresh.map(line), line(&format!("{install} {}", names(missing, manager))))
}

fn names(missing: &[Names], manager: usize) -> String {
    let names: BTreeSet<_> = missing.iter().map(|names| names[manager]).collect();
    Vec::from_iter(names).join(" ")
}

fn agrees() -> bool {
    if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return false;
    }
    eprint!("Run it now? [y/N] ");
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    matches!(&*answer.trim().to_lowercase(), "y" | "yes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_suits_the_system_and_the_user() {
        let missing = [["libegl-mesa0", "", "mesa"], ["libgl1-mesa-dri", "", "mesa"]];
        let apt = "sudo apt-get install --yes --no-install-recommends libegl-mesa0 libgl1-mesa-dri";
        assert_eq!(commands(&missing, 0, false), (Some("sudo apt-get update".into()), apt.into()));
        let pacman = "pacman --sync --needed --noconfirm mesa";
        assert_eq!(commands(&missing, 2, true), (None, pacman.into()));
    }
}
