//! How to write and read each type of state that a game has registered.

use std::{
    any::{Any, TypeId, type_name},
    collections::HashMap,
};

use greenroom_abstractions::{COMPONENT_PREFIXES, Owner, Result};
use greenroom_canvas::Canvas;
use greenroom_media::Name;
use greenroom_state::{Schema, Snapshot};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    CommandAdapter, ComponentAdapter, Engine, SceneAdapter, UtilityType, scene_adapter::AnyScene,
    timers::SavedTimers,
};
use crate::{AsyncCommand, Context, GameError, Scene};

pub(crate) struct Catalog {
    pub(crate) components: Vec<ComponentType>,
    /// The models and systems whose saved data may be dropped.
    pub(crate) removed: Vec<Name>,
    pub(crate) utilities: Vec<UtilityType>,
    pub(crate) messages: Vec<super::MessageType>,
    pub(crate) scenes: Types<SceneType>,
    pub(crate) commands: Types<CommandType>,
    /// The scenes as they were registered, from which a typed command makes one.
    pub(crate) prototypes: HashMap<&'static str, Snapshot>,
    /// Each system's `draw`.
    pub(crate) system_draws: Vec<fn(&Context, &mut Canvas) -> Result>,
}

impl Catalog {
    /// Whether the owner is a scene, or one of the game's models and systems.
    pub(crate) fn has_owner(&self, owner: Owner) -> bool {
        owner.instance > 0 || self.components.iter().any(|it| owner.name == it.schema.name())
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
    fn optional<T: Serialize + DeserializeOwned>(self, schema: &Schema) -> Result<Option<T>> {
        let Some(restored) = self.snapshot.read_verified::<T>(self.key, schema)? else {
            return Ok(None);
        };
        for step in restored.applied.iter().map(|step| format!("{}: {step}", schema.name())) {
            if !self.migrations.contains(&step) {
                self.migrations.push(step);
            }
        }
        Ok(Some(restored.value))
    }

    pub(crate) fn read<T: Serialize + DeserializeOwned>(self, schema: &Schema) -> Result<T> {
        let key = self.key;
        Ok(self.optional(schema)?.ok_or_else(|| GameError::Incomplete(key.to_owned()))?)
    }
}

/// In the order of [`COMPONENT_PREFIXES`].
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Model,
    System,
}

/// A model or a system.
pub(crate) struct ComponentType {
    pub(crate) type_id: TypeId,
    kind: Kind,
    /// Its key as each kind, since a model may become a system.
    keys: [String; 2],
    pub(crate) schema: Schema,
    pub(crate) write: fn(&Self, &Context, &mut Snapshot) -> Result,
    /// Reads it, if the snapshot has it, without touching the game.
    pub(crate) read: fn(&Self, Reader) -> Result<Option<Swap>>,
    pub(crate) check: fn(&Self, Reader, SavedTimers) -> Result,
}

/// Exchanges a value that has been read for the one in the game. A second call undoes the first.
pub(crate) type Swap = Box<dyn FnMut(&mut Context) -> Result>;

impl ComponentType {
    pub(crate) fn of<T: Serialize + DeserializeOwned + 'static>(
        kind: Kind,
        schema: Schema,
    ) -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            kind,
            keys: COMPONENT_PREFIXES.map(|prefix| format!("{prefix}{}", schema.name())),
            schema,
            write: |this, ctx, snapshot| {
                Ok(snapshot.write(
                    &this.keys[this.kind as usize],
                    &this.schema,
                    ctx.architecture.get::<T>()?,
                )?)
            },
            read: |this, reader| {
                let Some(mut value) = reader.optional(&this.schema)? else { return Ok(None) };
                Ok(Some(Box::new(move |ctx| {
                    std::mem::swap(ctx.architecture.get_mut::<T>()?, &mut value);
                    Ok(())
                })))
            },
            check: |this, reader, timers| {
                let Some(saved) = reader.optional(&this.schema)? else { return Ok(()) };
                timers
                    .context
                    .architecture
                    .get::<ComponentAdapter<T>>()?
                    .check_timers(&saved, timers)
            },
        }
    }

    /// Where a snapshot has it, if it does.
    pub(crate) fn key_in(&self, snapshot: &Snapshot) -> &str {
        self.keys.iter().find(|key| snapshot.version(key).is_some()).unwrap_or(&self.keys[0])
    }
}

type Write = fn(&dyn Any, &str, &Schema, &mut Snapshot) -> Result;

#[derive(Clone, Copy)]
pub(crate) struct SceneType {
    pub(crate) write: Write,
    pub(crate) read: fn(Reader, &Schema) -> Result<AnyScene>,
    pub(crate) overwrite: fn(&mut Engine, Owner, Reader, &Schema) -> Result,
    pub(crate) check: fn(Reader, &Schema, Owner, SavedTimers) -> Result,
}

impl SceneType {
    pub(crate) fn of<S: Scene>() -> Self {
        Self {
            write: |any, key, schema, snapshot| {
                Ok(snapshot.write(key, schema, &cast::<SceneAdapter<S>>(any).scene)?)
            },
            read: |reader, schema| reader.read::<S>(schema).map(SceneAdapter::boxed),
            overwrite: |engine, owner, reader, schema| {
                engine.call_owner(owner, |scene: &mut S, _| {
                    reader.read(schema).map(|saved| *scene = saved)
                })
            },
            check: |reader, schema, owner, timers| {
                let saved: S = reader.read(schema)?;
                timers.require_claimed(owner, |setup| saved.setup(setup))
            },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CommandType {
    pub(crate) write: Write,
    pub(crate) restart: fn(&mut Context, Reader, &Schema) -> Result,
    pub(crate) check: fn(Reader, &Schema) -> Result,
}

impl CommandType {
    pub(crate) fn of<C: AsyncCommand>() -> Self {
        Self {
            write: |any, key, schema, snapshot| {
                Ok(snapshot.write(key, schema, &cast::<CommandAdapter<C>>(any).command)?)
            },
            restart: |ctx, reader, schema| ctx.start(reader.read::<C>(schema)?),
            check: |reader, schema| reader.read::<C>(schema).map(drop),
        }
    }
}

fn cast<T: 'static>(any: &dyn Any) -> &T {
    any.downcast_ref().expect("a name is registered for one type only")
}

/// The scenes, or the asynchronous commands, that a game may have any number of.
pub(crate) struct Types<T> {
    kind: &'static str,
    entries: Vec<(TypeId, Schema, T)>,
}

impl<T: Copy> Types<T> {
    pub(crate) fn add<Of: 'static>(&mut self, schema: Schema, entry: T) -> Result {
        schema.validate()?;
        if self.by_name(schema.name()).is_ok() {
            return Err(GameError::Duplicate { kind: self.kind, name: schema.name().into() }.into());
        }
        self.entries.push((TypeId::of::<Of>(), schema, entry));
        Ok(())
    }

    pub(crate) fn by_name(&self, name: &str) -> Result<(&Schema, T)> {
        self.find(name, |_, schema| schema.name() == name)
    }

    pub(crate) fn by_type(&self, wanted: TypeId, type_name: &str) -> Result<(&Schema, T)> {
        self.find(type_name, |type_id, _| type_id == wanted)
    }

    pub(crate) fn name_of<Of: 'static>(&self) -> Result<Name> {
        Ok(self.by_type(TypeId::of::<Of>(), type_name::<Of>())?.0.name().into())
    }

    fn find(&self, name: &str, matches: impl Fn(TypeId, &Schema) -> bool) -> Result<(&Schema, T)> {
        let found = self.entries.iter().find(|(type_id, schema, _)| matches(*type_id, schema));
        found.map(|(_, schema, entry)| (schema, *entry)).ok_or_else(|| {
            let registered = self.entries.iter().map(|(_, schema, _)| schema.name()).collect();
            GameError::Unregistered { kind: self.kind, name: name.to_owned(), registered }.into()
        })
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            components: Vec::new(),
            removed: Vec::new(),
            messages: Vec::new(),
            utilities: Vec::new(),
            scenes: Types { kind: "scene", entries: Vec::new() },
            commands: Types { kind: "command", entries: Vec::new() },
            prototypes: HashMap::new(),
            system_draws: Vec::new(),
        }
    }
}
