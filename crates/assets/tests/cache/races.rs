use std::{
    any::Any,
    sync::{Arc, mpsc},
};

use greenroom_abstractions::{
    Deliver, LoadContext, LoadError, Loader, OnChange, Progress, Source, SourceError,
};
use greenroom_assets::{AssetCache, MemorySource};
use parking_lot::Mutex;

use crate::rig::{Rig, Text, memory};

type Answer = Box<dyn FnOnce() + Send>;

/// Reads a file when it is asked to, but answers only when the test says so, like a slow server.
#[derive(Clone)]
pub(crate) struct Gate {
    files: MemorySource,
    held: Arc<Mutex<Vec<(String, Answer)>>>,
}

impl Gate {
    /// A rig whose loaders run inside `poll`, so that the test decides the order of everything.
    pub(crate) fn rig(files: MemorySource) -> (Rig, Self) {
        let gate = Self { files: files.clone(), held: Arc::default() };
        let mut cache = AssetCache::new(gate.clone()).without_threads();
        cache.watch().expect("memory can be watched");
        (Rig::around(cache, files), gate)
    }

    pub(crate) fn waiting(&self) -> Vec<String> {
        self.held.lock().iter().map(|(path, _)| path.clone()).collect()
    }

    pub(crate) fn open(&self, nth: usize) {
        let (_, answer) = self.held.lock().remove(nth);
        answer();
    }
}

impl Source for Gate {
    fn read(&self, path: &str, deliver: Deliver) {
        let (held, name) = (self.held.clone(), path.to_owned());
        self.files
            .read(path, Box::new(move |it| held.lock().push((name, Box::new(|| deliver(it))))));
    }

    fn watch(&self, changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        self.files.watch(changed)
    }
}

/// Enough frames for all that can happen, even if each runs out of time after one loader.
fn frames(rig: &mut Rig) -> Vec<String> {
    (0..10).flat_map(|_| rig.poll()).collect()
}

#[test]
fn files_are_fetched_side_by_side_and_once_and_progress_counts_them() {
    let files = [("a.txt", "<x <y"), ("b.txt", "b"), ("x", "1"), ("y", "2")];
    let (mut rig, gate) = Gate::rig(memory(&files));
    assert!(frames(rig.require("one", &["a.txt", "b.txt"])).is_empty());
    gate.open(1);
    gate.open(0);
    assert_eq!(frames(&mut rig), ["+b.txt"]);
    assert_eq!(rig.cache.snapshot().sessions[0].progress, Progress { loaded: 1, total: 2 });
    assert_eq!(gate.waiting(), ["x", "y"]);
    gate.open(1);
    assert!(frames(&mut rig).is_empty() && !rig.cache.is_idle());
    gate.open(0);
    assert_eq!(frames(&mut rig), ["+a.txt", "one ready"]);
    assert!(gate.waiting().is_empty() && rig.cache.is_idle());
}

#[test]
fn the_answer_to_a_cancelled_load_is_not_taken_for_the_next_one() {
    let (mut rig, gate) = Gate::rig(memory(&[("a.txt", "old")]));
    frames(rig.require("one", &["a.txt"]));
    assert!(rig.release("one").settle().is_empty() && rig.held().is_empty());
    rig.files.insert("a.txt", "new");
    frames(rig.require("two", &["a.txt"]));
    gate.open(0);
    assert!(frames(&mut rig).is_empty());
    gate.open(0);
    assert_eq!(frames(&mut rig), ["+a.txt", "two ready"]);
    assert_eq!(rig.text("a.txt"), "new");
}

#[test]
fn of_two_saves_the_later_wins_whichever_arrives_last() {
    let (mut rig, gate) = Gate::rig(memory(&[("a.txt", "first")]));
    frames(rig.require("one", &["a.txt"]));
    rig.files.insert("a.txt", "second");
    frames(&mut rig);
    for nth in [1, 0] {
        gate.open(nth);
        frames(&mut rig);
        assert_eq!(rig.text("a.txt"), "second");
    }
}

#[test]
fn a_source_that_drops_the_answer_fails_the_load() {
    let (mut rig, gate) = Gate::rig(memory(&[("a.txt", "a")]));
    frames(rig.require("one", &["a.txt"]));
    gate.held.lock().clear();
    assert!(rig.refusal().ends_with("the source never answered"));
}

#[test]
fn a_running_loader_neither_blocks_a_frame_nor_misses_its_cancellation() {
    struct Slow {
        said: mpsc::Sender<bool>,
        go_on: Mutex<mpsc::Receiver<()>>,
    }

    impl Loader for Slow {
        type Asset = Text;

        fn extensions(&self) -> &[&str] {
            &["slow"]
        }

        fn load(&self, _: &[u8], context: &mut dyn LoadContext) -> Result<Text, LoadError> {
            _ = self.said.send(context.is_cancelled());
            _ = self.go_on.lock().recv();
            _ = self.said.send(context.is_cancelled());
            Ok(Text(String::new()))
        }
    }

    let ((said, cancelled), (go, go_on)) = (mpsc::channel(), mpsc::channel());
    let mut rig = Rig::new(&[("a.slow", "")]);
    rig.cache.add_loader(Slow { said, go_on: go_on.into() });
    rig.require("one", &["a.slow"]).poll();
    assert_eq!(cancelled.recv(), Ok(false));
    assert!(rig.release("one").settle().is_empty());
    go.send(()).unwrap();
    assert_eq!(cancelled.recv(), Ok(true));
}
