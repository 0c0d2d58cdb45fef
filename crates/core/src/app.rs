use std::ops::{Deref, DerefMut};

use greenroom_base::{RuntimeEvent, Supervisor};

use crate::{Architecture, Config, Context, Timer};

/// The simplest [`Context`]: an [`Architecture`] alone, to which it dereferences.
pub struct App {
    architecture: Architecture<App>,
    /// What the architecture announced, until you take it.
    pub events: Vec<RuntimeEvent>,
    /// The timers that came due, until you take them.
    pub due: Vec<Timer>,
}

impl App {
    /// An empty app.
    pub fn new(config: Config) -> Self {
        Self { architecture: Architecture::new(config), events: Vec::new(), due: Vec::new() }
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new(Config::default())
    }
}

impl Supervisor for App {
    fn announce(&mut self, event: RuntimeEvent) {
        self.events.push(event);
    }
}

impl Context for App {
    fn on_timer(&mut self, timer: Timer) {
        self.due.push(timer);
    }
}

impl Deref for App {
    type Target = Architecture<App>;

    fn deref(&self) -> &Self::Target {
        &self.architecture
    }
}

impl DerefMut for App {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.architecture
    }
}

impl AsRef<Architecture<App>> for App {
    fn as_ref(&self) -> &Architecture<App> {
        &self.architecture
    }
}

impl AsMut<Architecture<App>> for App {
    fn as_mut(&mut self) -> &mut Architecture<App> {
        &mut self.architecture
    }
}
