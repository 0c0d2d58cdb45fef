//! Whether a replay arrives at the states that its recording had.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_abstractions::{Playable, Result};
use greenroom_state::Snapshot;

use crate::{
    Divergence, Migration,
    checksums::{self, Changes, Checksums, is_in},
    fields::{Expected, Sample},
};

/// How far a replay has come, and how closely it could be checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The ticks that have been played.
    pub ticks: u64,
    /// How many times the state has been checked.
    pub checks: u64,
    /// The ticks for which the recording has the fields, and not only checksums.
    pub ticks_with_fields: u64,
    /// The types that have a new version, and were compared by the values of their fields.
    pub migrations: BTreeSet<Migration>,
}

pub(crate) struct Outcome {
    pub(crate) actual: Checksums,
    /// The checksums that the lines so far have given.
    checksums: BTreeMap<String, u32>,
    /// The version of each section in the last state that the game was given.
    versions: BTreeMap<String, u32>,
    fields: Expected,
    pub(crate) replayed: Replayed,
}

impl Outcome {
    pub(crate) fn new(format: u32) -> Self {
        let (checksums, versions, fields, replayed) = Default::default();
        Self { actual: Checksums::new(format), checksums, versions, fields, replayed }
    }

    pub(crate) fn note_state(&mut self, state: &Snapshot) {
        let version = |key: &str| Some((key.to_owned(), state.version(key)?));
        self.versions = state.keys().filter_map(version).collect();
    }

    /// Compares the game with what the recording has of it. A divergence has only the present tick.
    pub(crate) fn check(
        &mut self,
        changes: Option<&Changes>,
        sample: Option<Sample>,
        game: &dyn Playable,
    ) -> Result<Option<Divergence>> {
        for (key, checksum) in changes.into_iter().flatten() {
            match *checksum {
                Some(checksum) => self.checksums.insert(key.clone(), checksum),
                None => self.checksums.remove(key),
            };
        }
        let has_fields = sample.map(|sample| self.fields.follow(sample)).is_some();
        let (expected, versions) = match has_fields {
            true => (&self.fields.checksums, &self.fields.versions),
            false => (&self.checksums, &self.versions),
        };
        self.actual.capture(game)?;
        self.replayed.checks += 1;
        self.replayed.ticks_with_fields += u64::from(has_fields);

        let (state, mut divergence) = (&self.actual.snapshot, Divergence::at(game.status().tick));
        for section in checksums::changes(expected, &self.actual.sections).into_keys() {
            let migration = |key: &str| {
                let (from, to) = (*versions.get(key)?, state.version(key)?);
                (from != to).then(|| Migration { section: key.to_owned(), from, to })
            };
            let keys = state.keys().filter(|key| is_in(key, &section));
            let migrations = Vec::from_iter(keys.filter_map(migration));
            let has_migrated = !migrations.is_empty();
            let fields = has_fields.then(|| self.fields.compare(&section, state, has_migrated));
            match fields.transpose()?.flatten() {
                Some(fields) if fields.is_empty() && has_migrated => {
                    self.replayed.migrations.extend(migrations);
                }
                fields => {
                    divergence.sections.push(section);
                    divergence.fields.extend(fields.unwrap_or_default());
                    divergence.migrations.extend(migrations);
                }
            }
        }
        Ok(Some(divergence).filter(|it| !it.sections.is_empty()))
    }
}
