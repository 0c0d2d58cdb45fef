#[cfg(any(feature = "physics", feature = "physics3d"))]
mod physics;
mod probes;

use std::{any::Any, hash::Hash, marker::PhantomData, rc::Rc};

use greenroom_abstractions::{Call, Handle, Message, Owner, Panel, Result, Wanted};
use greenroom_core::Timer;
use greenroom_events::{Change, EventBus, Flow, Terms};
use greenroom_media::Name;
use greenroom_state::Snapshot;
use miette::{IntoDiagnostic, miette};
use serde::Serialize;

use crate::{
    Arguments, Context, Loadable, argument,
    engine::{Declaration, Engine, EventType},
};

/// Where a scene or a component, `T`, declares what it needs and what it listens to.
///
/// It all ends with `T`, so nothing has to be unloaded or unsubscribed. Handlers are plain functions,
/// usually methods, and begin once the assets are loaded.
///
/// ```
/// # use greenroom::prelude::*;
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Level { hits: u32 }
/// struct Hit { damage: u32 }
///
/// impl Scene for Level {
///     fn setup(&self, setup: &mut Setup<Self>) -> Result {
///         setup.load(Handle::<TileMap>::new("rooms/first.tmx"));
///         setup.on(Self::count).priority(10);
///         setup.on_timer("calm", |level, _| Ok(level.hits = 0));
///         Ok(())
///     }
/// }
///
/// impl Level {
///     fn count(&mut self, ctx: &mut Context, _: &Hit) -> Result {
///         self.hits += 1;
///         ctx.after("calm", 2.0)
///     }
/// }
/// ```
pub struct Setup<'a, T> {
    context: &'a Context,
    owner: Owner,
    wanted: Vec<Wanted>,
    declarations: Vec<Declaration>,
    of: PhantomData<T>,
}

/// A handler that has just been declared, whose terms can be changed.
pub struct Listener<'a>(&'a mut Declaration);

impl<'a, T: 'static> Setup<'a, T> {
    /// Runs a `setup`, and gives the assets to ask for and what to do when they are there.
    pub(crate) fn run(
        context: &'a Context,
        owner: Owner,
        setup: impl FnOnce(&mut Self) -> Result,
    ) -> Result<(Vec<Wanted>, Vec<Declaration>)> {
        let mut this =
            Self { context, owner, wanted: Vec::new(), declarations: Vec::new(), of: PhantomData };
        let _call = Call::Callback("`setup` of", owner.name.as_str()).enter();
        setup(&mut this)?;
        Ok((this.wanted, this.declarations))
    }

    /// The game, to read.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Holds an asset, and waits for it before starting.
    pub fn load<A: Loadable>(&mut self, handle: Handle<A>) {
        self.wanted.push(handle.into());
        self.declare(move |engine, _| A::prepare(handle, &mut engine.context.assets));
    }

    /// The same for an asset that the game can do without: if it cannot be loaded, that is only a
    /// warning. Such a sound plays as silence, and [`Context::optional_asset`] gives `None`.
    pub fn load_optional<A: Loadable>(&mut self, handle: Handle<A>) {
        self.wanted.push(Wanted::Optional(handle.name()));
        self.declare(move |engine, _| engine.context.assets.prepare_optional(handle));
    }

    /// Holds everything in a bundle, and waits for it before starting.
    pub fn load_bundle(&mut self, name: impl Into<Name>) {
        self.wanted.push(Wanted::Bundle(name.into()));
    }

    /// Adds a panel to the overlay. `fill` runs only while that panel is shown.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # struct Level { health: f32 }
    /// # fn setup(setup: &mut Setup<Level>) {
    /// setup.panel("Level", |level, _, panel| {
    ///     panel.meter("health", level.health, 100.0);
    ///     panel.button("Heal", "heal(100)");
    ///     Ok(())
    /// });
    /// # }
    /// ```
    pub fn panel(&mut self, title: &str, fill: fn(&T, &Context, &mut Panel) -> Result) {
        let (owner, parts, title) = (self.owner, (title, fill), title.to_owned());
        let fill = move |engine: &mut Engine, panel: &mut Panel| {
            engine.call_owner(owner, |this, ctx| fill(this, ctx, panel))
        };
        self.declare(move |engine, _| {
            engine.declared_tools.panels.push((owner, title, Rc::new(fill)));
            Ok(())
        })
        .made_of(parts);
    }

    /// Shares data with the host's jobs, which ask for it with `Frame::shared`. `make` runs each time
    /// that one does. Of two owners that share an `M`, the later counts.
    pub fn share<M: Message>(&mut self, make: fn(&T, &Context) -> Result<M>) {
        let (owner, name) = (self.owner, M::schema().name());
        let share = move |engine: &mut Engine, snapshot: &mut Snapshot| {
            let data = engine.call_owner(owner, |this, ctx| make(this, ctx))?;
            Ok(snapshot.write(name, &M::schema(), &data)?)
        };
        self.declare(move |engine, _| {
            engine.declared_tools.shares.push((owner, name, Rc::new(share)));
            Ok(())
        })
        .made_of(make);
    }

    fn declare(
        &mut self,
        apply: impl FnOnce(&mut Engine, Terms) -> Result + 'static,
    ) -> Listener<'_> {
        let terms = Terms::default().owner(self.owner);
        let kind = apply.type_id();
        let declaration = Declaration { terms, timer: None, made_of: 0, apply: Box::new(apply) };
        Listener(self.declarations.push_mut(declaration)).made_of(kind)
    }
}

/// Only state can listen, because a handler changes its owner.
impl<T: Serialize + 'static> Setup<'_, T> {
    /// Handles each event of type `E`. Returning `Ok(Flow::Stop)` keeps it from later handlers.
    pub fn on<E: 'static, R: Into<Flow> + 'static>(
        &mut self,
        handler: fn(&mut T, &mut Context, &E) -> Result<R>,
    ) -> Listener<'_> {
        self.listen(false, handler)
    }

    /// Handles only the first such event. A restore remembers whether that has happened.
    pub fn once<E: 'static, R: Into<Flow> + 'static>(
        &mut self,
        handler: fn(&mut T, &mut Context, &E) -> Result<R>,
    ) -> Listener<'_> {
        self.listen(true, handler)
    }

    /// Handles its own timer of this name, which [`Context::after`] or [`Context::every`] sets.
    pub fn on_timer(&mut self, name: impl Into<Name>, handler: fn(&mut T, &mut Context) -> Result) {
        self.claim_timer(name.into(), handler, move |ctx, timer| {
            ctx.timer_handlers.add(timer, move |engine| {
                let call = Call::Handler(timer.owner, "the timer", timer.name.as_str());
                let _call = engine.context.trace(call, Some(timer.owner));
                engine.call_owner(timer.owner, handler)
            });
        });
    }

    /// Lets a timer that was saved as `old` go on as `new`.
    pub fn rename_timer(&mut self, old: impl Into<Name>, new: impl Into<Name>) {
        let new = new.into();
        self.claim_timer(old.into(), new, move |ctx, it| ctx.architecture.timers.rename(it, new));
    }

    /// Drops a saved timer that the game no longer has.
    pub fn remove_timer(&mut self, name: impl Into<Name>) {
        self.claim_timer(name.into(), (), |ctx, timer| _ = ctx.architecture.timers.cancel(timer));
    }

    /// Handles each real change of a property: any value of a model that can be cloned and compared.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct Player { health: u32 }
    /// # impl Model for Player {}
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct Hud { is_flashing: bool }
    /// # fn setup(setup: &mut Setup<Hud>) {
    /// setup.bind(
    ///     |ctx| Ok(&ctx.model::<Player>()?.health),
    ///     |hud, _, health| Ok(hud.is_flashing = health.new < health.old),
    /// );
    /// # }
    /// ```
    pub fn bind<P: Clone + PartialEq + 'static>(
        &mut self,
        property: fn(&Context) -> Result<&P>,
        handler: fn(&mut T, &mut Context, &Change<P>) -> Result,
    ) -> Listener<'_> {
        let owner = self.owner;
        self.declare(move |engine, terms| {
            let notify = move |engine: &mut Engine, change: &Change<P>| {
                let call = Call::Handler(owner, "a changed", std::any::type_name::<P>());
                let _call = engine.context.trace(call, Some(owner));
                engine.call_owner(owner, |this, ctx| handler(this, ctx, change))
            };
            EventBus::bind(engine, terms, move |engine: &Engine| property(&engine.context), notify)
                .map(drop)
        })
        .made_of((property, handler))
    }

    /// Adds a command to the palette and to `--exec`. `usage` is its id and a name for each of its
    /// [`Arguments`], and its result is shown as JSON.
    ///
    /// It runs between two ticks, and is recorded like any input. If it fails or panics, or a
    /// handler of an event that it sends does, the state is as it was.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # #[derive(serde::Serialize)]
    /// # struct Level { health: f32, hero: Vec2 }
    /// # fn setup(setup: &mut Setup<Level>) {
    /// setup.command("heal(amount)", "Heals the hero.", |level, _, amount: f32| {
    ///     level.health += amount;
    ///     Ok(level.health)
    /// });
    /// setup.command("warp(x, y)", "Moves the hero.", |level, _, (x, y)| Ok(level.hero = vec2(x, y)));
    /// # }
    /// ```
    pub fn command<A: Arguments + 'static, R: Serialize + 'static>(
        &mut self,
        usage: &str,
        help: &str,
        handler: fn(&mut T, &mut Context, A) -> Result<R>,
    ) {
        let owner = self.owner;
        let signature = argument::signature(usage, help, A::KINDS).ok_or_else(|| {
            miette!(
                code = "greenroom::game::usage",
                help = "write an id, then a name for each argument: `give(item, count)`",
                "`{usage}` is not the usage of a command with {} arguments",
                A::KINDS.len()
            )
        });
        self.declare(move |engine, _| {
            let signature = signature?;
            let usage = signature.usage();
            let run = move |engine: &mut Engine, texts: &[String]| {
                let arguments = A::parse_all(texts).ok_or_else(|| miette!("{usage}"))?;
                let result = engine.call_owner(owner, |this, ctx| handler(this, ctx, arguments))?;
                serde_json::to_string(&result).into_diagnostic()
            };
            engine.declared_tools.commands.push((owner, signature, Rc::new(run)));
            Ok(())
        })
        .made_of((usage, handler));
    }

    fn listen<E: 'static, R: Into<Flow> + 'static>(
        &mut self,
        once: bool,
        handler: fn(&mut T, &mut Context, &E) -> Result<R>,
    ) -> Listener<'_> {
        let (owner, event_type) = (self.owner, EventType::of::<E>());
        self.declare(move |engine, terms| {
            let nth = engine.context.listeners.add(owner, event_type);
            engine.context.bus.subscribe(terms, move |engine: &mut Engine, event: &E| {
                let call = Call::Handler(owner, "the event", std::any::type_name::<E>());
                let _call = engine.context.trace(call, Some(owner));
                if !engine.context.listeners.admit(owner, event_type, nth, once) {
                    return Ok(Flow::Continue);
                }
                engine.call_owner(owner, |this, ctx| handler(this, ctx, event).map(Into::into))
            });
            Ok(())
        })
        .made_of((once, handler))
    }

    fn claim_timer(
        &mut self,
        name: Name,
        made_of: impl Hash,
        claim: impl FnOnce(&mut Context, Timer) + 'static,
    ) {
        let timer = Timer { owner: self.owner, name };
        let declared = self.declare(move |engine, _| {
            claim(&mut engine.context, timer);
            Ok(())
        });
        declared.made_of(made_of).0.timer = Some(name);
    }
}

impl Listener<'_> {
    /// Handlers of a higher priority run first. The default is 0.
    pub fn priority(self, priority: i32) {
        self.0.terms = self.0.terms.priority(priority);
    }

    /// Notes what tells it from another declaration of its kind.
    fn made_of(self, part: impl Hash) -> Self {
        self.0.note_part(part);
        self
    }
}
