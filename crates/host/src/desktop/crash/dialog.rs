//! A message box, for a player who has no terminal. Each desktop has a program that shows one, so
//! the game links no toolkit, and need not stay alive for it.

use std::{
    path::Path,
    process::{Command, Stdio},
};

/// The words go as arguments or in the environment, and never into a script.
const APPLE_SCRIPT: [&str; 3] =
    ["on run argv", "display alert (item 1 of argv) message (item 2 of argv)", "end run"];
const POWERSHELL: &str = "Add-Type -AssemblyName System.Windows.Forms; \
    [System.Windows.Forms.MessageBox]::Show($env:CRASH_TEXT, $env:CRASH_TITLE)";

/// Says where the report of a crash is, with the first of these programs that there is.
pub(crate) fn tell_player(title: &str, report: &Path) {
    let text = format!(
        "The game has crashed, and left a report:\n\n{}\n\n\
        Nothing has been sent. With that file, its makers can see what went wrong.",
        report.display()
    );
    let [begin, show, end] = APPLE_SCRIPT;
    let programs: &[&[&str]] = match std::env::consts::OS {
        "windows" => &[&["powershell", "-NoProfile", "-Command", POWERSHELL]],
        "macos" => &[&["osascript", "-e", begin, "-e", show, "-e", end, "--", title, &text]],
        _ => &[
            &["zenity", "--error", "--no-markup", "--title", title, "--text", &text],
            &["kdialog", "--title", title, "--error", &text],
            &["xmessage", "-center", "-title", title, &text],
            &["notify-send", "--urgency=critical", "--", title, &text],
        ],
    };
    let is_shown = programs.iter().any(|line| {
        let mut command = Command::new(line[0]);
        command.args(&line[1..]).env("CRASH_TITLE", title).env("CRASH_TEXT", &text);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().is_ok()
    });
    if !is_shown {
        log::warn!("this desktop has no program that shows a message");
    }
}
