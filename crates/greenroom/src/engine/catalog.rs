//! How to write and read each type of state that a game has registered.

mod codec;

use std::{
    any::{Any, TypeId, type_name},
    collections::HashMap,
};

pub(crate) use codec::{Codec, Reader};
use greenroom_abstractions::{COMPONENT_PREFIXES, Owner, Result};
use greenroom_canvas::Canvas;
use greenroom_entities::Registry;
use greenroom_media::Name;
use greenroom_state::{Schema, Snapshot};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    CommandAdapter, ComponentAdapter, Engine, SceneAdapter, UtilityType, scene_adapter::AnyScene,
    timers::SavedTimers,
};
use crate::{AsyncCommand, Context, GameError, Scene, game::Transition};

pub(crate) struct Catalog {
    pub(crate) components: Vec<ComponentType>,
    /// The components that entities may have, and the names of all that has left the game.
    pub(crate) registry: Registry,
    pub(crate) utilities: Vec<UtilityType>,
    pub(crate) messages: Vec<super::MessageType>,
    pub(crate) scenes: Types<SceneType>,
    pub(crate) commands: Types<CommandType>,
    /// The scenes as they were registered, from which a typed command makes one.
    pub(crate) prototypes: HashMap<&'static str, Snapshot>,
    /// Each system's `draw`.
    pub(crate) system_draws: Vec<fn(&Context, &mut Canvas) -> Result>,
    pub(crate) transitions: Vec<Transition>,
    /// What the window's close button does, if the game decides that.
    pub(crate) on_close: Option<fn(&mut Context) -> Result>,
}

impl Catalog {
    /// Not generic, so an edit of a game does not compile the map's code again.
    pub(crate) fn keep_prototype(&mut self, name: &'static str, scene: Snapshot) {
        self.prototypes.insert(name, scene);
    }

    pub(crate) fn codec(&self, schema: Schema) -> Codec {
        Codec { schema, registry: self.registry.clone() }
    }

    /// Whether the owner is a scene, or one of the game's models and systems.
    pub(crate) fn has_owner(&self, owner: Owner) -> bool {
        owner.instance > 0 || self.components.iter().any(|it| owner.name == it.codec.name())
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
    pub(crate) codec: Codec,
    pub(crate) write: fn(&Self, &Context, &mut Snapshot) -> Result,
    /// Reads it, if the snapshot has it, without touching the game.
    pub(crate) read: fn(&Self, Reader) -> Result<Option<Swap>>,
    pub(crate) check: fn(&Self, Reader, SavedTimers) -> Result,
}

/// Exchanges a value that has been read for the one in the game. A second call undoes the first.
pub(crate) type Swap = Box<dyn FnMut(&mut Context) -> Result>;

impl ComponentType {
    pub(crate) fn of<T: Serialize + DeserializeOwned + 'static>(kind: Kind, codec: Codec) -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            kind,
            keys: COMPONENT_PREFIXES.map(|prefix| format!("{prefix}{}", codec.name())),
            codec,
            write: |this, ctx, snapshot| {
                let key = &this.keys[this.kind as usize];
                this.codec.write(key, ctx.architecture.get::<T>()?, snapshot)
            },
            read: |this, reader| {
                let Some(mut value) = reader.optional(&this.codec)? else { return Ok(None) };
                Ok(Some(Box::new(move |ctx| {
                    std::mem::swap(ctx.architecture.get_mut::<T>()?, &mut value);
                    Ok(())
                })))
            },
            check: |this, reader, timers| {
                let Some(saved) = reader.optional(&this.codec)? else { return Ok(()) };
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

type Write = fn(&dyn Any, &str, &Codec, &mut Snapshot) -> Result;

#[derive(Clone, Copy)]
pub(crate) struct SceneType {
    pub(crate) write: Write,
    pub(crate) read: fn(Reader, &Codec) -> Result<AnyScene>,
    pub(crate) overwrite: fn(&mut Engine, Owner, Reader, &Codec) -> Result,
    pub(crate) check: fn(Reader, &Codec, Owner, SavedTimers) -> Result,
}

impl SceneType {
    pub(crate) fn of<S: Scene>() -> Self {
        Self {
            write: |any, key, codec, snapshot| {
                codec.write(key, &cast::<SceneAdapter<S>>(any).scene, snapshot)
            },
            read: |reader, codec| reader.read::<S>(codec).map(SceneAdapter::boxed),
            overwrite: |engine, owner, reader, codec| {
                engine.call_owner(owner, |scene: &mut S, _| {
                    reader.read(codec).map(|saved| *scene = saved)
                })
            },
            check: |reader, codec, owner, timers| {
                let saved: S = reader.read(codec)?;
                timers.require_claimed(owner, |setup| saved.setup(setup))
            },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CommandType {
    pub(crate) write: Write,
    pub(crate) restart: fn(&mut Context, Reader, &Codec) -> Result,
    pub(crate) check: fn(Reader, &Codec) -> Result,
}

impl CommandType {
    pub(crate) fn of<C: AsyncCommand>() -> Self {
        Self {
            write: |any, key, codec, snapshot| {
                codec.write(key, &cast::<CommandAdapter<C>>(any).command, snapshot)
            },
            restart: |ctx, reader, codec| ctx.start(reader.read::<C>(codec)?),
            check: |reader, codec| reader.read::<C>(codec).map(drop),
        }
    }
}

fn cast<T: 'static>(any: &dyn Any) -> &T {
    any.downcast_ref().expect("a name is registered for one type only")
}

/// The scenes, or the asynchronous commands, that a game may have any number of.
pub(crate) struct Types<T> {
    kind: &'static str,
    entries: Vec<(TypeId, Codec, T)>,
}

impl<T: Copy> Types<T> {
    pub(crate) fn add<Of: 'static>(&mut self, codec: Codec, entry: T) -> Result {
        codec.schema.validate()?;
        if self.by_name(codec.name()).is_ok() {
            return Err(GameError::Duplicate { kind: self.kind, name: codec.name().into() }.into());
        }
        self.entries.push((TypeId::of::<Of>(), codec, entry));
        Ok(())
    }

    pub(crate) fn by_name(&self, name: &str) -> Result<(&Codec, T)> {
        self.find(name, |_, codec| codec.name() == name)
    }

    pub(crate) fn by_type(&self, wanted: TypeId, type_name: &str) -> Result<(&Codec, T)> {
        self.find(type_name, |type_id, _| type_id == wanted)
    }

    pub(crate) fn name_of<Of: 'static>(&self) -> Result<Name> {
        Ok(self.by_type(TypeId::of::<Of>(), type_name::<Of>())?.0.name().into())
    }

    fn find(&self, name: &str, matches: impl Fn(TypeId, &Codec) -> bool) -> Result<(&Codec, T)> {
        let found = self.entries.iter().find(|(type_id, codec, _)| matches(*type_id, codec));
        found.map(|(_, codec, entry)| (codec, *entry)).ok_or_else(|| {
            let registered = self.entries.iter().map(|(_, codec, _)| codec.name()).collect();
            GameError::Unregistered { kind: self.kind, name: name.to_owned(), registered }.into()
        })
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            components: Vec::new(),
            registry: Registry::default(),
            messages: Vec::new(),
            utilities: Vec::new(),
            scenes: Types { kind: "scene", entries: Vec::new() },
            commands: Types { kind: "command", entries: Vec::new() },
            prototypes: HashMap::new(),
            system_draws: Vec::new(),
            transitions: Vec::new(),
            on_close: None,
        }
    }
}
