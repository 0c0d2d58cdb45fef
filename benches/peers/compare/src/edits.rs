//! From saving a function to running it, in two games that both run under `greenroom dev`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use crate::{
    programs::{checkout, folder, greenroom, new_game},
    report::Side,
};

const PATIENCE: Duration = Duration::from_secs(120);

struct Game {
    folder: PathBuf,
    /// The file to edit, and a factor in one of its functions.
    edit: [&'static str; 2],
    dev: Child,
    times: Vec<f64>,
}

pub fn take(edits: u32) -> Result<[Side; 2]> {
    let workshop = folder()?.with_file_name("edit");
    let [quarry, meadow] = ["quarry", "meadow"].map(|name| workshop.join(name));
    for game in [&quarry, &meadow] {
        _ = fs::remove_dir_all(game);
        new_game(game)?;
    }
    make_quarry(&quarry)?;
    let mut games = [
        Game::start(quarry, "scene.goto(level)", ["src/level/miner.rs", "* RUN_SPEED"])?,
        Game::start(meadow, "wait(1)", ["src/lib.rs", "* SPEED"])?,
    ];
    for _ in 0..edits {
        games.iter_mut().try_for_each(Game::time_an_edit)?;
    }
    let sides = [("quarry", &games[0]), ("the template", &games[1])];
    Ok(sides.map(|(name, game)| Side::new(name.into(), "s", game.times.clone())))
}

/// Puts the sample's code and assets under the template's manifest, which has the profile.
fn make_quarry(game: &Path) -> Result<()> {
    for part in ["src", "assets"] {
        fs::remove_dir_all(game.join(part))?;
        copy(&checkout()?.join("crates/quarry").join(part), &game.join(part))?;
    }
    let manifest = game.join("Cargo.toml");
    replace(&manifest, r#"name = "game""#, r#"name = "quarry""#)?;
    replace(&manifest, r#"["portable-math"]"#, r#"["portable-math", "physics"]"#)?;
    replace(&manifest, "features = []", r#"features = ["atlas", "tiled", "audio"]"#)
}

impl Game {
    fn start(folder: PathBuf, first_command: &str, edit: [&'static str; 2]) -> Result<Self> {
        eprintln!("building {}", folder.display());
        let mut dev = greenroom()?;
        dev.args("dev -- --headless --size 160x90 --events events.jsonl --saves saves".split(' '));
        // When its standard input closes, the game goes on to `quit`.
        dev.args(["--exec", first_command, "--exec", "-", "--exec", "quit"]);
        dev.current_dir(&folder).env("CARGO_TARGET_DIR", folder.with_file_name("target"));
        let terminal = folder.join("terminal.txt");
        dev.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&terminal)?);
        let mut dev = dev.spawn()?;
        let mut answer = String::new();
        BufReader::new(dev.stdout.as_mut().context("it has no output")?).read_line(&mut answer)?;
        ensure!(answer.contains(r#""ok""#), "the game did not start: see {}", terminal.display());
        Ok(Self { folder, edit, dev, times: Vec::new() })
    }

    fn time_an_edit(&mut self) -> Result<()> {
        let ([file, factor], began) = (self.edit, Instant::now());
        replace(&self.folder.join(file), factor, &format!("{factor} * 1.01"))?;
        let events = || fs::read_to_string(self.folder.join("events.jsonl"));
        while events()?.matches("module:reloaded").count() <= self.times.len() {
            ensure!(began.elapsed() < PATIENCE, "{} did not reload", self.folder.display());
            thread::sleep(Duration::from_millis(5));
        }
        self.times.push(began.elapsed().as_secs_f64());
        Ok(())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // This closes its standard input first.
        _ = self.dev.wait();
    }
}

fn replace(file: &Path, old: &str, new: &str) -> Result<()> {
    let text = fs::read_to_string(file)?;
    ensure!(text.contains(old), "there is no `{old}` in {}", file.display());
    Ok(fs::write(file, text.replacen(old, new, 1))?)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return Ok(fs::copy(from, to).map(drop)?);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(name))
    })
}
