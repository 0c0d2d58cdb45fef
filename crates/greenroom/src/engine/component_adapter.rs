//! A game's components and commands, in the form that `greenroom-core` runs.

use std::{mem, task::Poll};

use greenroom_abstractions::{AssetRequest, Call, HAS_TOOLS, Owner, Phase, Result};
use greenroom_canvas::Canvas;
use greenroom_media::Name;
use greenroom_scene::Context as _;

use super::{
    Declaration, Engine,
    rebuild::{Fingerprint, Started},
    timers::SavedTimers,
};
use crate::{AsyncCommand, Context, Model, Setup, System, Utility};

/// A model, a system or a utility.
pub(crate) struct ComponentAdapter<T> {
    pub(crate) value: T,
    owner: Owner,
    methods: Methods<T>,
    /// What its `setup` declared, until its assets are there.
    declared: Option<(Vec<Declaration>, Fingerprint)>,
    /// Whether the value has finished starting, and has not been destroyed.
    pub(super) has_started: bool,
}

struct Methods<T> {
    setup: fn(&T, &mut Setup<T>) -> Result,
    rebuild: fn(&mut T, &Context) -> Result,
    init: fn(&mut T, &mut Context) -> Result,
    poll_init: fn(&mut T, &mut Context) -> Result<Poll<()>>,
    on_phase: fn(&mut T, Phase, &mut Context),
    destroy: fn(&mut T, &mut Context) -> Result,
}

/// The three traits spell these alike, and a utility's take the context read-only.
macro_rules! methods {
    ($rebuild:expr) => {
        Methods {
            setup: T::setup,
            rebuild: $rebuild,
            init: |this, ctx| this.init(ctx),
            poll_init: |this, ctx| this.poll_init(ctx),
            on_phase: |this, phase, ctx| this.on_phase(phase, ctx),
            destroy: |this, ctx| this.destroy(ctx),
        }
    };
}

impl<T: Model> ComponentAdapter<T> {
    pub(crate) fn model(value: T) -> Self {
        Self::new(value, T::schema().name().into(), methods!(T::rebuild))
    }
}

impl<T: System> ComponentAdapter<T> {
    pub(crate) fn system(value: T) -> Self {
        Self::new(value, T::schema().name().into(), methods!(T::rebuild))
    }

    pub(crate) fn draw(ctx: &Context, canvas: &mut Canvas) -> Result {
        let this = ctx.architecture.get::<Self>()?;
        let _call = ctx.trace_owner("`draw` of the system", this.owner);
        this.value.draw(ctx, canvas)
    }
}

impl<T: Utility> ComponentAdapter<T> {
    pub(crate) fn utility(value: T) -> Self {
        Self::new(value, Name::of::<T>(), methods!(|_, _| Ok(())))
    }
}

impl<T> ComponentAdapter<T> {
    fn new(value: T, name: Name, methods: Methods<T>) -> Self {
        Self { value, owner: Owner::named(name), methods, declared: None, has_started: false }
    }

    pub(super) fn swap(&mut self, other: &mut Self) {
        mem::swap(&mut self.value, &mut other.value);
        mem::swap(&mut self.has_started, &mut other.has_started);
    }

    /// Refuses a saved value that would leave one of its saved timers without a handler.
    pub(super) fn check_timers(&self, saved: &T, timers: SavedTimers) -> Result
    where
        T: 'static,
    {
        timers.require_claimed(self.owner, |setup| (self.methods.setup)(saved, setup))
    }

    fn is_restored(&self, engine: &Engine) -> bool {
        engine.restored.as_ref().is_some_and(|restored| restored.contains(&self.owner.name))
    }
}

impl<T: 'static> greenroom_core::Component<Engine> for ComponentAdapter<T> {
    fn name(&self) -> Name {
        self.owner.name
    }

    fn init(&mut self, engine: &mut Engine) -> Result {
        let (wanted, declared) = Setup::run(&engine.context, self.owner, |setup| {
            (self.methods.setup)(&self.value, setup)
        })?;
        let fingerprint = Fingerprint::of(&wanted, &declared);
        self.declared = Some((declared, fingerprint));
        if !wanted.is_empty() {
            let owner = self.owner;
            engine.request_assets(AssetRequest::Require { owner, transition: None, wanted });
        }
        Ok(())
    }

    fn poll_init(&mut self, engine: &mut Engine) -> Result<Poll<()>> {
        let _call = engine.context.trace_owner("`init` or `poll_init` of", self.owner);
        if engine.context.assets.poll(self.owner)?.is_pending() {
            return Ok(Poll::Pending);
        }
        let is_restored = self.is_restored(engine);
        if let Some((declared, fingerprint)) = self.declared.take() {
            engine.apply(declared)?;
            let started = Started::new(
                fingerprint,
                |lent, owner, ctx| {
                    let Some(this) = lent.downcast_ref::<Self>() else { return Ok(<_>::default()) };
                    Setup::run(ctx, owner, |setup| (this.methods.setup)(&this.value, setup))
                },
                |lent, ctx| {
                    let this = lent.downcast_mut::<Self>();
                    this.map_or(Ok(()), |this| (this.methods.rebuild)(&mut this.value, ctx))
                },
            );
            engine.build(self.owner, self, started)?;
            if !is_restored {
                (self.methods.init)(&mut self.value, engine.context.of(self.owner))?;
            }
        }
        self.has_started = is_restored
            || (self.methods.poll_init)(&mut self.value, engine.context.of(self.owner))?.is_ready();
        Ok(if self.has_started { Poll::Ready(()) } else { Poll::Pending })
    }

    fn on_phase(&mut self, phase: Phase, engine: &mut Engine) {
        if !self.is_restored(engine) {
            (self.methods.on_phase)(&mut self.value, phase, engine.context.of(self.owner));
        }
    }

    fn destroy(&mut self, engine: &mut Engine) -> Result {
        if !mem::take(&mut self.has_started) {
            return Ok(());
        }
        let _call = Call::Callback("`destroy` of", self.owner.name.as_str()).enter();
        (self.methods.destroy)(&mut self.value, engine.context.of(self.owner))
    }
}

impl<T: System> greenroom_core::System<Engine> for ComponentAdapter<T> {
    fn update(&mut self, engine: &mut Engine) -> Result {
        let _call = engine.context.trace_owner("`update` of the system", self.owner);
        self.value.update(engine.context.of(self.owner))
    }
}

/// An asynchronous command under way.
pub(crate) struct CommandAdapter<T> {
    pub(crate) command: T,
    pub(crate) name: Name,
    pub(crate) owner: Owner,
}

impl<T: AsyncCommand> greenroom_core::AsyncCommand<Engine> for CommandAdapter<T> {
    fn name(&self) -> Name {
        self.name
    }

    fn poll(&mut self, engine: &mut Engine) -> Result<Poll<()>> {
        if HAS_TOOLS {
            engine.context.tracing.polled = Some(self.name);
        }
        let call = Call::Callback("`poll` of the command", self.name.as_str());
        let _call = engine.context.trace(call, Some(self.owner));
        self.command.poll(engine.context.of(self.owner))
    }
}
