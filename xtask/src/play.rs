//! Builds and runs a sample or an example.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Error, Result,
    process::{Run, cargo},
    setup::{self, Purpose},
    workspace::{Package, Workspace, short_name},
};

const DEFAULT_GAME: &str = "crypt";

/// How long a game runs with no display, before its screenshot, unless it has a script or a recording.
const FRAMES: &str = "30";

pub(crate) fn run(workspace: &Workspace, args: &[OsString]) -> Result {
    let (game, flags) = match args.split_first() {
        Some((game, flags)) if !game.to_string_lossy().starts_with('-') => {
            (game.to_string_lossy(), flags)
        }
        _ => (DEFAULT_GAME.into(), args),
    };
    let Program { package, binary, example } = find(workspace, &game)?;
    let display = has_display();
    setup::system(if display { Purpose::Window } else { Purpose::Offscreen })?;

    let mut flags = Flags(flags.strip_prefix(&["--".into()]).unwrap_or(flags).into());
    flags.default("--assets", assets(workspace, package));
    let offscreen = !display && !flags.has("--help") && !flags.has("-h");
    if offscreen {
        flags.offscreen(&workspace.target.join(format!("{game}.png")));
    }
    let mut run = cargo("run");
    run.args(setup::device_features()).args(["--package", &package.name, "--bin", binary, "--"]);
    run.args(example).args(&flags.0).run_for_its_status()?;
    if let Some(screenshot) = flags.value("--screenshot").filter(|_| offscreen) {
        eprintln!("There is no display, so {game} ran off screen. Its last frame is in:");
        println!("{screenshot}");
    }
    Ok(())
}

/// What cargo runs to play a game.
struct Program<'a> {
    package: &'a Package,
    binary: &'a str,
    /// The first argument of the program that plays the examples.
    example: Option<String>,
}

impl Program<'_> {
    fn name(&self) -> &str {
        self.example.as_deref().unwrap_or(self.binary)
    }
}

fn find<'a>(workspace: &'a Workspace, game: &str) -> Result<Program<'a>> {
    let names =
        |programs: &[Program]| Vec::from_iter(programs.iter().map(Program::name)).join(", ");
    let (samples, examples) = (samples(workspace), examples(workspace));
    let choices =
        format!("The samples are: {}\nThe examples are: {}", names(&samples), names(&examples));
    let found = samples.into_iter().chain(examples).find(|program| program.name() == game);
    found.ok_or_else(|| Error::Usage(format!("there is no sample or example `{game}`\n{choices}")))
}

/// A sample is a package `greenroom-NAME` with a binary NAME and an `assets` folder.
fn samples(workspace: &Workspace) -> Vec<Program<'_>> {
    let samples = workspace.packages.iter().filter(|package| {
        let has_binary = package.binaries.iter().any(|name| name == short_name(&package.name));
        has_binary && package.folder.starts_with("crates") && assets(workspace, package).is_dir()
    });
    samples
        .map(|package| Program { package, binary: short_name(&package.name), example: None })
        .collect()
}

/// An example is a module of `greenroom-examples`, so a wrong name is refused before any build.
fn examples(workspace: &Workspace) -> Vec<Program<'_>> {
    let Some(package) = workspace.packages.iter().find(|it| short_name(&it.name) == "examples")
    else {
        return Vec::new();
    };
    let files = fs::read_dir(workspace.root.join(&package.folder).join("src"));
    let mut names: Vec<String> = (files.into_iter().flatten().flatten())
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".rs")?.into()))
        .filter(|name| name != "lib" && name != "main")
        .collect();
    names.sort();
    let program = |name| Program { package, binary: "example", example: Some(name) };
    names.into_iter().map(program).collect()
}

fn assets(workspace: &Workspace, package: &Package) -> PathBuf {
    workspace.root.join(&package.folder).join("assets")
}

pub(crate) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// The game's flags. What the user gave is never overridden.
struct Flags(Vec<OsString>);

impl Flags {
    fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|arg| arg.to_string_lossy().split('=').next() == Some(flag))
    }

    fn value(&self, flag: &str) -> Option<String> {
        self.values(flag).next()
    }

    fn values(&self, flag: &str) -> impl Iterator<Item = String> {
        let mut args = self.0.iter().map(|arg| arg.to_string_lossy());
        std::iter::from_fn(move || {
            let found = args.find(|arg| arg.split('=').next() == Some(flag))?;
            let joined = found.split_once('=').map(|(_, value)| value.into());
            joined.or_else(|| args.next().map(Into::into))
        })
    }

    fn default(&mut self, flag: &str, value: impl Into<OsString>) {
        if !self.has(flag) {
            self.0.extend([flag.into(), value.into()]);
        }
    }

    fn offscreen(&mut self, screenshot: &Path) {
        if !self.has("--headless") {
            self.0.push("--headless".into());
        }
        // A replay ends by itself.
        if !self.has("--frames") && !self.has("--replay") {
            if self.has("--exec") {
                self.end_with_the_script()
            } else {
                self.default("--frames", FRAMES)
            }
        }
        self.default("--screenshot", screenshot);
    }

    fn end_with_the_script(&mut self) {
        let commands: Vec<_> = self.values("--exec").collect();
        if !commands.iter().any(|command| command.trim().trim_end_matches("()") == "quit") {
            self.0.extend(["--exec".into(), "quit".into()]);
        }
        // With a limit on its frames a game runs flat out, and the same way each time. It keeps
        // real time for someone who types.
        if !commands.iter().any(|command| command == "-") {
            self.default("--frames", u64::MAX.to_string());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offscreen(args: &str) -> Flags {
        let mut flags = Flags(args.split_whitespace().map(Into::into).collect());
        flags.offscreen(Path::new("game.png"));
        flags
    }

    #[test]
    fn with_no_display_a_game_runs_a_while_and_leaves_a_screenshot() {
        let expected =
            ["--size", "8x8", "--headless", "--frames", FRAMES, "--screenshot", "game.png"];
        assert_eq!(offscreen("--size 8x8").0, expected);
        assert_eq!(offscreen("").value("--screenshot").unwrap(), "game.png");
    }

    #[test]
    fn with_no_display_a_script_or_a_recording_runs_to_its_end() {
        let endless = format!("--frames {}", u64::MAX);
        for (given, added) in [
            ("--replay run.jsonl", String::new()),
            ("--replay=run.jsonl --exec stats", String::new()),
            ("--exec wait(100)", format!("--exec quit {endless}")),
            ("--exec wait(100) --exec=quit", endless),
            ("--exec -", "--exec quit".into()),
            ("--exec wait(100) --frames 5", String::new()),
        ] {
            let expected = format!("{given} --headless {added} --screenshot game.png");
            assert_eq!(offscreen(given).0, Vec::from_iter(expected.split_whitespace()));
        }
    }

    #[test]
    fn a_name_means_a_sample_or_an_example() {
        let Ok(workspace) = Workspace::load() else { panic!("the workspace cannot be read") };
        let found = |name| find(&workspace, name).map(|it| (it.binary, it.example));
        assert_eq!(found("crypt").ok(), Some(("crypt", None)));
        assert_eq!(found("tile_map").ok(), Some(("example", Some("tile_map".into()))));
        let Err(Error::Usage(message)) = found("lib") else { panic!("`lib` is no example") };
        assert!(message.contains("atrium") && message.contains("sprites"), "{message}");
    }

    #[test]
    fn the_users_flags_win() {
        let flags = offscreen("--frames 2 --headless --screenshot=a=b.png");
        assert_eq!(flags.0.len(), 4);
        assert_eq!(flags.value("--screenshot").unwrap(), "a=b.png");
    }
}
