//! Finding a past state, by running a copy of the game from the keyframe before it.
//!
//! A game that follows a hash order or a clock would arrive at a state that never was. So the copy
//! runs on to the next state that is known, and must match that.

use std::collections::HashMap;

use greenroom_abstractions::{
    AssetData, AssetUpdate, Inbox, Name, Outbox, Playable, Request, Result,
};
use greenroom_hotreload::{GameModule, ReloadError, Supply};
use greenroom_state::Snapshot;

use crate::{
    AssetVersions, Entry, TickInput, TimelineError,
    deliveries::Deliveries,
    history::{History, Moment, Outcome},
};

/// What is known of the present, against which the latest ticks are checked.
#[derive(Clone, Copy)]
pub enum Proof<'a> {
    /// Nothing, because it cannot be captured.
    None,
    /// Its state.
    Present(&'a Snapshot),
    /// The next tick had this input, failed, and left this state.
    Failure(&'a TickInput, &'a Snapshot),
}

pub(crate) struct Resimulation<'a> {
    pub(crate) history: &'a History,
    pub(crate) moment: Moment<'a>,
    supply: &'a mut dyn Supply,
    pub(crate) deliveries: Deliveries,
    /// The version of each asset that the copy has.
    held: HashMap<Name, AssetData>,
}

impl<'a> Resimulation<'a> {
    pub(crate) fn new(
        history: &'a History,
        moment: Moment<'a>,
        supply: &'a mut dyn Supply,
    ) -> Self {
        Self { history, moment, supply, deliveries: Deliveries::default(), held: HashMap::new() }
    }

    /// All that the copy asks for on the way is dropped, so nothing is saved or heard twice.
    pub(crate) fn run(mut self, module: &mut GameModule, proof: Proof) -> Result<Snapshot> {
        let moment = self.moment;
        let proof = match moment.outcome {
            _ if moment.before.is_empty() => Proof::None,
            Outcome::Keyframe(next) => Proof::Present(next),
            Outcome::Present => proof,
            Outcome::Unknown => Proof::None,
        };
        module.with_copy(moment.keyframe, &mut self, |game, this| {
            let (mut state, mut end) = (Snapshot::default(), Snapshot::default());
            moment.before.iter().try_for_each(|entry| this.apply(game, entry))?;
            game.capture(&mut state)?;
            let known = match proof {
                Proof::None => return Ok(state),
                Proof::Present(known) => {
                    moment.after.iter().try_for_each(|entry| this.apply(game, entry))?;
                    known
                }
                Proof::Failure(input, known) => {
                    _ = this.tick(game, input);
                    known
                }
            };
            game.capture(&mut end)?;
            let Some(place) = known.difference(&end) else { return Ok(state) };
            let edited = Vec::from_iter(this.deliveries.edited.clone());
            Err(TimelineError::NotRepeatable { place, edited, exact: moment.keyframe_ticks_ago }
                .into())
        })
    }

    /// Shows the copy to `look` after each entry that leads to the moment, until that finds something.
    pub(crate) fn watch<T>(
        mut self,
        module: &mut GameModule,
        mut look: impl FnMut(&dyn Playable) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let moment = self.moment;
        module.with_copy(moment.keyframe, &mut self, |game, this| {
            let step = |entry| this.apply(game, entry).and_then(|()| look(game)).transpose();
            moment.before.iter().find_map(step).transpose()
        })
    }

    pub(crate) fn apply(&mut self, game: &mut dyn Playable, entry: &Entry) -> Result {
        match entry {
            Entry::State(_) => Ok(()),
            Entry::Models(models) => game.restore_models(models),
            Entry::Order(order) => game.obey(order).map(drop),
            Entry::Tick(input) => self.tick(game, input),
            Entry::Edit(input) => {
                // If its handlers fail, they did then too, and changed nothing.
                _ = game.reload_assets(&self.inbox(input)?.assets, &mut Outbox::default());
                Ok(())
            }
        }
    }

    pub(crate) fn tick(&mut self, game: &mut dyn Playable, input: &TickInput) -> Result {
        let (mut outbox, mut updates) = (Outbox::default(), Vec::new());
        game.tick(&self.inbox(input)?, &mut outbox)?;
        let is_done = self.supply.supply(&outbox.requests, &mut updates);
        self.deliveries.receive(updates);
        if is_done { Ok(()) } else { Err(ReloadError::StillLoading.into()) }
    }

    pub(crate) fn inbox(&mut self, input: &TickInput) -> Result<Inbox> {
        let mut inbox = Inbox::default();
        input.fill(&mut inbox, &mut self.deliveries)?;
        self.substitute(&input.versions, &mut inbox.assets);
        Ok(inbox)
    }

    /// Exchanges today's assets for the versions of that time.
    fn substitute(&mut self, versions: &AssetVersions, updates: &mut [AssetUpdate]) {
        for update in updates {
            let AssetUpdate::Loaded(name, data) = update else { continue };
            let Some(&checksum) = versions.get(name) else { continue };
            let today = Some(&*data).filter(|today| today.checksum() == checksum);
            let candidates = today.into_iter().chain(self.history.superseded(*name, checksum));
            // A game hears of an edit only if it gets another version than it has.
            let is_held =
                |it: &&AssetData| self.held.get(name).is_some_and(|held| held.is_same(it));
            match candidates.min_by_key(is_held).cloned() {
                Some(then) => *data = then,
                None => _ = self.deliveries.edited.insert(*name),
            }
            self.held.insert(*name, data.clone());
        }
    }
}

/// Supplies the copy while it starts.
impl Supply for Resimulation<'_> {
    fn begin_game(&mut self) {
        self.supply.begin_game();
    }

    fn supply(&mut self, requests: &[Request], updates: &mut Vec<AssetUpdate>) -> bool {
        let is_done = self.supply.supply(requests, updates);
        self.deliveries.receive(updates.iter().cloned());
        self.deliveries.mark_delivered();
        self.substitute(self.moment.versions, updates);
        is_done
    }
}
