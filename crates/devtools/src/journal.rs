use greenroom_abstractions::{Phase, RuntimeEvent};
use greenroom_media::Name;
use serde::Serialize;

/// What the runtime events add up to. It keeps the facts that a later flood of events would push
/// out of any timeline.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Journal {
    /// The architecture's phase.
    pub phase: Phase,
    /// The last scene switch that began.
    pub transition: Option<Transition>,
    /// The last scene switch that failed.
    pub rollback: Option<Rollback>,
    /// The last reload of the game's code that went on.
    pub reload: Option<Reload>,
    /// How many events have been recorded.
    pub recorded: usize,
}

/// A scene switch.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Transition {
    /// Its number.
    pub id: u64,
    /// The scene that was on top.
    pub from: Option<Name>,
    /// The new scene. A pop has none.
    pub to: Option<Name>,
}

/// A scene switch that failed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rollback {
    /// Which.
    #[serde(flatten)]
    pub transition: Transition,
    /// When.
    pub tick: u64,
    /// Why, on one line.
    pub cause: String,
    /// The whole diagnostic, with its place and its help, if the host has added it.
    pub report: Option<String>,
}

/// A reload of the game's code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reload {
    /// The build's number.
    pub stamp: u64,
    /// When.
    pub tick: u64,
    /// The migration steps that it took.
    pub migrations: Vec<String>,
}

impl Journal {
    /// Takes in an event.
    pub fn record(&mut self, tick: u64, event: &RuntimeEvent) {
        self.recorded += 1;
        match *event {
            RuntimeEvent::PhaseEntered { phase } => self.phase = phase,
            RuntimeEvent::TransitionStarted { id, from, to } => {
                self.transition = Some(Transition { id, from, to });
            }
            RuntimeEvent::TransitionRolledBack { id, ref cause } => {
                let known = self.transition.filter(|transition| transition.id == id);
                let transition = known.unwrap_or(Transition { id, ..Transition::default() });
                self.rollback =
                    Some(Rollback { transition, tick, cause: cause.clone(), report: None });
            }
            RuntimeEvent::ModuleReloaded { stamp, ref migrations } => {
                self.reload = Some(Reload { stamp, tick, migrations: migrations.clone() });
            }
            _ => {}
        }
    }
}
