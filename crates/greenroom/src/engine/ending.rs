//! What a whole save holds when it is asked for as the game ends: the stack, the timers and the
//! commands as they were before the scenes left, and all other state as they left it.

use greenroom_abstractions::{Owner, Result, SharedError};
use greenroom_state::{Snapshot, StateError};

use super::{Engine, snapshot::scene_key};
use crate::Scene;

/// The state before the scenes left, with each scene that has left since.
pub(crate) struct Ending(Result<Snapshot, SharedError>);

impl Ending {
    pub(super) fn new(before: Result<Snapshot>) -> Self {
        Self(before.map_err(SharedError::new))
    }

    pub(super) fn record_left<S: Scene>(&mut self, owner: Owner, scene: &S) {
        self.merge(owner, &|left, key| left.write(key, &S::schema(), scene));
    }

    fn merge(&mut self, owner: Owner, write: &Write) {
        let Ok(state) = &self.0 else { return };
        let mut left = Snapshot::default();
        let written = write(&mut left, &scene_key(owner));
        self.0 = written.and_then(|()| state.merged(&left)).map_err(SharedError::new);
    }

    pub(super) fn capture(&self, engine: &Engine, snapshot: &mut Snapshot) -> Result {
        let state = self.0.as_ref().map_err(SharedError::clone)?;
        engine.capture_components(|_| true, snapshot)?;
        *snapshot = state.merged(snapshot)?;
        Ok(())
    }
}

/// Writes a scene under a key.
type Write<'a> = dyn Fn(&mut Snapshot, &str) -> Result<(), StateError> + 'a;
