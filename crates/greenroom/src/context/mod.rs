mod borrow;
mod saves;
mod scenes;
mod sound;
mod time;
mod ui;

use std::{cell::Cell, fmt::Display};

pub use borrow::{Events, Parts};
use glam::{Affine3A, Vec2};
use greenroom_abstractions::{
    AssetRef, Call, Cue, Envelope, Handle, Message, Outbox, Owner, Phase, Request, Result,
};
use greenroom_canvas::{CanvasCache, ModelInstance, PoseSource, Window};
use greenroom_core::{Architecture, Config, Random};
use greenroom_events::EventBus;
use greenroom_media::Model3d;
use greenroom_scene::Stage;
use log::Level;
pub use saves::Models;

use crate::{
    AsyncCommand, Command, Input, Loadable, Model, Query, System,
    assets::Assets,
    engine::{Catalog, CommandAdapter, Engine, EventType, Listeners, TimerHandlers, Tracing},
    sound::Sounds,
    window::WindowWishes,
};

/// The game, as it is lent to a scene, a system or a command for the length of one call.
///
/// Whoever is being called is the *owner* of the timers and commands that it starts. They end when
/// it does.
pub struct Context {
    pub(crate) architecture: Architecture<Engine>,
    pub(crate) bus: EventBus<Engine>,
    pub(crate) stage: Stage<Engine>,
    pub(crate) catalog: Catalog,
    pub(crate) assets: Assets,
    pub(crate) input: Input,
    pub(crate) listeners: Listeners,
    pub(crate) timer_handlers: TimerHandlers,
    /// Each owner's music. Only the last plays.
    pub(crate) music: Vec<(Owner, Cue)>,
    pub(crate) sounds: Sounds,
    pub(crate) wishes: WindowWishes,
    /// Text for the clipboard, on its way to the outbox.
    pub(crate) copied: Cell<Option<String>>,
    pub(crate) canvas_cache: CanvasCache,
    pub(crate) outbox: Outbox,
    pub(crate) owner: Owner,
    pub(crate) between: Cell<f32>,
    pub(crate) tracing: Tracing,
}

impl Context {
    pub(crate) fn new(config: Config, input: Input) -> Self {
        Self {
            architecture: Architecture::new(config),
            bus: EventBus::default(),
            stage: Stage::default(),
            catalog: Catalog::default(),
            assets: Assets::default(),
            input,
            listeners: Listeners::default(),
            timer_handlers: TimerHandlers::default(),
            music: Vec::new(),
            sounds: Sounds::default(),
            wishes: WindowWishes::default(),
            copied: Cell::default(),
            canvas_cache: CanvasCache::default(),
            outbox: Outbox::default(),
            owner: Self::game_owner(),
            between: Cell::new(1.0),
            tracing: Tracing::default(),
        }
    }

    /// Stands for the game itself, in a call that no scene or component owns.
    pub(crate) fn game_owner() -> Owner {
        Owner::named("game")
    }

    /// The context, for a call to this owner.
    pub(crate) fn of(&mut self, owner: Owner) -> &mut Self {
        self.owner = owner;
        self
    }

    /// A model.
    pub fn model<M: Model>(&self) -> Result<&M> {
        Ok(self.architecture.get()?)
    }

    /// A model, to change. [`borrow`](Self::borrow) lends several at once.
    pub fn model_mut<M: Model>(&mut self) -> Result<&mut M> {
        Ok(self.architecture.get_mut()?)
    }

    /// Another system.
    pub fn system<S: System>(&self) -> Result<&S> {
        Ok(self.architecture.get()?)
    }

    /// A utility, by its type or by a trait that it was [exposed](crate::Game::expose) as.
    pub fn utility<U: ?Sized + 'static>(&self) -> Result<&U> {
        Ok(self.architecture.get()?)
    }

    /// A loaded asset.
    pub fn asset<A: Loadable>(&self, handle: Handle<A>) -> Result<&A::Value> {
        self.assets.get(handle)
    }

    /// Poses a model as [`Canvas::model_instance`](crate::canvas::Canvas::model_instance) does, so
    /// that a tick can ask where its joints are.
    pub fn model_instance<'a>(
        &'a self,
        model: impl Into<AssetRef<'a, Model3d>>,
        transform: Affine3A,
        pose: impl PoseSource,
    ) -> ModelInstance<'a> {
        ModelInstance::new(&self.assets.loaded, model, transform, pose)
    }

    /// What the player is doing. In a game with [`Players`](crate::Players), what anyone is.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The window's size, in logical pixels.
    pub fn window_size(&self) -> Vec2 {
        self.input.devices.window
    }

    /// The window's size and scale factor, which a camera needs to find what is under the pointer.
    pub fn window(&self) -> Window {
        Window { size: self.window_size(), scale: self.input.devices.scale.unwrap_or(1.0) }
    }

    /// The seeded random source. Use no other, or a run cannot be repeated.
    pub fn random(&mut self) -> &mut Random {
        &mut self.architecture.random
    }

    /// Runs a command.
    pub fn run<C: Command>(&mut self, command: C) -> Result<C::Output> {
        let call = self.trace(Call::Callback("the command", std::any::type_name::<C>()), None);
        let output = command.run(self);
        drop(call);
        self.show_tracer();
        output
    }

    /// Starts a command that is polled once a tick, before the systems, until it is done.
    pub fn start<C: AsyncCommand>(&mut self, command: C) -> Result {
        let name = self.catalog.commands.name_of::<C>()?;
        self.architecture.start(self.owner, CommandAdapter { command, name, owner: self.owner });
        Ok(())
    }

    /// Answers a query.
    pub fn query<Q: Query>(&self, query: Q) -> Result<Q::Output> {
        query.ask(self)
    }

    /// Queues an event of any type. It is delivered when the caller returns, within this tick.
    pub fn send<E: 'static>(&mut self, event: E) {
        self.bus.send(event);
    }

    /// Sends a message to the host's service for its type, after this tick.
    pub fn post(&mut self, message: &impl Message) -> Result {
        self.outbox.requests.push(Request::Post(Envelope::new(message)?));
        Ok(())
    }

    /// Stops the caller's handlers of `E`.
    pub fn unsubscribe<E: 'static>(&mut self) {
        self.listeners.mute(self.owner, EventType::of::<E>());
    }

    /// Starts the caller's handlers of `E` again, including those that were declared with [`once`](crate::Setup::once).
    pub fn resubscribe<E: 'static>(&mut self) {
        self.listeners.unmute(self.owner, EventType::of::<E>());
    }

    /// Where the game is in its life.
    pub fn phase(&self) -> Phase {
        self.architecture.phase()
    }

    /// Logs, if the game's [`log_level`](crate::Game::log_level) allows it.
    pub fn log(&self, level: Level, message: impl Display) {
        self.architecture.log(level, message);
    }

    /// Asks the host to change to its other renderer. If it cannot, it says why and stays.
    pub fn switch_renderer(&mut self) {
        self.outbox.requests.push(Request::SwitchRenderer);
    }

    /// Asks the host to end the game after this tick.
    pub fn quit(&mut self) {
        self.outbox.requests.push(Request::Quit);
    }
}
