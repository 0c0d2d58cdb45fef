//! Every model, system, scene and command is written and read through a [`Codec`], so that any
//! `Entities` in it knows the game's types of component.

use greenroom_abstractions::Result;
use greenroom_entities::Registry;
use greenroom_state::{Schema, Snapshot};
use serde::{Serialize, de::DeserializeOwned};

use crate::GameError;

/// How one type of state is stored.
#[derive(Clone)]
pub(crate) struct Codec {
    pub(crate) schema: Schema,
    pub(crate) registry: Registry,
}

impl Codec {
    pub(crate) fn name(&self) -> &'static str {
        self.schema.name()
    }

    pub(crate) fn write(&self, key: &str, value: &impl Serialize, to: &mut Snapshot) -> Result {
        self.run(&mut || Ok(to.write(key, &self.schema, value)?)).map(drop)
    }

    /// Gives the steps that components went through. It is compiled once, and not for each type.
    fn run(&self, work: &mut dyn FnMut() -> Result) -> Result<Vec<String>> {
        Ok(self.registry.scope(work)?.applied)
    }
}

/// One section of a snapshot, about to be read.
pub(crate) struct Reader<'a> {
    pub(crate) snapshot: &'a Snapshot,
    pub(crate) key: &'a str,
    /// Collects the migration steps that were applied.
    pub(crate) migrations: &'a mut Vec<String>,
}

impl Reader<'_> {
    pub(super) fn optional<T: Serialize + DeserializeOwned>(
        self,
        codec: &Codec,
    ) -> Result<Option<T>> {
        let mut value = None;
        self.noting_steps(codec, &mut |snapshot, key| {
            let Some(restored) = snapshot.read_verified(key, &codec.schema)? else {
                return Ok(Vec::new());
            };
            value = Some(restored.value);
            Ok(restored.applied)
        })?;
        Ok(value)
    }

    pub(crate) fn read<T: Serialize + DeserializeOwned>(self, codec: &Codec) -> Result<T> {
        let key = self.key;
        Ok(self.optional(codec)?.ok_or_else(|| GameError::Incomplete(key.to_owned()))?)
    }

    fn noting_steps(self, codec: &Codec, read: &mut Read) -> Result {
        let mut own = Vec::new();
        let of_components = codec.run(&mut || read(self.snapshot, self.key).map(|it| own = it))?;
        let own = own.iter().map(|step| format!("{}: {step}", codec.name()));
        for step in own.chain(of_components) {
            if !self.migrations.contains(&step) {
                self.migrations.push(step);
            }
        }
        Ok(())
    }
}

/// Reads the section of a key, and gives the steps that it went through.
type Read<'a> = dyn FnMut(&Snapshot, &str) -> Result<Vec<String>> + 'a;
