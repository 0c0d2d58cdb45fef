//! Random requests, edits and delays, against a model that recomputes everything from scratch.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_assets::{AssetSnapshot, LoadState, MemorySource};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{races::Gate, rig::Rig};

const FILES: [&str; 6] = ["0.txt", "1.txt", "2.txt", "3.txt", "4.txt", "5.txt"];
const OWNERS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
enum Step {
    /// An owner requires some files, and perhaps the bundle.
    Require(usize, Vec<usize>, bool),
    Release(usize),
    Define(Vec<usize>),
    /// A file is saved with these dependencies, which may make a cycle.
    Save(usize, Vec<usize>),
    Break(usize),
    /// One of the reads under way is answered.
    Answer(usize),
    Poll,
}

#[derive(Default)]
struct Model {
    sessions: BTreeMap<&'static str, (Vec<usize>, bool)>,
    bundle: Vec<usize>,
    /// Each file's revision and dependencies.
    files: [(usize, Vec<usize>); 6],
}

impl Model {
    fn members(&self, owner: &str) -> BTreeSet<usize> {
        let (files, bundled) = &self.sessions[owner];
        files.iter().chain(self.bundle.iter().filter(|_| *bundled)).copied().collect()
    }

    fn needs(&self, file: usize, other: usize) -> bool {
        file == other || self.files[file].1.iter().any(|&next| self.needs(next, other))
    }

    fn spell(&self, file: usize, dependency: impl Fn(usize) -> String) -> String {
        let (revision, uses) = &self.files[file];
        uses.iter().fold(format!("r{revision}"), |text, &it| format!("{text} {}", dependency(it)))
    }

    fn source(&self, file: usize) -> String {
        self.spell(file, |it| format!("@{}", FILES[it]))
    }

    fn text(&self, file: usize) -> String {
        self.spell(file, |it| self.text(it))
    }
}

fn step() -> impl Strategy<Value = Step> {
    let (owner, file, files) =
        (|| 0..OWNERS.len(), || 0..FILES.len(), || vec(0..FILES.len(), 0..3));
    prop_oneof![
        3 => (owner(), files(), any::<bool>()).prop_map(|(a, b, c)| Step::Require(a, b, c)),
        1 => owner().prop_map(Step::Release),
        1 => files().prop_map(Step::Define),
        3 => (file(), files()).prop_map(|(a, b)| Step::Save(a, b)),
        1 => file().prop_map(Step::Break),
        8 => (0..8_usize).prop_map(Step::Answer),
        8 => Just(Step::Poll),
    ]
}

fn run(steps: &[Step], rig: &mut Rig, gate: Option<&Gate>) {
    let mut model = Model::default();
    let names = |files: &[usize]| files.iter().map(|&file| FILES[file]).collect::<Vec<_>>();
    let answer = |nth: usize| {
        let gate = gate.filter(|gate| !gate.waiting().is_empty());
        gate.inspect(|gate| gate.open(nth % gate.waiting().len()));
    };
    let drain = |rig: &mut Rig| {
        rig.poll();
        for _ in 0..10_000 {
            if rig.cache.is_idle() {
                return;
            }
            answer(0);
            _ = if gate.is_some() { rig.poll() } else { rig.settle() };
        }
        panic!("the cache never comes to rest");
    };
    (0..FILES.len()).for_each(|file| rig.files.insert(FILES[file], model.source(file)));
    rig.define("bundle", &[]);

    for (revision, step) in steps.iter().cloned().enumerate() {
        match step {
            Step::Require(owner, files, bundled) => {
                let bundle = bundled.then_some("#bundle");
                rig.require(
                    OWNERS[owner],
                    &names(&files).into_iter().chain(bundle).collect::<Vec<_>>(),
                );
                model.sessions.insert(OWNERS[owner], (files, bundled));
            }
            Step::Release(owner) => {
                rig.release(OWNERS[owner]);
                model.sessions.remove(OWNERS[owner]);
            }
            Step::Define(files) => {
                rig.define("bundle", &names(&files));
                model.bundle = files;
            }
            Step::Save(file, uses) => {
                model.files[file] = (revision, uses);
                rig.files.insert(FILES[file], model.source(file));
            }
            Step::Break(file) => rig.files.insert(FILES[file], "!broken"),
            Step::Answer(nth) => answer(nth),
            Step::Poll => {
                rig.poll();
                let members: BTreeSet<_> =
                    model.sessions.keys().flat_map(|it| model.members(it)).collect();
                assert!(rig.game.keys().all(|name| members.iter().any(|&it| *name == FILES[it])));
                assert!(rig.cache.snapshot().assets.iter().all(|asset| !asset.owners.is_empty()));
            }
        }
    }
    drain(rig);

    // Only the files that are broken, or could be in a cycle, are saved again.
    for (file, path) in FILES.iter().enumerate() {
        let uses = &mut model.files[file].1;
        let pointed_up = uses.extract_if(.., |&mut other| other >= file).count() > 0;
        if pointed_up || steps.iter().any(|step| matches!(step, Step::Break(it) if *it == file)) {
            rig.files.insert(path, model.source(file));
        }
    }
    drain(rig);
    compare(&model, rig);

    OWNERS.iter().for_each(|owner| _ = rig.release(owner));
    drain(rig);
    assert_eq!(rig.cache.snapshot(), AssetSnapshot::default());
    assert!(rig.game.is_empty());
}

fn compare(model: &Model, rig: &Rig) {
    let snapshot = rig.cache.snapshot();
    assert!(snapshot.sessions.iter().all(|session| session.state == LoadState::Ready));
    for (file, path) in FILES.iter().enumerate() {
        let sessions = || model.sessions.keys().copied();
        let holds = |owner: &&str| model.members(owner).iter().any(|&it| model.needs(it, file));
        let owners = snapshot.asset(path).into_iter().flat_map(|asset| &asset.owners);
        let owners: BTreeSet<_> = owners.map(|owner| owner.name.as_str()).collect();
        assert_eq!(owners, sessions().filter(holds).collect(), "{path}");

        let is_member = sessions().any(|owner| model.members(owner).contains(&file));
        let text = rig.game.contains_key(&(*path).into()).then(|| rig.text(path).to_owned());
        assert_eq!(text, is_member.then(|| model.text(file)), "{path}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn with_a_slow_source_the_cache_matches_the_model_and_ends_empty(steps in vec(step(), 0..80)) {
        let (mut rig, gate) = Gate::rig(MemorySource::default());
        run(&steps, &mut rig, Some(&gate));
    }

    #[test]
    fn on_threads_the_cache_matches_the_model_and_ends_empty(steps in vec(step(), 0..80)) {
        let mut rig = Rig::new(&[]);
        rig.cache.watch().unwrap();
        run(&steps, &mut rig, None);
    }
}
