mod build;
mod fonts;
mod order;
mod transitions;
mod window;

use std::any::Any;

use glam::UVec2;
use greenroom_abstractions::{
    AssetRequest, Bundle, Button, Message, Phase, Request, Result, Scope, Settings,
};
use greenroom_core::{Config, PluginId, PluginQueue};
use greenroom_entities::{Component, Registry};
use greenroom_media::Name;
use greenroom_scene::Route;
use log::LevelFilter;
use miette::Report;
use order::SystemOrder;
use serde::{Serialize, de::DeserializeOwned};
pub(crate) use transitions::Transition;

use crate::{
    AsyncCommand, Context, Input, Model, Scene, Schema, Switch, System, Utility,
    engine::{CommandType, ComponentAdapter, ComponentType, Engine, Kind, SceneType, UtilityType},
};

type Step = Box<dyn FnOnce(&mut Context) -> Result>;

/// The definition of a game, which a host plays.
///
/// Nothing here fails at once: all the mistakes in a definition are reported together when the game
/// starts.
///
/// ```
/// # use greenroom::prelude::*;
/// # #[derive(Default, serde::Serialize, serde::Deserialize)] struct Score; impl Model for Score {}
/// # #[derive(serde::Serialize, serde::Deserialize)] struct Physics; impl System for Physics {}
/// # #[derive(serde::Serialize, serde::Deserialize)] struct Title; impl Scene for Title {}
/// # #[derive(serde::Serialize, serde::Deserialize)] struct Level { room: u32 } impl Scene for Level {}
/// fn game() -> Game {
///     Game::new("Dungeon")
///         .bind("jump", [Key::Space, Key::W])
///         .model(Score::default())
///         .system(Physics)
///         .scene(Level { room: 1 })
///         .start(Title)
/// }
/// ```
#[must_use]
pub struct Game {
    settings: Settings,
    config: Config,
    input: Input,
    /// The registrations, which wait until the configuration is final.
    steps: Vec<Step>,
    registry: Registry,
    order: SystemOrder,
    first: Option<Switch>,
    plugins: PluginQueue<Box<dyn FnOnce(Game) -> Game>>,
    problems: Vec<Report>,
}

/// Adds a set of things to a [`Game`]. A plain `fn(Game) -> Game` is a plugin.
pub trait Plugin: Any {
    /// The plugins that must be added too. They are installed first, whatever the order.
    fn requires(&self) -> Vec<PluginId> {
        Vec::new()
    }

    /// The name of its `HostPlugin`, if it has one. The game then refuses to start without that.
    fn host_side(&self) -> Option<&'static str> {
        None
    }

    /// Adds what the plugin brings.
    fn install(self, game: Game) -> Game;
}

impl<F: FnOnce(Game) -> Game + 'static> Plugin for F {
    fn install(self, game: Game) -> Game {
        self(game)
    }
}

impl Game {
    /// Stands for the top scene in an [`order`](Self::order).
    pub const SCENE: &str = "the scene";

    /// A game with this window title, which needs only a [first scene](Self::start).
    pub fn new(title: impl Into<String>) -> Self {
        let mut settings = Settings::default();
        settings.title = title.into();
        settings.id = settings.title.clone();
        Self {
            settings,
            config: Config::default(),
            input: Input::with_default_actions(),
            steps: Vec::new(),
            registry: Registry::default(),
            order: SystemOrder::default(),
            first: None,
            plugins: PluginQueue::default(),
            problems: Vec::new(),
        }
    }

    /// Names the game's saves and recordings, for good. By default it is the title, so a game that
    /// has players and no id takes its old title as the id when the title changes.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.settings.id = id.into();
        self
    }

    /// Sets the window's size, in logical pixels. It is 1280×720 by default.
    pub fn size(mut self, size: impl Into<UVec2>) -> Self {
        self.settings.size = size.into();
        self
    }

    /// Sets the ticks in a second, from 1 to 1000. There are 60 by default.
    pub fn tick_rate(mut self, rate: u32) -> Self {
        self.config.tick_rate = rate;
        self
    }

    /// Sets where the random source starts.
    pub fn seed(mut self, seed: u64) -> Self {
        self.config.seed = seed;
        self
    }

    /// Sets the most detailed messages that [`Context::log`] lets through. It is `Info` by default.
    pub fn log_level(mut self, level: LevelFilter) -> Self {
        self.config.log_level = level;
        self
    }

    /// Defines an [action](Input), or gives it other buttons.
    pub fn bind(
        mut self,
        action: impl Into<Name>,
        buttons: impl IntoIterator<Item: Into<Button>>,
    ) -> Self {
        self.input.bind(action.into(), buttons.into_iter().map(Into::into).collect());
        self
    }

    /// Registers the first scene.
    pub fn start(mut self, scene: impl Scene) -> Self {
        self = self.scene_like(&scene);
        self.first = Some(Switch::goto(scene));
        self
    }

    /// Registers a type of scene that the game may switch to. The command `scene.goto(name)` starts
    /// a copy of this value.
    pub fn scene(self, scene: impl Scene) -> Self {
        self.scene_like(&scene)
    }

    /// Registers a model, with its starting value.
    pub fn model<M: Model>(mut self, model: M) -> Self {
        self.settings.scopes.push((M::schema().name().into(), M::SCOPE));
        self.then(|ctx| {
            ctx.architecture.add_model(ComponentAdapter::model(model))?;
            register_state::<M>(ctx, Kind::Model, M::schema())
        })
    }

    /// Whether a model has been registered so far, so that a plugin can add one that is missing.
    pub fn has_model<M: Model>(&self) -> bool {
        self.settings.scopes.iter().any(|&(name, _)| name == M::schema().name())
    }

    /// Registers a system.
    pub fn system<S: System>(mut self, system: S) -> Self {
        self.settings.scopes.push((S::schema().name().into(), Scope::Playthrough));
        self.order.systems.push(S::schema().name().into());
        self.then(|ctx| {
            ctx.architecture.add_system(ComponentAdapter::system(system))?;
            ctx.catalog.system_draws.push(ComponentAdapter::<S>::draw);
            register_state::<S>(ctx, Kind::System, S::schema())
        })
    }

    /// Has these systems `update` in this order, whoever registers them and whenever. Each goes by
    /// the name of its schema. An unknown name or a cycle is a mistake in the definition.
    ///
    /// A system that follows [`SCENE`](Self::SCENE) runs after the scene's `update` and any switch,
    /// so a switch that it asks for begins in the next tick. All others run before the scene.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Physics; impl System for Physics {}
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Follow; impl System for Follow {}
    /// fn plugin(game: Game) -> Game {
    ///     game.system(Follow).system(Physics).order([Game::SCENE, "physics", "follow"])
    /// }
    /// ```
    pub fn order(mut self, systems: impl IntoIterator<Item: Into<Name>>) -> Self {
        self.order.chains.push(systems.into_iter().map(Into::into).collect());
        self
    }

    /// Registers a type of component that [entities](crate::entities) may have, so that a restore can
    /// find it by its name. Registering one twice does no harm.
    pub fn component<C: Component>(mut self) -> Self {
        self.problems.extend(self.registry.add::<C>().err().map(Report::from));
        self
    }

    /// Says that the model, system or component of this name has left the game, so that a save or a
    /// reload may drop its data, its timers and its commands.
    pub fn removed(mut self, name: impl Into<Name>) -> Self {
        self.registry.add_removed(name);
        self
    }

    /// Registers a utility.
    pub fn utility<U: Utility>(self, utility: U) -> Self {
        self.then(|ctx| add_utility(ctx, utility))
    }

    /// Lets the utility `U`, registered earlier, be found as the trait `T` too:
    /// `game.expose::<French, dyn Greeter>(|it| it, |it| it)`.
    pub fn expose<U: Utility, T: ?Sized + 'static>(
        self,
        shared: fn(&U) -> &T,
        exclusive: fn(&mut U) -> &mut T,
    ) -> Self {
        self.then(move |ctx| {
            Ok(ctx.architecture.expose::<ComponentAdapter<U>, T>(
                move |it| shared(&it.value),
                move |it| exclusive(&mut it.value),
            )?)
        })
    }

    /// Registers a type of asynchronous command.
    pub fn command<C: AsyncCommand>(self) -> Self {
        self.then(|Context { catalog, .. }| {
            catalog.commands.add::<C>(catalog.codec(C::schema()), CommandType::of::<C>())
        })
    }

    /// Registers a type of message that the host's services send. Each arrives as an event.
    pub fn message<M: Message>(self) -> Self {
        self.then(Context::register_message::<M>)
    }

    /// Adds a plugin. Plugins are installed after the game's own registrations.
    pub fn plugin<P: Plugin>(mut self, plugin: P) -> Self {
        self.settings.host_plugins.extend(plugin.host_side());
        let added = self.plugins.add(
            PluginId::of::<P>(),
            plugin.requires(),
            Box::new(|game| plugin.install(game)),
        );
        self.problems.extend(added.err().map(Report::from));
        self
    }

    /// Defines a bundle of assets, for [`Setup::load_bundle`](crate::Setup::load_bundle).
    pub fn bundle(self, bundle: Bundle) -> Self {
        self.then(|ctx| {
            ctx.outbox.requests.push(Request::Assets(AssetRequest::Define(bundle)));
            Ok(())
        })
    }

    /// Adds a guard, which is asked as each scene switch begins, and refuses it with an error.
    pub fn guard(self, guard: fn(&Context, Route) -> Result) -> Self {
        self.then(move |ctx| {
            ctx.stage.add_guard(move |engine, route| guard(&engine.context, route));
            Ok(())
        })
    }

    /// Adds a hook, which is called in each phase of the game's start and end before any component is.
    pub fn on_phase(self, hook: fn(Phase, &Context)) -> Self {
        self.then(move |ctx| {
            Ok(ctx
                .architecture
                .add_hook(move |phase, engine: &mut Engine| hook(phase, &engine.context))?)
        })
    }

    fn scene_like<S: Scene>(self, prototype: &S) -> Self {
        let mut copy = greenroom_state::Snapshot::default();
        let copied = copy.write(S::schema().name(), &S::schema(), prototype);
        self.then(move |ctx| {
            copied?;
            ctx.catalog.scenes.add::<S>(ctx.catalog.codec(S::schema()), SceneType::of::<S>())?;
            ctx.catalog.keep_prototype(S::schema().name(), copy);
            Ok(())
        })
    }

    /// Registers a utility, unless the game has it already.
    #[cfg(any(feature = "physics", feature = "physics3d"))]
    pub(crate) fn utility_once<U: Utility>(self, utility: U) -> Self {
        self.then(|ctx| if ctx.utility::<U>().is_ok() { Ok(()) } else { add_utility(ctx, utility) })
    }

    fn then(mut self, step: impl FnOnce(&mut Context) -> Result + 'static) -> Self {
        self.steps.push(Box::new(step));
        self
    }
}

fn add_utility<U: Utility>(ctx: &mut Context, utility: U) -> Result {
    ctx.architecture.add_utility(ComponentAdapter::utility(utility))?;
    ctx.catalog.utilities.push(UtilityType::of::<U>());
    expose_value::<U>(ctx)
}

fn register_state<T: Serialize + DeserializeOwned + 'static>(
    ctx: &mut Context,
    kind: Kind,
    schema: Schema,
) -> Result {
    schema.validate()?;
    ctx.catalog.components.push(ComponentType::of::<T>(kind, ctx.catalog.codec(schema)));
    expose_value::<T>(ctx)
}

/// Lets a component be found as itself, and not only as the wrapper that the architecture runs.
fn expose_value<T: 'static>(ctx: &mut Context) -> Result {
    Ok(ctx
        .architecture
        .expose::<ComponentAdapter<T>, T>(|adapter| &adapter.value, |adapter| &mut adapter.value)?)
}
