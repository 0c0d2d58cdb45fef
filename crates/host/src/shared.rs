//! The data that the game shares with jobs.

use std::collections::BTreeMap;

use greenroom_abstractions::{Message, Playable, Result};
use greenroom_state::Snapshot;
use miette::WrapErr;

type Check = fn(&mut dyn Playable) -> Result;

/// The types that jobs have asked for, by name. Jobs are not reloaded, so new code must still fit them.
#[derive(Default)]
pub(crate) struct SharedTypes(BTreeMap<&'static str, Check>);

impl SharedTypes {
    pub(crate) fn read<M: Message>(&mut self, game: &mut dyn Playable) -> Result<Option<M>> {
        self.0.insert(M::schema().name(), |game| read::<M>(game).map(drop));
        read(game)
    }

    pub(crate) fn check(&self, game: &mut dyn Playable) -> Result {
        self.0.values().try_for_each(|check| check(game))
    }
}

fn read<M: Message>(game: &mut dyn Playable) -> Result<Option<M>> {
    let (mut snapshot, schema) = (Snapshot::default(), M::schema());
    let read = game.shared(schema.name(), &mut snapshot).and_then(|()| {
        Ok(snapshot.read_verified(schema.name(), &schema)?.map(|restored| restored.value))
    });
    read.wrap_err_with(|| format!("a job cannot read the shared `{}`", schema.name()))
}
