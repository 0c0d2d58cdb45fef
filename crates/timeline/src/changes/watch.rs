//! Reads one value between the callbacks of a copy of the game.

use std::{cell::RefCell, mem};

use greenroom_abstractions::{
    Call, ENGINE_SECTION, Name, Order, Owner, Playable, Result, Sections, Tracer,
};
use greenroom_state::Snapshot;
use miette::Report;
use serde_json::Value;

use super::{
    log::Write,
    target::Target,
    writers::{ENGINE, Writers},
};
use crate::Entry;

const SWITCH: &str = "a scene switch";

pub(super) struct Watch(RefCell<Watching>);

struct Watching {
    target: Target,
    writers: Writers,
    /// Whether the game's code has run since the last reading, or may have.
    is_dirty: bool,
    /// The scene that the path named then.
    scene: Option<Owner>,
    /// Whether that scene would be gone for good if it were missing. Until it is first called it
    /// may be the target of a switch, which is off the stage while the switch is worked on.
    is_placed: bool,
    /// The section and the value as they were then. At first the section is not known.
    section: Option<Snapshot>,
    value: Option<Value>,
    spare: Snapshot,
    writes: Vec<Write>,
    failure: Option<Report>,
}

impl Watch {
    /// The game has this `value` now.
    pub(super) fn new(target: Target, value: Option<Value>) -> Self {
        Self(RefCell::new(Watching {
            target,
            writers: Writers::default(),
            is_dirty: true,
            scene: None,
            is_placed: false,
            section: None,
            value,
            spare: Snapshot::default(),
            writes: Vec::new(),
            failure: None,
        }))
    }

    /// Notes that an entry is about to reach the game.
    pub(super) fn begin(&self, entry: &Entry) {
        let command = |id| Call::Callback("the palette command", id);
        let call = match entry {
            Entry::Order(Order::Goto(_)) => command("scene.goto"),
            Entry::Order(Order::Push(_)) => command("scene.push"),
            Entry::Order(Order::Pop) => command("scene.pop"),
            Entry::Order(Order::Run { id, .. }) => command(Name::intern(id).as_str()),
            Entry::State(_) | Entry::Models(_) => Call::Host("a load", 0),
            // These name their own calls.
            Entry::Tick(_) | Entry::Edit(_) | Entry::Order(Order::Set { .. }) => {
                Call::Host(Call::TICK, 0)
            }
        };
        self.enter(call, None);
    }

    /// Gives what that entry wrote.
    pub(super) fn end(&self, game: &dyn Playable) -> Result<Vec<Write>> {
        let was_placed = mem::replace(&mut self.0.borrow_mut().is_placed, true);
        game.show_tracer();
        let this = &mut *self.0.borrow_mut();
        this.is_placed &= was_placed;
        this.writers.leave();
        this.writers.note_read();
        this.failure.take().map_or(Ok(mem::take(&mut this.writes)), Err)
    }
}

impl Tracer for Watch {
    fn enter(&self, call: Call, owner: Option<Owner>) {
        let this = &mut *self.0.borrow_mut();
        this.writers.enter(call, owner);
        this.is_placed |= owner.is_some() && owner == this.scene;
        this.is_dirty = true;
    }

    fn leave(&self) {
        let this = &mut *self.0.borrow_mut();
        this.writers.leave();
        this.is_dirty = true;
    }

    fn look(&self, state: &dyn Sections) {
        let this = &mut *self.0.borrow_mut();
        if this.failure.is_none() {
            this.failure = this.look(state).err();
        }
    }
}

impl Watching {
    fn look(&mut self, state: &dyn Sections) -> Result {
        if self.target.is_in_scene() {
            return self.look_at_scene(state);
        }
        let key = self.target.section().to_owned();
        if self.is_dirty || self.writers.is_in_call() || key == ENGINE_SECTION {
            self.is_dirty = !self.read(state, &key, None)?;
        }
        Ok(())
    }

    /// Captures a scene only if it may have changed, because it is often most of the state.
    fn look_at_scene(&mut self, state: &dyn Sections) -> Result {
        let scene = state.scenes().into_iter().rfind(|&scene| self.target.names(scene));
        let instance = |scene: Option<Owner>| scene.map(|scene| scene.instance);
        let is_missing = instance(scene) < instance(self.scene);
        let may_have_changed = match scene {
            _ if is_missing => self.is_placed,
            _ if scene != self.scene || self.section.is_none() => true,
            scene => scene.is_some_and(|scene| self.writers.may_reach(scene)),
        };
        if !may_have_changed {
            self.writers.note_read();
            return Ok(());
        }
        let key = scene.map_or_else(|| self.target.section().into(), |it| format!("scenes/{it}"));
        if self.read(state, &key, is_missing.then_some(SWITCH))? && scene != self.scene {
            (self.scene, self.is_placed) = (scene, false);
        }
        Ok(())
    }

    /// Notes a write if the value is another, `by` this writer if it is known. Says whether the
    /// section could be read.
    fn read(&mut self, state: &dyn Sections, key: &str, by: Option<&str>) -> Result<bool> {
        if !state.capture(key, &mut self.spare)? {
            self.writers.note_lent();
            return Ok(false);
        }
        if self.section.as_ref() != Some(&self.spare) {
            let value = self.target.read(&self.spare)?;
            mem::swap(self.section.get_or_insert_default(), &mut self.spare);
            if value != self.value {
                let by = by.map(String::from).or_else(|| self.writers.describe());
                self.value.clone_from(&value);
                self.writes.push(Write { value, by: by.unwrap_or_else(|| ENGINE.into()) });
            }
        }
        self.writers.note_read();
        Ok(true)
    }
}
