//! A whole game as a snapshot. Its sections are `engine`, `models/NAME`, `systems/NAME`,
//! `scenes/NAME#ID` and `commands/INDEX`.

mod in_place;

use std::mem::swap;

use greenroom_abstractions::{Cue, ENGINE_SECTION, Owner, Result};
use greenroom_core::{Clock, Random, Timers};
use greenroom_entities::Registry;
use greenroom_media::Name;
use greenroom_scene::Layout;
use greenroom_state::{Schema, Snapshot};
pub(super) use in_place::CAN_ROLL_BACK;
use serde::{Deserialize, Serialize};

use super::{
    Engine,
    catalog::{Codec, Reader, Swap},
    listeners::Muted,
    scene_adapter::AnyScene,
};
use crate::{Context, input::Devices, sound::Sounds, window::WindowWishes};

/// The engine's own state, and the index of the other sections.
#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    clock: Clock,
    random: Random,
    pub(super) timers: Timers,
    input: Devices,
    muted: Muted,
    #[serde(default)]
    music: Vec<(Owner, Cue)>,
    #[serde(default, skip_serializing_if = "Sounds::is_empty")]
    sounds: Sounds,
    #[serde(default, skip_serializing_if = "WindowWishes::is_empty")]
    window: WindowWishes,
    pub(super) stage: Layout,
    pub(super) scenes: Vec<Owner>,
    pub(super) commands: Vec<(Owner, Name)>,
}

impl Saved {
    pub(super) fn of(ctx: &Context) -> Self {
        let architecture = &ctx.architecture;
        Self {
            clock: architecture.clock.clone(),
            random: architecture.random.clone(),
            timers: architecture.timers.clone(),
            input: ctx.input.devices.clone(),
            muted: ctx.listeners.muted.clone(),
            music: ctx.music.clone(),
            sounds: ctx.sounds.clone(),
            window: ctx.wishes.clone(),
            stage: ctx.stage.layout(),
            scenes: ctx.stage.states().map(|(owner, _)| owner).collect(),
            commands: architecture
                .commands()
                .map(|(owner, command)| (owner, command.name()))
                .collect(),
        }
    }

    /// Drops the timers, the sounds and the rest of what other owners have.
    pub(super) fn retain(&mut self, keep: impl Fn(Owner) -> bool + Copy) {
        self.timers.retain(|timer| keep(timer.owner));
        self.music.retain(|&(owner, _)| keep(owner));
        self.muted.retain(keep);
        self.sounds.retain(keep);
        self.window.retain(keep);
    }

    pub(super) fn write(&self, snapshot: &mut Snapshot) -> Result {
        Ok(snapshot.write(ENGINE_SECTION, &schema(), self)?)
    }

    pub(super) fn read(snapshot: &Snapshot, migrations: &mut Vec<String>) -> Result<Self> {
        let codec = Codec { schema: schema(), registry: Registry::default() };
        Reader { snapshot, key: ENGINE_SECTION, migrations }.read(&codec)
    }

    /// Exchanges all but its stage and its index for what the game has.
    fn exchange(&mut self, ctx: &mut Context) {
        swap(&mut self.clock, &mut ctx.architecture.clock);
        swap(&mut self.random, &mut ctx.architecture.random);
        swap(&mut self.timers, &mut ctx.architecture.timers);
        swap(&mut self.input, &mut ctx.input.devices);
        swap(&mut self.muted, &mut ctx.listeners.muted);
        swap(&mut self.music, &mut ctx.music);
        swap(&mut self.sounds, &mut ctx.sounds);
        swap(&mut self.window, &mut ctx.wishes);
    }
}

pub(super) fn schema() -> Schema {
    Schema::new(ENGINE_SECTION, 1)
}

pub(super) fn scene_key(owner: Owner) -> String {
    format!("scenes/{owner}")
}

pub(super) fn command_key(index: usize) -> String {
    format!("commands/{index}")
}

/// Scenes that have been read, and wait for the architecture to be ready.
pub(super) struct PendingScenes {
    pub(super) layout: Layout,
    pub(super) scenes: Vec<(Owner, AnyScene)>,
}

impl Engine {
    pub(super) fn capture(&self, snapshot: &mut Snapshot) -> Result {
        let ctx = &self.context;
        let (architecture, catalog) = (&ctx.architecture, &ctx.catalog);
        let saved = Saved::of(ctx);
        snapshot.clear();
        saved.write(snapshot)?;
        for component in &catalog.components {
            (component.write)(component, ctx, snapshot)?;
        }
        for (owner, scene) in
            saved.scenes.iter().filter_map(|&owner| Some((owner, ctx.stage.scene(owner)?)))
        {
            let (codec, scene_type) = catalog.scenes.by_name(&owner.name)?;
            (scene_type.write)(scene, &scene_key(owner), codec, snapshot)?;
        }
        for (index, (_, command)) in architecture.commands().enumerate() {
            let (codec, command_type) = catalog.commands.by_name(&command.name())?;
            (command_type.write)(command, &command_key(index), codec, snapshot)?;
        }
        Ok(())
    }

    /// Puts a running game back to a snapshot that was taken with the same scenes on the stack.
    pub(super) fn rewind(&mut self, snapshot: &Snapshot) -> Result {
        let migrations = &mut Vec::new();
        let (saved, _) = self.restore_all_but_scenes(snapshot, migrations)?;
        for owner in saved.scenes {
            let (codec, scene_type) = self.context.catalog.scenes.by_name(&owner.name)?;
            let (codec, key) = (codec.clone(), &scene_key(owner));
            (scene_type.overwrite)(self, owner, Reader { snapshot, key, migrations }, &codec)?;
        }
        Ok(())
    }

    /// Fills a new game from a snapshot, which another build may have taken.
    pub(super) fn resume(
        &mut self,
        snapshot: &Snapshot,
        migrations: &mut Vec<String>,
    ) -> Result<PendingScenes> {
        let (saved, restored) = self.restore_all_but_scenes(snapshot, migrations)?;
        self.restored = Some(restored);

        let catalog = &self.context.catalog;
        let read = |owner: Owner| {
            let (codec, scene_type) = catalog.scenes.by_name(&owner.name)?;
            Ok((
                owner,
                (scene_type.read)(Reader { snapshot, key: &scene_key(owner), migrations }, codec)?,
            ))
        };
        Ok(PendingScenes {
            layout: saved.stage,
            scenes: saved.scenes.into_iter().map(read).collect::<Result<_>>()?,
        })
    }

    /// Replaces the snapshot's contents with the chosen models and systems.
    pub(super) fn capture_components(
        &self,
        is_chosen: impl Fn(Name) -> bool,
        snapshot: &mut Snapshot,
    ) -> Result {
        snapshot.clear();
        let components = self.context.catalog.components.iter();
        let mut chosen = components.filter(|component| is_chosen(component.codec.name().into()));
        chosen.try_for_each(|component| (component.write)(component, &self.context, snapshot))
    }

    /// Reads each model and system that the snapshot has, and replaces none yet.
    pub(super) fn read_components(
        &self,
        snapshot: &Snapshot,
        saved: Option<&Saved>,
        migrations: &mut Vec<String>,
    ) -> Result<Vec<(Name, Swap)>> {
        self.require_claimed(snapshot, saved)?;
        let mut read = Vec::new();
        for component in &self.context.catalog.components {
            let key = component.key_in(snapshot);
            let swap = (component.read)(component, Reader { snapshot, key, migrations })?;
            read.extend(swap.map(|swap| (Name::new(component.codec.name()), swap)));
        }
        Ok(read)
    }

    /// Gives the engine's section, and the names of the components that the snapshot had.
    fn restore_all_but_scenes(
        &mut self,
        snapshot: &Snapshot,
        migrations: &mut Vec<String>,
    ) -> Result<(Saved, Vec<Name>)> {
        let mut saved = Saved::read(snapshot, migrations)?;
        let read = self.read_components(snapshot, Some(&saved), migrations)?;

        let ctx = &mut self.context;
        let restored = read.into_iter().map(|(name, mut swap)| swap(ctx).map(|()| name));
        let restored = restored.collect::<Result<Vec<_>>>()?;
        saved.exchange(ctx);
        self.restore_owned(&saved, &restored, snapshot, migrations)?;
        Ok((saved, restored))
    }

    /// Starts the saved commands again, and drops what has no owner among the `restored`.
    fn restore_owned(
        &mut self,
        saved: &Saved,
        restored: &[Name],
        snapshot: &Snapshot,
        migrations: &mut Vec<String>,
    ) -> Result {
        let ctx = &mut self.context;
        let architecture = &mut ctx.architecture;
        // What a component owned goes with it when it is removed from the game.
        // `on_close` is no component, and owns what it starts as `game`.
        let closer = ctx.catalog.on_close.map(|_| Context::game_owner());
        let exists = |owner: Owner| {
            owner.instance > 0 || restored.contains(&owner.name) || Some(owner) == closer
        };
        architecture.timers.retain(|timer| exists(timer.owner));
        ctx.listeners.muted.retain(exists);
        ctx.music.retain(|&(owner, _)| exists(owner));
        ctx.sounds.retain(exists);
        ctx.wishes.retain(exists);
        architecture.cancel_commands(|_| true);
        for (index, &(owner, name)) in
            saved.commands.iter().enumerate().filter(|(_, (owner, _))| exists(*owner))
        {
            let (codec, command_type) = ctx.catalog.commands.by_name(&name)?;
            let (codec, key) = (codec.clone(), &command_key(index));
            (command_type.restart)(ctx.of(owner), Reader { snapshot, key, migrations }, &codec)?;
        }
        Ok(())
    }
}
