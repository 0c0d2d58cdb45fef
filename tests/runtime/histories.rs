//! Random histories of one slot: two runs side by side save, load, die and change their version.
//!
//! Each save holds a number of its own. It is *owed* from when it is acknowledged, until a run that
//! could have gone on from it saves over it. Whatever is owed must load in the newest version.

#![expect(clippy::unwrap_used, reason = "the world is the body of one test")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    mem::replace,
    path::PathBuf,
};

use greenroom::prelude::*;
use greenroom_host::Session;
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};

use crate::{
    rig::{Drive, Rig},
    versions::Idle,
};

#[derive(Default, Serialize, Deserialize)]
struct Progress<const VERSION: u32>(u32);

impl<const VERSION: u32> Model for Progress<VERSION> {
    fn schema() -> Schema {
        match VERSION {
            1 => Schema::new("progress", 1),
            // The type is renamed by mistake.
            0 => Schema::new("campaign", 1),
            _ => Schema::new("progress", 2).step(1, |_| Ok(())),
        }
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("reach(number)", "", |progress, _, number| {
            Ok(replace(&mut progress.0, number))
        });
        setup.command("reached", "", |progress, _, (): ()| Ok(progress.0));
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Extra(u32);
impl Model for Extra {}

/// Version 2 has a step, and version 3 another model. Version 0 is a branch that fits no other.
fn game(version: u32) -> Game {
    let game = Game::new("Histories").start(Idle);
    match version {
        0 => game.model(Progress::<0>(0)),
        1 => game.model(Progress::<1>(0)),
        2 => game.model(Progress::<2>(0)),
        _ => game.model(Progress::<3>(0)).model(Extra(0)),
    }
}

fn reads(version: u32, saved_by: u32) -> bool {
    saved_by == version || (1..version).contains(&saved_by)
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Save,
    Load,
    /// The process dies, and this version starts.
    Restart(u32),
    /// The same, once a save has made so many of its changes to the folder.
    DieSaving(usize, u32),
    Reload(u32),
}

struct Run {
    session: Session,
    version: u32,
    /// The saves that it has had the chance to see: those from before it began, until it first uses
    /// the slot, and then the last one that it wrote or loaded.
    knows: BTreeSet<u32>,
}

struct World {
    rig: Rig,
    /// The version that wrote each save, by its number.
    writers: Vec<u32>,
    /// The save that the slot holds.
    held: Option<u32>,
    owed: BTreeSet<u32>,
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

impl World {
    fn start(&self, version: u32) -> Option<Run> {
        let session = self.rig.play(move || game(version))?;
        Some(Run { session, version, knows: (0..self.writers.len() as u32).collect() })
    }

    fn take(&mut self, run: &mut Run, step: Step) {
        match step {
            Step::Save => {
                let number = self.save(run);
                self.acknowledge(run, number);
            }
            Step::Load => self.load(run),
            Step::Restart(version) => *run = self.start(version).unwrap(),
            Step::DieSaving(changes, version) => {
                let before = self.files();
                let number = self.save(run);
                if self.undo_all_but(changes, before) {
                    self.acknowledge(run, number);
                }
                *run = self.start(version).unwrap();
            }
            Step::Reload(version) => {
                let fits = reads(version, run.version);
                assert_eq!(run.session.replace(move || game(version)).is_ok(), fits);
                run.version = if fits { version } else { run.version };
            }
        }
    }

    fn save(&mut self, run: &mut Run) -> u32 {
        let number = self.writers.len() as u32;
        self.writers.push(run.version);
        run.session.run(&[&format!("reach({number})"), "save(game)"]);
        number
    }

    fn acknowledge(&mut self, run: &mut Run, number: u32) {
        // A run's own last save is superseded wherever it is, and another's only in the slot.
        let own = run.knows.first().copied().filter(|_| run.knows.len() == 1);
        let superseded = [self.held.filter(|held| run.knows.contains(held)), own];
        for old in superseded.into_iter().flatten() {
            if reads(run.version, self.writers[old as usize]) {
                self.owed.remove(&old);
            }
        }
        self.owed.insert(number);
        (self.held, run.knows) = (Some(number), [number].into());
    }

    fn load(&mut self, run: &mut Run) {
        let loaded = run.session.exec("load(game)").map(|_| run.session.run(&["reached"]));
        let expected = self.held.filter(|&held| reads(run.version, self.writers[held as usize]));
        assert_eq!(loaded.ok().and_then(|it| it.as_u64()), expected.map(u64::from));
        run.knows = expected.into_iter().collect();
    }

    fn files(&self) -> Files {
        let paths = fs::read_dir(self.rig.path("saves")).into_iter().flatten();
        paths.map(|it| it.unwrap().path()).map(|it| (it.clone(), fs::read(it).unwrap())).collect()
    }

    /// Leaves the folder as a kill would, and says whether the save had gone through by then. A save
    /// sets files aside, writes a draft, renames the slot's save and the draft, and then tidies up.
    fn undo_all_but(&self, changes: usize, before: Files) -> bool {
        let after = self.files();
        let [save, previous, draft] =
            ["save", "previous", "draft"].map(|it| self.rig.path(&format!("saves/slot-game.{it}")));
        let mut files = before.clone();
        if changes > 0 {
            let is_aside = |path: &PathBuf| ![&save, &previous].contains(&path);
            files.extend(after.clone().into_iter().filter(|(path, _)| is_aside(path)));
        }
        if changes > 1 {
            files.insert(draft, after[&save][..20].to_vec());
        }
        if changes > 2 && before.get(&previous) != after.get(&previous) {
            files.remove(&save);
            files.insert(previous.clone(), after[&previous].clone());
        }
        if changes > 3 {
            files.extend(after.clone());
        }
        after.keys().for_each(|path| fs::remove_file(path).unwrap());
        files.into_iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        changes > 3
    }

    /// The numbers of all the saves that some version lists as loading, and then loads.
    fn reachable(&self) -> BTreeSet<u32> {
        let mut numbers = BTreeSet::new();
        for version in [0, 3] {
            let mut session = self.start(version).unwrap().session;
            let list = session.run(&["saves.list"]);
            for save in list.as_array().unwrap().iter().filter(|it| it["problem"].is_null()) {
                let load = format!("load({})", save["name"].as_str().unwrap());
                numbers.insert(session.run(&[&load, "reached"]).as_u64().unwrap() as u32);
            }
        }
        numbers
    }
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        5 => Just(Step::Save),
        3 => Just(Step::Load),
        2 => (0..4_u32).prop_map(Step::Restart),
        2 => (0..5_usize, 0..4_u32).prop_map(|(changes, version)| Step::DieSaving(changes, version)),
        1 => (0..4_u32).prop_map(Step::Reload),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_acknowledged_save_is_lost(
        versions in [0..4_u32, 0..4_u32],
        steps in prop::collection::vec((0..2_usize, step()), 1..30),
    ) {
        let mut world =
            World { rig: Rig::new(), writers: Vec::new(), held: None, owed: BTreeSet::new() };
        let [Some(first), Some(second)] = versions.map(|it| world.start(it)) else { return Ok(()) };
        let mut runs = [first, second];
        for (run, step) in steps {
            world.take(&mut runs[run], step);
        }
        prop_assert_eq!(&world.owed - &world.reachable(), BTreeSet::new());
    }
}
