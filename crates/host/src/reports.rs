use greenroom_abstractions::{Problem, Result, RuntimeEvent, SharedError};
use greenroom_events::EventStream;
use greenroom_media::Name;

use crate::{
    HostError, report,
    troubles::{Subject, Troubles},
};

/// How many runtime events are remembered.
const REMEMBERED_EVENTS: usize = 256;

/// What the runtime has done, and what is wrong now.
pub(crate) struct Reports {
    pub(crate) events: EventStream,
    #[cfg(feature = "devtools")]
    pub(crate) journal: greenroom_devtools::Journal,
    /// The last rollback that the game did not mean, which fails a test.
    #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
    pub(crate) failed_switch: Option<greenroom_devtools::Rollback>,
    pub(crate) troubles: Troubles,
}

impl Reports {
    pub(crate) fn new() -> Self {
        Self {
            events: EventStream::new(REMEMBERED_EVENTS),
            #[cfg(feature = "devtools")]
            journal: Default::default(),
            #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
            failed_switch: None,
            troubles: Troubles::default(),
        }
    }

    pub(crate) fn publish(&mut self, tick: u64, event: RuntimeEvent) {
        if let RuntimeEvent::AssetReloaded { name } = event {
            log::info!("reloaded {name}");
        }
        #[cfg(feature = "devtools")]
        self.journal.record(tick, &event);
        self.events.publish(tick, event);
    }

    /// Reports what went wrong in the game. Its events must have been published.
    pub(crate) fn report(&mut self, problem: Problem) {
        match problem {
            Problem::Asset(name, error) => self.refuse_asset(name, error),
            Problem::Switch(_id, error) => {
                // The event has a rollback's cause, and the error also has its place and its help.
                #[cfg(feature = "devtools")]
                if let Some(rollback) = &mut self.journal.rollback
                    && rollback.transition.id == _id
                {
                    rollback.report = Some(report::plain(&error));
                }
                #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
                if greenroom_explore::is_switch_fault(&error) {
                    self.failed_switch = self.journal.rollback.clone();
                }
                report::show(&error);
            }
            Problem::Message(error) => report::show(&error),
            other => log::error!("{other:?}"),
        }
    }

    pub(crate) fn refuse_asset(&mut self, name: Name, cause: SharedError) {
        self.troubles.raise(Subject::Asset(name), &HostError::LastGoodVersion(name, cause));
    }

    pub(crate) fn accept_asset(&mut self, name: Name) {
        self.troubles.clear(&Subject::Asset(name));
    }
}

/// Reports a failure that the game plays on past.
pub(crate) fn show_error<T>(result: Result<T>) {
    if let Err(error) = result {
        report::show(error.as_ref());
    }
}
