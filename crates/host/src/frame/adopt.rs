//! Changes to the game from outside a tick. Each goes on whole or not at all, and is noted.

use std::rc::Rc;

use greenroom_abstractions::{Answer, AssetRequest, Order, Outbox, Result};
use greenroom_hotreload::{Create, Resumed, rehearse, resume};
use greenroom_state::Snapshot;

use super::Frame;
use crate::{timeline::Entry, troubles::Subject};

impl Frame {
    /// Replaces the game with one that has this state, and gives the migration steps that it took.
    /// New code has to pass a trial first.
    pub(crate) fn adopt(
        &mut self,
        state: Box<Snapshot>,
        new_code: Option<Rc<Create>>,
    ) -> Result<Vec<String>> {
        let (create, view) = (new_code.clone().unwrap_or_else(|| self.create.clone()), self.view);
        let (resumed, last_good) = self.in_the_wings(|wings| {
            if new_code.is_some() {
                rehearse(&*create, &state, wings, view)?;
            }
            Ok((resume(&*create, &state, wings)?, wings.last_good.clone()))
        })?;
        let Resumed { game, migrations, outbox, .. } = resumed;
        for mended in self.versions.hand_over(self.assets.loaded().collect(), last_good) {
            self.troubles.clear(&Subject::Asset(mended));
        }

        // Only its utilities need this: what it asks for is dropped.
        _ = std::mem::replace(&mut self.game, game).shut_down(&mut Outbox::default());
        self.create = create;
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
