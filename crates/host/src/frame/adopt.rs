//! Changes to the game from outside a tick. Each goes on whole or not at all, and is noted.

use std::rc::Rc;

use greenroom_abstractions::{Answer, AssetRequest, AssetUpdate, Order, Result};
use greenroom_hotreload::{Create, Resumed, rehearse};
use greenroom_state::Snapshot;

use super::{Frame, rerun::Proof, window_events};
use crate::{report, timeline::Entry, troubles::Subject};

impl Frame {
    /// Replaces the game with one that has this state, and gives the migration steps that it took.
    /// New code has to pass a trial first.
    pub(crate) fn adopt(
        &mut self,
        state: Box<Snapshot>,
        new_code: Option<Rc<Create>>,
    ) -> Result<Vec<String>> {
        let view = self.view;
        let (resumed, last_good) = self.in_the_wings(new_code.as_ref(), |factory, wings| {
            if new_code.is_some() {
                rehearse(factory.create, &state, wings, view)?;
            }
            Ok((factory.resume(&state, wings)?, wings.last_good.clone()))
        })?;
        match (new_code, &mut self.history) {
            (Some(create), history) => {
                history.iter_mut().for_each(|history| history.note_new_code());
                self.saves.note_new_code();
                self.create = create;
            }
            // A rewind to before this moment is checked against the state that is left behind.
            (None, Some(_)) => _ = self.push_keyframe(),
            (None, None) => {}
        }
        let Resumed { game, migrations, outbox, .. } = resumed;
        for mended in self.versions.hand_over(self.assets.loaded().collect(), last_good) {
            self.troubles.clear(&Subject::Asset(mended));
        }

        self.game = game;
        self.inbox.assets.clear();
        self.uploads = Default::default();
        // The new game asks again for all that it needs, though a scene that is being prepared does
        // so only in the next tick.
        let scenes = self.game.scenes();
        for owner in Vec::from_iter(self.assets.owners()) {
            if !scenes.iter().any(|scene| scene.owner == owner) {
                self.silence(owner);
                self.assets.request(AssetRequest::Release(owner));
            }
        }
        self.outbox = outbox;
        self.empty_outbox();
        // New components have just started, so the state may be more than was restored.
        self.note(Entry::State(self.capture().unwrap_or(state)));
        Ok(migrations)
    }

    /// Carries the game into new code, and gives the migration steps that this took.
    pub(crate) fn replace_code(&mut self, create: Rc<Create>) -> Result<Vec<String>> {
        let keyframe = || Some(Box::new(self.history.as_ref()?.moment(0)?.keyframe.clone()));
        // When the old code cannot capture the state, the new code arrives at it from the keyframe.
        let (origin, is_present) = match self.capture() {
            Ok(present) => (present, true),
            Err(_) if let Some(keyframe) = keyframe() => (keyframe, false),
            Err(_) if self.troubles.has(&Subject::Tick) => return self.start_again(create),
            Err(error) => return Err(error),
        };
        // Most refusals come from this, and need not disturb the utilities.
        Resumed::restore(&*create, &origin)?;
        let had_utilities = self.game.stop_utilities();
        if had_utilities {
            // What a utility gives back only as it is dropped must be free too.
            self.game.swap_utilities(&mut *(self.create)()?);
        }
        let state = match is_present {
            true => Ok(origin.clone()),
            false => self.state_in_the_past(0, Some(&create), Proof::None),
        };
        let adopted = state.and_then(|state| self.adopt(state, Some(create)));
        if adopted.is_err() && had_utilities {
            self.restart_utilities(&origin).unwrap_or_else(|error| report::show(error.as_ref()));
        }
        adopted
    }

    /// Gives the running game utilities that have just started, from a copy of it.
    fn restart_utilities(&mut self, state: &Snapshot) -> Result {
        let create = self.create.clone();
        let mut copy = self.in_the_wings(Some(&create), |it, wings| it.resume(state, wings))?;
        self.game.swap_utilities(&mut *copy.game);
        Ok(())
    }

    /// A game that could never be captured has no state to carry over.
    fn start_again(&mut self, create: Rc<Create>) -> Result<Vec<String>> {
        (self.game, self.create) = (create()?, create);
        self.inbox.input.extend(window_events(self.view));
        let loaded = self.assets.loaded().map(|(name, data)| AssetUpdate::Loaded(name, data));
        self.inbox.assets.extend(loaded);
        Ok(Vec::new())
    }

    /// Takes over the state of another build, which is running beside this one. It says `false` if
    /// it has to be called again, because that state's assets have not all arrived.
    #[cfg(all(target_family = "wasm", feature = "devtools"))]
    pub(crate) fn take_over(&mut self, state: Box<Snapshot>) -> Result<bool> {
        self.poll_assets(false);
        if !self.assets.is_idle() {
            return Ok(false);
        }
        match self.adopt(state, Some(self.create.clone())) {
            Err(_) if self.is_waiting_in_the_wings() => Ok(false),
            adopted => adopted.map(|_| true),
        }
    }

    /// Ends a pause that a failure of game code began.
    pub(crate) fn forgive(&mut self) {
        if self.troubles.has(&Subject::Tick) || self.is_drawing_off {
            self.troubles.clear(&Subject::Tick);
            (self.pause, self.is_drawing_off) = (None, false);
        }
    }

    pub(crate) fn restore_models(&mut self, models: Box<Snapshot>) -> Result {
        self.game.restore_models(&models)?;
        self.note(Entry::Models(models));
        Ok(())
    }

    pub(crate) fn obey(&mut self, order: Order) -> Result<Answer> {
        let answer = self.game.obey(&order)?;
        self.note(Entry::Order(order));
        Ok(answer)
    }
}
