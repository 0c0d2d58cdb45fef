//! Everything in a snapshot must be claimed by the game that takes it, or it would be lost.

use greenroom_abstractions::{ENGINE_SECTION, Owner, Result, component_name};
use greenroom_core::Timers;
use greenroom_media::Name;
use greenroom_state::{Snapshot, Value};

use super::{
    Engine,
    catalog::Reader,
    snapshot::{Saved, command_key, scene_key},
    timers::SavedTimers,
};
use crate::GameError;

impl Engine {
    /// Reads all that a restore would, and changes nothing.
    pub(super) fn check(&self, snapshot: &Snapshot) -> Result {
        let (context, catalog, migrations) =
            (&self.context, &self.context.catalog, &mut Vec::new());
        let is_whole = snapshot.version(ENGINE_SECTION).is_some();
        let saved = is_whole.then(|| Saved::read(snapshot, migrations)).transpose()?;
        self.require_claimed(snapshot, saved.as_ref())?;

        let no_timers = Timers::default();
        let timers =
            SavedTimers { timers: saved.as_ref().map_or(&no_timers, |it| &it.timers), context };
        for component in &catalog.components {
            let key = component.key_in(snapshot);
            (component.check)(component, Reader { snapshot, key, migrations }, timers)?;
        }
        let Some(saved) = &saved else { return Ok(()) };
        for &owner in &saved.scenes {
            let (codec, scene_type) = catalog.scenes.by_name(&owner.name)?;
            let reader = Reader { snapshot, key: &scene_key(owner), migrations };
            (scene_type.check)(reader, codec, owner, timers)?;
        }
        for (index, &(owner, name)) in saved.commands.iter().enumerate() {
            if catalog.has_owner(owner) {
                let (codec, command_type) = catalog.commands.by_name(&name)?;
                let reader = Reader { snapshot, key: &command_key(index), migrations };
                (command_type.check)(reader, codec)?;
            }
        }
        Ok(())
    }

    /// Refuses a model or a system that the game neither has nor calls removed, unless there is
    /// nothing to lose: no field, no timer and no command.
    pub(super) fn require_claimed(&self, snapshot: &Snapshot, saved: Option<&Saved>) -> Result {
        let catalog = &self.context.catalog;
        for (key, name) in snapshot.keys().filter_map(|key| Some((key, component_name(key)?))) {
            let owner = Owner::named(Name::intern(name));
            if catalog.has_owner(owner) || catalog.registry.is_removed(name) {
                continue;
            }
            let owns_something = saved.is_some_and(|saved| {
                saved.timers.owned_by(owner).next().is_some()
                    || saved.commands.iter().any(|&(other, _)| other == owner)
            });
            let has_data = match snapshot.exact_value(key)? {
                Some(Value::Struct(fields)) => !fields.is_empty(),
                value => value != Some(Value::Unit),
            };
            if owns_something || has_data {
                let version = snapshot.version(key).unwrap_or(1);
                return Err(
                    GameError::Unclaimed { key: key.into(), name: owner.name, version }.into()
                );
            }
        }
        Ok(())
    }
}
