//! Where the game-side crates are joined. They are generic over [`Engine`], which only wraps the
//! [`Context`], so that a game cannot reach their driving methods through it.

mod catalog;
mod claims;
mod component_adapter;
mod edit;
mod ending;
mod listeners;
mod messages;
mod orders;
mod rebuild;
mod runtime;
mod scene_adapter;
mod snapshot;
mod timers;
mod tracing;
mod utilities;

use std::any::Any;

pub(crate) use catalog::{Catalog, CommandType, ComponentType, Kind, SceneType};
pub(crate) use component_adapter::{CommandAdapter, ComponentAdapter};
use greenroom_abstractions::{
    AssetRequest, LendsOwners, Owner, Panic, Problem, Request, Result, RuntimeEvent, Supervisor,
};
use greenroom_canvas::Canvas;
use greenroom_core::{Architecture, CoreError, Lifecycle, Timer};
use greenroom_events::{EventBus, Terms};
use greenroom_media::Name;
use greenroom_scene::{Context as _, SceneError, Stage, SwitchReport};
use greenroom_state::Snapshot;
pub(crate) use listeners::{EventType, Listeners};
pub(crate) use messages::MessageType;
pub(crate) use runtime::Runtime;
pub(crate) use scene_adapter::SceneAdapter;
pub(crate) use timers::TimerHandlers;
pub(crate) use tracing::Tracing;
pub(crate) use utilities::UtilityType;

use crate::Context;

pub(crate) struct Engine {
    pub(crate) context: Context,
    /// While a restored game starts up: the components that must not start again.
    restored: Option<Vec<Name>>,
    pub(crate) declared_tools: orders::DeclaredTools,
    /// The `rebuild` of each owner that has its assets, in the order in which they started.
    rebuilds: Vec<(Owner, rebuild::Started)>,
    /// Set once the scenes begin to leave for good.
    ending: Option<ending::Ending>,
}

type Apply = Box<dyn FnOnce(&mut Engine, Terms) -> Result>;

/// Something that a `setup` declared, which is carried out when its owner's assets are there.
pub(crate) struct Declaration {
    pub(crate) terms: Terms,
    /// The timer that it handles, renames or removes.
    pub(crate) timer: Option<Name>,
    /// A hash of its kind and its handler.
    pub(crate) made_of: u64,
    pub(crate) apply: Apply,
}

impl Engine {
    fn new(mut context: Context) -> Self {
        context.bus.on(TimerHandlers::call);
        Self {
            context,
            restored: None,
            declared_tools: Default::default(),
            rebuilds: Vec::new(),
            ending: None,
        }
    }

    /// Makes a change between two ticks, and delivers the events that it sends. On a failure the
    /// state is as it was.
    fn transact<R>(&mut self, change: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        // A checkpoint cannot put back a scene that is being prepared.
        if let Some(route) = self.context.stage.switching() {
            return Err(SceneError::Busy(route.id).into());
        }
        let checkpoint = self.checkpoint()?;
        Panic::catch(|| {
            let result = change(self)?;
            self.settle().map(|()| result)
        })
        .or_else(|error| {
            self.context.stage.withdraw();
            self.roll_back(checkpoint).and(Err(error))
        })
    }

    fn apply(&mut self, declarations: Vec<Declaration>) -> Result {
        declarations
            .into_iter()
            .try_for_each(|declaration| (declaration.apply)(self, declaration.terms))
    }

    /// Calls a handler with its owner, which is a scene or a component of type `T`.
    pub(crate) fn call_owner<T: 'static, R>(
        &mut self,
        owner: Owner,
        handler: impl FnOnce(&mut T, &mut Context) -> Result<R>,
    ) -> Result<R> {
        let (mut handler, mut output) = (Some(handler), None);
        self.lend_owner(owner, &mut |lent, context| {
            let value = match owner.instance {
                0 => lent.downcast_mut::<ComponentAdapter<T>>().map(|adapter| &mut adapter.value),
                _ => lent.downcast_mut::<SceneAdapter<T>>().map(|adapter| &mut adapter.scene),
            };
            if let Some((value, handler)) = value.zip(handler.take()) {
                output = Some(handler(value, context)?);
            }
            Ok(())
        })?;
        output.ok_or_else(|| CoreError::Lent(owner.name).into())
    }

    /// Lends an owner of any type. This is not generic, so a game does not compile it for each handler.
    fn lend_owner(
        &mut self,
        owner: Owner,
        with: &mut dyn FnMut(&mut dyn Any, &mut Context) -> Result,
    ) -> Result {
        self.lend(owner, |lent, engine| with(lent, engine.context.of(owner))).unwrap_or(Ok(()))
    }
}

impl Supervisor for Engine {
    fn announce(&mut self, event: RuntimeEvent) {
        self.context.show_tracer();
        // To a restored game, its start-up happened long ago.
        if self.restored.is_none() {
            self.context.outbox.events.push(event.clone());
            self.context.bus.send(event);
        }
    }

    fn settle(&mut self) -> Result {
        self.context.show_tracer();
        EventBus::dispatch(self)?;
        self.context.show_tracer();
        Ok(())
    }

    fn release(&mut self, owner: Owner) {
        self.context.architecture.release(owner);
        self.context.bus.release(owner);
        self.declared_tools.release(owner);
        self.rebuilds.retain(|&(other, _)| other != owner);
        self.context.timer_handlers.release(owner);
        self.context.listeners.release(owner);
        self.context.music.retain(|&(other, _)| other != owner);
        self.context.sounds.retain(|other| other != owner);
        self.context.wishes.retain(|other| other != owner);
        if owner.instance == 0 {
            // The stage closes a scene's session itself.
            self.request_assets(AssetRequest::Release(owner));
        }
    }

    fn is_suspended(&self, owner: Owner) -> bool {
        self.context.stage.is_covered(owner)
    }
}

impl LendsOwners for Engine {
    fn lend<R>(
        &mut self,
        owner: Owner,
        with: impl FnOnce(&mut dyn Any, &mut Self) -> Result<R>,
    ) -> Option<Result<R>> {
        match owner.instance {
            0 => self.lend_component(owner, with),
            _ => Stage::lend_scene(self, owner, with),
        }
    }
}

impl greenroom_core::Context for Engine {
    fn on_timer(&mut self, timer: Timer) {
        self.context.bus.send(timer);
    }
}

impl greenroom_scene::Context for Engine {
    type Canvas<'a> = Canvas<'a>;
    /// The state, and how many requests were waiting.
    type Checkpoint = (Snapshot, usize);

    fn stage(&self) -> &Stage<Self> {
        &self.context.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Self> {
        &mut self.context.stage
    }

    fn checkpoint(&mut self) -> Result<Self::Checkpoint> {
        // The event that says that this switch has started must not be dropped with it.
        self.settle()?;
        self.context.flush_copied();
        let mut snapshot = Snapshot::default();
        self.capture(&mut snapshot)?;
        Ok((snapshot, self.context.outbox.requests.len()))
    }

    fn roll_back(&mut self, (snapshot, requests): Self::Checkpoint) -> Result {
        let tick = self.context.clock().tick();
        let call = greenroom_abstractions::Call::Host("the rollback after a failure", tick);
        let _call = self.context.trace(call, None);
        self.context.bus.discard_queued();
        self.context.flush_copied();
        self.context.outbox.requests.truncate(requests);
        self.rewind(&snapshot)?;
        self.rebuild()
    }

    fn request_assets(&mut self, request: AssetRequest) {
        match request {
            AssetRequest::Require { owner, ref wanted, .. } if !wanted.is_empty() => {
                self.context.assets.wait_for(owner)
            }
            AssetRequest::Release(owner) => self.context.assets.forget(owner),
            _ => {}
        }
        self.context.outbox.requests.push(Request::Assets(request));
    }

    fn on_switched(&mut self, report: &SwitchReport) {
        if let Some(error) = report.error.as_ref().filter(|_| self.context.stage.top().is_some()) {
            self.context.outbox.problems.push(Problem::Switch(report.route.id, error.clone()));
        }
        self.context.bus.send(report.clone());
    }
}

impl AsRef<Architecture<Self>> for Engine {
    fn as_ref(&self) -> &Architecture<Self> {
        &self.context.architecture
    }
}

impl AsMut<Architecture<Self>> for Engine {
    fn as_mut(&mut self) -> &mut Architecture<Self> {
        &mut self.context.architecture
    }
}

impl AsMut<EventBus<Self>> for Engine {
    fn as_mut(&mut self) -> &mut EventBus<Self> {
        &mut self.context.bus
    }
}
