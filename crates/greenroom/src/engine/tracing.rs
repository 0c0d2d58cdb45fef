//! Tells a developer's [`Tracer`] of each call, and shows it the state between them.

use std::rc::Rc;

use greenroom_abstractions::{
    Call, CallGuard, ENGINE_SECTION, HAS_TOOLS, Owner, Panic, Result, Sections, Tracer,
    component_name,
};
use greenroom_core::CoreError;
use greenroom_media::Name;
use greenroom_state::Snapshot;

use super::snapshot::{Saved, scene_key};
use crate::Context;

#[derive(Default)]
pub(crate) struct Tracing {
    pub(super) tracer: Option<Rc<dyn Tracer>>,
    /// The asynchronous command that was polled last, and may still be lent.
    pub(super) polled: Option<Name>,
}

/// A call under way, which ends when this is dropped.
#[must_use]
pub(crate) struct Traced {
    tracer: Option<Rc<dyn Tracer>>,
    _call: CallGuard,
}

impl Drop for Traced {
    #[inline]
    fn drop(&mut self) {
        if HAS_TOOLS && let Some(tracer) = &self.tracer {
            tracer.leave();
        }
    }
}

impl Context {
    /// Marks the beginning of a call that may change the state, or that is worth timing.
    #[inline]
    pub(crate) fn trace(&self, call: Call, owner: Option<Owner>) -> Traced {
        let tracer = if HAS_TOOLS { self.tell_tracer(call, owner) } else { None };
        Traced { tracer, _call: call.enter() }
    }

    /// The same for one of a scene's or a component's own methods.
    #[inline]
    pub(super) fn trace_owner(&self, kind: &'static str, owner: Owner) -> Traced {
        self.trace(Call::Callback(kind, owner.name.as_str()), Some(owner))
    }

    /// Shows the state to the tracer, if there is one.
    #[inline]
    pub(crate) fn show_tracer(&self) {
        if HAS_TOOLS && let Some(tracer) = &self.tracing.tracer {
            tracer.look(&State(self));
        }
    }

    fn tell_tracer(&self, call: Call, owner: Option<Owner>) -> Option<Rc<dyn Tracer>> {
        let tracer = self.tracing.tracer.clone()?;
        tracer.look(&State(self));
        tracer.enter(call, owner);
        Some(tracer)
    }
}

/// Wraps the context, so that a game cannot reach these methods through it.
struct State<'a>(&'a Context);

impl Sections for State<'_> {
    fn scenes(&self) -> Vec<Owner> {
        self.0.stage.states().map(|(owner, _)| owner).collect()
    }

    fn capture(&self, key: &str, snapshot: &mut Snapshot) -> Result<bool> {
        snapshot.clear();
        Panic::catch(|| match (component_name(key), key.strip_prefix("commands/")) {
            (Some(name), _) => self.component(name, snapshot),
            (_, Some(index)) => self.command(index, key, snapshot),
            _ if key == ENGINE_SECTION => self.engine(snapshot),
            _ => self.scene(key, snapshot),
        })
    }
}

impl State<'_> {
    fn engine(&self, snapshot: &mut Snapshot) -> Result<bool> {
        let (ctx, mut saved) = (self.0, Saved::of(self.0));
        let commands = ctx.architecture.command_slots().filter_map(|(owner, command)| {
            Some((owner, command.map(|it| it.name()).or(ctx.tracing.polled)?))
        });
        saved.commands = commands.collect();
        saved.write(snapshot).map(|()| true)
    }

    fn component(&self, name: &str, snapshot: &mut Snapshot) -> Result<bool> {
        let found = self.0.catalog.components.iter().find(|it| it.codec.name() == name);
        match found.map_or(Ok(()), |component| (component.write)(component, self.0, snapshot)) {
            Err(error) if matches!(error.downcast_ref(), Some(CoreError::Lent(_))) => Ok(false),
            written => written.map(|()| true),
        }
    }

    fn scene(&self, key: &str, snapshot: &mut Snapshot) -> Result<bool> {
        let (stage, catalog) = (&self.0.stage, &self.0.catalog);
        let found = stage.states().find(|&(owner, _)| scene_key(owner) == key);
        let Some((owner, _)) = found else { return Ok(true) };
        let Some(scene) = stage.scene(owner) else { return Ok(false) };
        let (codec, scene_type) = catalog.scenes.by_name(&owner.name)?;
        (scene_type.write)(scene, key, codec, snapshot).map(|()| true)
    }

    fn command(&self, index: &str, key: &str, snapshot: &mut Snapshot) -> Result<bool> {
        let found = index.parse().ok().and_then(|it| self.0.architecture.command_slots().nth(it));
        let Some((_, command)) = found else { return Ok(true) };
        let Some(command) = command else { return Ok(false) };
        let (codec, command_type) = self.0.catalog.commands.by_name(&command.name())?;
        (command_type.write)(command, key, codec, snapshot).map(|()| true)
    }
}
