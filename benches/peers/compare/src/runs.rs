//! Runs the entries in turn, round after round, so that a machine's drift falls on all alike.

use std::{collections::BTreeSet, fmt::Write, fs};

use anyhow::{Context, Result};
use clap::value_parser;
use scenes::{Measured, Scene, Task};

use crate::{
    pictures::Picture,
    programs,
    report::Side,
    rows::{Cost, Entry},
};

#[derive(Clone, Copy, clap::Args)]
pub struct Method {
    /// How many times each program runs
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    pub rounds: u32,

    /// Draw N times as many frames, for a fast device
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    stretch: u32,

    /// Draw into a texture, for a GPU that has no display
    #[arg(long)]
    offscreen: bool,
}

pub struct Runs(Vec<Run>);

struct Run {
    entry: Entry,
    rounds: Vec<Measured>,
    coverage: f64,
}

impl Runs {
    pub fn take(entries: impl Iterator<Item = Entry>, method: Method) -> Result<Self> {
        let mut runs = Vec::<Run>::new();
        for entry in entries {
            if runs.iter().all(|run| run.entry != entry) {
                runs.push(Run { entry, rounds: Vec::new(), coverage: 0.0 });
            }
        }
        let engines = BTreeSet::from_iter(runs.iter().map(|run| run.entry.engine));
        engines.into_iter().try_for_each(|engine| programs::build(&format!("on-{engine}")))?;

        let mut firsts = Vec::<(Entry, Picture)>::new();
        for round in 1..=method.rounds {
            eprintln!("round {round} of {}", method.rounds);
            for Run { entry, rounds, coverage } in &mut runs {
                let task = task(*entry, method)?;
                rounds.push(programs::run(entry.engine, &task)?);
                let blame =
                    || format!("{entry} drew a wrong picture: {}", task.screenshot.display());
                let picture = Picture::open(&task.screenshot, entry.scene).with_context(blame)?;
                *coverage = picture.coverage();
                match firsts.iter().find(|(first, _)| first.scene == entry.scene) {
                    // Each engine scatters its particles in its own way.
                    Some(_) if entry.scene == Scene::Particles => {}
                    Some((first, other)) => {
                        picture.agrees_with(other, first).with_context(blame)?
                    }
                    None => firsts.push((*entry, picture)),
                }
            }
            runs.reverse();
        }
        runs.sort_by_key(|run| (format!("{:?}", run.entry.scene), run.entry.to_string()));
        Ok(Self(runs))
    }

    /// The entry with the lowest median.
    pub fn best(&self, entries: &[Entry], cost: Cost) -> Result<Side> {
        let sides = self
            .0
            .iter()
            .filter(|run| entries.contains(&run.entry))
            .filter_map(|run| run.side(cost));
        sides
            .min_by(|a, b| a.median().total_cmp(&b.median()))
            .context("memory is measured only on Linux")
    }

    /// Every entry, also those that lost to another setting.
    pub fn summary(&self) -> String {
        let mut text =
            "| Entry | Frame | Memory | Covered | Device |\n| --- | --- | --- | --- | --- |\n"
                .to_owned();
        for run in &self.0 {
            let [frame, memory] = [Cost::Frame, Cost::Memory]
                .map(|cost| run.side(cost).map(|side| side.figure()).unwrap_or_default());
            let (entry, percent, device) = (run.entry, run.coverage * 100.0, &run.rounds[0].device);
            _ = writeln!(text, "| {entry} | {frame} | {memory} | {percent:.0}% | {device} |");
        }
        if self.0.is_empty() { String::new() } else { text }
    }
}

impl Run {
    fn side(&self, cost: Cost) -> Option<Side> {
        let values = self.rounds.iter().map(|round| cost.of(round)).collect::<Option<_>>()?;
        Some(Side::new(self.entry.to_string(), cost.unit(), values))
    }
}

fn task(entry: Entry, Method { stretch, offscreen, .. }: Method) -> Result<Task> {
    let (warm_up, frames) = match entry.scene {
        Scene::Sprites(1_000_000..) => (2, 3),
        Scene::Sprites(_) | Scene::Particles => (10, 30),
        Scene::Tiles(_) => (10, 300),
        Scene::Cubes | Scene::Lights | Scene::Foxes => (6, 12),
    };
    let folder = programs::folder()?.with_file_name("pictures");
    fs::create_dir_all(&folder)?;
    let screenshot = folder.join(format!("{entry}.png").replace(',', "").replace(' ', "-"));
    // An earlier run's picture must not pass for this one's.
    _ = fs::remove_file(&screenshot);
    Ok(Task {
        scene: entry.scene,
        setting: entry.setting.into(),
        is_offscreen: offscreen,
        warm_up: warm_up * stretch,
        frames: frames * stretch,
        screenshot,
    })
}
