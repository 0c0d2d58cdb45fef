use std::time::Duration;

use greenroom_abstractions::{Panic, Result};
use greenroom_state::{Schema, Snapshot};
use miette::miette;
use serde::{Serialize, de::DeserializeOwned};
use web_time::Instant;

use crate::ReloadError;

/// A part of a program whose state can be carried into another version of it. A serde type gets this
/// from [`Versioned`].
pub trait Replaceable {
    /// Its version.
    fn version(&self) -> u32;

    /// Writes its state, as plain data that shares nothing with it.
    fn capture(&self, snapshot: &mut Snapshot) -> Result;

    /// Takes on the state that this or an earlier version captured, and lists the migration steps.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<String>>;
}

/// A serde type with a name, a version and a migration chain.
pub trait Versioned: Serialize + DeserializeOwned {
    /// Those three.
    fn schema() -> Schema;
}

const SECTION: &str = "module";

impl<T: Versioned> Replaceable for T {
    fn version(&self) -> u32 {
        T::schema().version()
    }

    fn capture(&self, snapshot: &mut Snapshot) -> Result {
        Ok(snapshot.write(SECTION, &T::schema(), self)?)
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<String>> {
        let restored = snapshot.read_verified(SECTION, &T::schema())?;
        let restored =
            restored.ok_or_else(|| miette!("the old module wrote no section `{SECTION}`"))?;
        *self = restored.value;
        Ok(restored.applied)
    }
}

/// What [`replace`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replaced {
    /// The version that runs now.
    pub version: u32,
    /// The migration steps, such as `1->2`.
    pub applied: Vec<String>,
    /// How long it took.
    pub took: Duration,
}

/// Carries the state of the `running` module into the `new` one, and puts that in its place. After
/// an error or a panic, the running module is as it was.
pub fn replace<M: Replaceable + ?Sized>(
    running: &mut Box<M>,
    new: Box<M>,
) -> Result<Replaced, ReloadError> {
    let (began, mut snapshot) = (Instant::now(), Snapshot::default());
    Panic::catch(|| running.capture(&mut snapshot))
        .map_err(ReloadError::refused("capture the state"))?;
    let replaced = replace_from(running, new, &snapshot, |_, _| Ok(()))?;
    Ok(Replaced { took: began.elapsed(), ..replaced })
}

/// The same from a state that was captured earlier, and with one more step that may refuse: `start`
/// gets the running module and the restored one, just before they are swapped.
pub fn replace_from<M: Replaceable + ?Sized>(
    running: &mut Box<M>,
    mut new: Box<M>,
    state: &Snapshot,
    start: impl FnOnce(&mut M, &mut M) -> Result<(), ReloadError>,
) -> Result<Replaced, ReloadError> {
    let began = Instant::now();
    let applied =
        Panic::catch(|| new.restore(state)).map_err(ReloadError::refused("restore the state"))?;
    start(running, &mut new)?;
    let version = new.version();
    *running = new;
    Ok(Replaced { version, applied, took: began.elapsed() })
}

#[cfg(test)]
mod tests {
    use greenroom_state::{StepError, Value};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    /// A module of any version, whose step from `broken` fails, panics or is missing.
    #[derive(Clone, Debug, PartialEq)]
    struct Ledger {
        name: &'static str,
        version: u32,
        broken: Option<(u32, Fault)>,
        entries: Vec<u64>,
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Fault {
        Fails,
        Panics,
        Missing,
    }

    impl Ledger {
        fn schema(&self) -> Schema {
            (1..self.version).fold(Schema::new(self.name, self.version), |schema, from| match self
                .broken
                .filter(|&(broken, _)| broken == from)
            {
                None => schema.step(from, |_| Ok(())),
                Some((_, Fault::Fails)) => schema.step(from, |_| Err("a step failed".into())),
                Some((_, Fault::Panics)) => schema.step(from, blow_up),
                Some((_, Fault::Missing)) => schema,
            })
        }
    }

    fn blow_up(_: &mut Value) -> Result<(), StepError> {
        std::panic::resume_unwind(Box::new("a step panicked"))
    }

    impl Replaceable for Ledger {
        fn version(&self) -> u32 {
            self.version
        }

        fn capture(&self, snapshot: &mut Snapshot) -> Result {
            Ok(snapshot.write("entries", &self.schema(), &self.entries)?)
        }

        fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<String>> {
            let restored = snapshot.read("entries", &self.schema())?.unwrap();
            self.entries = restored.value;
            Ok(restored.applied)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(6),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_module_is_replaced_whole_or_left_as_it_was(
            entries: Vec<u64>,
            (from, to) in (1..6_u32, 1..6_u32),
            name in prop::sample::select(&["ledger", "ledger", "ledger", "diary"][..]),
            broken in prop::option::of((1..6_u32, prop::sample::select(&[Fault::Fails, Fault::Panics, Fault::Missing][..]))),
        ) {
            let old = Ledger { name: "ledger", version: from, broken: None, entries };
            let new = Ledger { name, version: to, broken, entries: vec![] };
            let mut running = Box::new(old.clone());
            let result = replace(&mut running, Box::new(new.clone()));

            let crosses_fault = broken.is_some_and(|(step, _)| (from..to).contains(&step));
            prop_assert_eq!(result.is_ok(), name == old.name && from <= to && !crosses_fault);
            match result {
                Ok(replaced) => {
                    let steps: Vec<_> = (from..to).map(|step| format!("{step}->{}", step + 1)).collect();
                    prop_assert_eq!((replaced.version, replaced.applied), (to, steps));
                    prop_assert_eq!(*running, Ledger { entries: old.entries, ..new });
                }
                Err(_) => prop_assert_eq!(*running, old),
            }
        }
    }
}
