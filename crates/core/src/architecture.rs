use std::fmt::Display;

use greenroom_base::{Name, Owner, Phase, Result, Supervisor};
use log::Level;

use crate::{
    AsyncCommand, Clock, Component, Config, CoreError, Pass, Plugin, PluginId, PluginQueue, Random,
    System, Timer, Timers,
    command::Running,
    container::{Container, Kind, Update},
};

/// A type that holds an [`Architecture`], and is lent to its callbacks.
/// [`Lifecycle`](crate::Lifecycle) drives it.
pub trait Context: Supervisor + AsRef<Architecture<Self>> + AsMut<Architecture<Self>> {
    /// Handles a timer that is due.
    fn on_timer(&mut self, _timer: Timer) {}
}

pub(crate) type Hook<C> = Box<dyn FnMut(Phase, &mut C)>;
type Install<C> = Box<dyn FnOnce(&mut Architecture<C>) -> Result>;

/// The components of one game, its phase, and what a deterministic loop needs.
pub struct Architecture<C> {
    /// Game time, which can be paused and scaled.
    pub clock: Clock,
    /// The seeded random source.
    pub random: Random,
    /// Countdowns in game time.
    pub timers: Timers,
    pub(crate) config: Config,
    pub(crate) history: Vec<Phase>,
    pub(crate) container: Container<C>,
    /// The components that finished starting, in that order.
    pub(crate) started: Vec<Name>,
    /// The component whose `init` has run, and which is not ready yet.
    pub(crate) starting: Option<Name>,
    pub(crate) hooks: Vec<Hook<C>>,
    pub(crate) plugins: PluginQueue<Install<C>>,
    pub(crate) commands: Vec<Running<C>>,
    /// Whether the architecture is in the middle of calling user code.
    pub(crate) is_driving: bool,
}

impl<C: 'static> Architecture<C> {
    /// An empty architecture in the phase `None`.
    pub fn new(config: Config) -> Self {
        Self {
            clock: Clock::new(config.tick_rate),
            random: Random::new(config.seed),
            timers: Timers::default(),
            config,
            history: vec![Phase::None],
            container: Container::default(),
            started: Vec::new(),
            starting: None,
            hooks: Vec::new(),
            plugins: PluginQueue::default(),
            commands: Vec::new(),
            is_driving: false,
        }
    }

    /// The current phase.
    pub fn phase(&self) -> Phase {
        self.history.last().copied().unwrap_or_default()
    }

    /// Every phase so far, from `None` to the current one.
    pub fn history(&self) -> &[Phase] {
        &self.history
    }

    /// Registers something that gives a service. Utilities start first.
    pub fn add_utility(&mut self, utility: impl Component<C>) -> Result<(), CoreError> {
        self.add(Kind::Utility, utility, None)
    }

    /// Registers something that holds state. Models start after utilities.
    pub fn add_model(&mut self, model: impl Component<C>) -> Result<(), CoreError> {
        self.add(Kind::Model, model, None)
    }

    /// Registers something that runs each tick. Systems start last, and run in the order registered.
    pub fn add_system<S: System<C>>(&mut self, system: S) -> Result<(), CoreError> {
        let update: Update<C> = |system, context| {
            system.downcast_mut::<S>().map_or(Ok(()), |system| system.update(context))
        };
        self.add(Kind::System, system, Some(update))
    }

    /// Moves a system to the end of a pass. This is refused inside a callback.
    pub fn run_last(&mut self, system: Name, pass: Pass) -> Result<(), CoreError> {
        if self.is_driving {
            return Err(CoreError::Reentered("reorder the systems"));
        }
        self.container.run_last(system, pass)
    }

    /// Lets the registered `T` be found as a `U` too, which is usually a trait.
    ///
    /// ```
    /// # use greenroom_core::{App, Component};
    /// trait Greeter { fn greet(&self) -> &str; }
    /// struct French;
    /// impl Greeter for French { fn greet(&self) -> &str { "salut" } }
    /// impl Component for French {}
    ///
    /// let mut app = App::default();
    /// app.add_utility(French)?;
    /// app.expose::<French, dyn Greeter>(|it| it, |it| it)?;
    /// assert_eq!(app.get::<dyn Greeter>()?.greet(), "salut");
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn expose<T: Component<C>, U: ?Sized + 'static>(
        &mut self,
        shared: impl Fn(&T) -> &U + 'static,
        exclusive: impl Fn(&mut T) -> &mut U + 'static,
    ) -> Result<(), CoreError> {
        self.check_open(Name::of::<U>())?;
        self.container.expose(shared, exclusive)
    }

    /// Registers a hook, which is called in each later phase before any component is.
    pub fn add_hook(&mut self, hook: impl FnMut(Phase, &mut C) + 'static) -> Result<(), CoreError> {
        self.check_open(Name::new("hook"))?;
        self.hooks.push(Box::new(hook));
        Ok(())
    }

    /// Adds a plugin. Initialising begins by installing the plugins, each after those it requires.
    pub fn add_plugin<P: Plugin<C>>(&mut self, plugin: P) -> Result<(), CoreError> {
        let id = PluginId::of::<P>();
        match self.phase() {
            Phase::None => {
                self.plugins.add(id, plugin.requires(), Box::new(|into| plugin.install(into)))
            }
            phase => Err(CoreError::Frozen { name: id.name(), phase }),
        }
    }

    /// The component of this type, or the one that was [exposed](Self::expose) as it.
    pub fn get<T: ?Sized + 'static>(&self) -> Result<&T, CoreError> {
        self.container.get()
    }

    /// A component that is optional. Looking for one that is absent costs nothing.
    pub fn find<T: ?Sized + 'static>(&self) -> Option<&T> {
        self.container.has::<T>().then(|| self.get().ok())?
    }

    /// The component of this type, to change.
    pub fn get_mut<T: ?Sized + 'static>(&mut self) -> Result<&mut T, CoreError> {
        self.container.get_mut()
    }

    /// Starts a command that is polled once a tick, until it is done or its owner is released.
    pub fn start(&mut self, owner: Owner, command: impl AsyncCommand<C>) {
        self.commands.push(Running { owner, command: Some(Box::new(command)), is_over: false });
    }

    /// The commands under way, with their owners.
    pub fn commands(&self) -> impl Iterator<Item = (Owner, &dyn AsyncCommand<C>)> {
        self.commands
            .iter()
            .filter_map(|running| Some((running.owner, running.command.as_deref()?)))
    }

    /// The same, with `None` in the place of the one that is being polled.
    pub fn command_slots(&self) -> impl Iterator<Item = (Owner, Option<&dyn AsyncCommand<C>>)> {
        let under_way = self.commands.iter().filter(|running| !running.is_over);
        under_way.map(|running| (running.owner, running.command.as_deref()))
    }

    /// Stops the commands under way whose owners match.
    pub fn cancel_commands(&mut self, matches: impl Fn(Owner) -> bool) {
        // The entries stay until the tick's end, because one of the commands may be asking.
        self.commands.iter_mut().filter(|running| matches(running.owner)).for_each(Running::cancel);
    }

    /// Sets the commands under way aside, between two ticks. Call the result to have them back, in
    /// the place of any that have started since.
    pub fn set_commands_aside(&mut self) -> impl FnOnce(&mut Self) + use<C> {
        let commands = std::mem::take(&mut self.commands);
        move |this| this.commands = commands
    }

    /// Ends an owner's timers and commands.
    pub fn release(&mut self, owner: Owner) {
        self.timers.release(owner);
        self.cancel_commands(|other| other == owner);
    }

    /// Logs under the target `game`, if this architecture's [`Config::log_level`] allows it.
    pub fn log(&self, level: Level, message: impl Display) {
        if level <= self.config.log_level {
            log::log!(target: "game", level, "{message}");
        }
    }

    fn add(
        &mut self,
        kind: Kind,
        component: impl Component<C>,
        update: Option<Update<C>>,
    ) -> Result<(), CoreError> {
        self.check_open(component.name())?;
        self.container.insert(kind, component, update)
    }

    fn check_open(&self, name: Name) -> Result<(), CoreError> {
        let phase = self.phase();
        let is_open = match phase {
            Phase::FailedInitialization | Phase::Destroying | Phase::Destroyed => false,
            Phase::Ready => self.config.allow_late_registration,
            _ => true,
        };
        if is_open { Ok(()) } else { Err(CoreError::Frozen { name, phase }) }
    }
}
