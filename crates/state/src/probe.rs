//! Asks a type what it reads. A snapshot names no types, but a `Deserialize` tells its decoder what it
//! wants next, so a tool leaves a hole in the data and hears what was wanted there.

use std::cell::{Cell, RefCell};

use crate::{Value, fault::Fault};

/// A hole is a unit variant whose name begins so, which needs no place in the format.
const HOLE: char = '\0';

/// What a type asked its decoder for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the kinds of `Value`")]
pub enum Wanted {
    /// Whatever is there, as for an untagged enum or a flattened field.
    Any,
    Unit,
    Bool,
    Integer,
    F32,
    F64,
    Char,
    Text,
    Bytes,
    Option,
    List,
    /// A list of this length.
    Tuple(usize),
    Map,
    /// A struct with these fields.
    Struct(&'static [&'static str]),
    /// One of these variants.
    Enum(&'static [&'static str]),
    /// The content of a variant that has none.
    Nothing,
}

/// What a read ran into. Only a build with the feature `tools` notes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// The number of the first [hole](Self::hole) that was met, and what was wanted there.
    pub hole: Option<(usize, Wanted)>,
    /// The first thing that did not fit. If that is in a column, the tables' own place follows.
    pub misfits: Vec<Misfit>,
}

/// Data that a type refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    /// The schema of the section or the column.
    pub schema: &'static str,
    /// The way from there. A map's key may be in quotes, and `#` stands for a key itself.
    pub keys: Vec<String>,
    /// What is wrong there.
    pub kind: MisfitKind,
    /// The same, for someone who has just typed the data, and so needs no migration.
    pub message: String,
}

/// What is wrong at a [`Misfit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MisfitKind {
    /// The type has no place for the data.
    Extra,
    /// The data lacks a field.
    Missing,
    /// The type does not take the value.
    Wrong,
}

thread_local! {
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
    static IS_LENIENT: Cell<bool> = const { Cell::new(false) };
}

impl Probe {
    /// A value that no type reads.
    pub fn hole(number: usize) -> Value {
        Value::Variant(format!("{HOLE}{number}"), None)
    }

    /// Watches a read on this thread. That includes the reads of tables within it.
    pub fn run<T>(read: impl FnOnce() -> T) -> (T, Self) {
        Self::watch(false, read)
    }

    /// The same, but what serde reads from a copy of its own may change its kind, as 3 does in
    /// becoming 3.0. The caller has to check the result.
    pub fn run_leniently<T>(read: impl FnOnce() -> T) -> (T, Self) {
        Self::watch(true, read)
    }

    pub(crate) fn is_lenient() -> bool {
        cfg!(feature = "tools") && IS_LENIENT.get()
    }

    fn watch<T>(is_lenient: bool, read: impl FnOnce() -> T) -> (T, Self) {
        struct Restore(Option<Probe>, bool);
        impl Drop for Restore {
            fn drop(&mut self) {
                PROBE.set(self.0.take());
                IS_LENIENT.set(self.1);
            }
        }
        let _outer = Restore(PROBE.replace(Some(Self::default())), IS_LENIENT.replace(is_lenient));
        (read(), PROBE.take().unwrap_or_default())
    }

    /// Fails the read if a variant of this name is a hole.
    pub(crate) fn meet(variant: &str, wanted: Wanted) -> Result<(), Fault> {
        let Some(Ok(number)) = variant.strip_prefix(HOLE).map(str::parse) else { return Ok(()) };
        PROBE.with_borrow_mut(|probe| {
            let Some(probe) = probe else { return Ok(()) };
            probe.hole.get_or_insert((number, wanted));
            Err(Fault::other("a value is missing"))
        })
    }

    pub(crate) fn note_misfit(misfit: impl FnOnce() -> Misfit) {
        PROBE.with_borrow_mut(|probe| probe.as_mut().map(|probe| probe.misfits.push(misfit())));
    }
}
