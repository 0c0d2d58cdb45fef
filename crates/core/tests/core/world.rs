use std::panic::resume_unwind;

use greenroom_core::{
    Architecture, Config, Context, Owner, Result, RuntimeEvent, Supervisor, Timer,
};

/// A context that notes everything that the architecture tells it.
pub(crate) struct World {
    pub(crate) architecture: Architecture<World>,
    pub(crate) log: Vec<String>,
    pub(crate) suspended: Option<Owner>,
    pub(crate) on_timer: fn(&mut World, Timer),
}

impl World {
    pub(crate) fn new(config: Config) -> Self {
        let architecture = Architecture::new(config);
        Self { architecture, log: Vec::new(), suspended: None, on_timer: |_, _| {} }
    }
}

impl Supervisor for World {
    fn announce(&mut self, event: RuntimeEvent) {
        self.log.push(match event {
            RuntimeEvent::PhaseEntered { phase } => format!("event: {phase}"),
            RuntimeEvent::ArchitectureFailed { component, .. } => {
                format!("event: {component} failed")
            }
            other => format!("event: {other:?}"),
        });
    }

    fn release(&mut self, owner: Owner) {
        self.log.push(format!("{owner}: released"));
    }

    fn is_suspended(&self, owner: Owner) -> bool {
        self.suspended == Some(owner)
    }
}

impl Context for World {
    fn on_timer(&mut self, timer: Timer) {
        self.log.push(format!("{}@{}", timer.name, self.architecture.clock.tick()));
        (self.on_timer)(self, timer);
    }
}

impl AsRef<Architecture<Self>> for World {
    fn as_ref(&self) -> &Architecture<Self> {
        &self.architecture
    }
}

impl AsMut<Architecture<Self>> for World {
    fn as_mut(&mut self) -> &mut Architecture<Self> {
        &mut self.architecture
    }
}

/// How a callback ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Success,
    Error,
    Panic,
}

impl Ending {
    pub(crate) fn happen(self) -> Result {
        match self {
            Self::Success => Ok(()),
            Self::Error => miette::bail!("it went wrong"),
            // Unlike `panic!`, this prints nothing.
            Self::Panic => resume_unwind(Box::new("it blew up")),
        }
    }
}
