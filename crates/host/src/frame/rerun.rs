//! Finding a past state, by running a copy of the game from the keyframe before it.
//!
//! A game that follows a hash order or a clock would arrive at a state that never was. So the copy
//! runs on to the next state that is known, and must match that.

use std::collections::BTreeSet;

use greenroom_abstractions::{AssetData, AssetUpdate, Inbox, Outbox, Playable, Request, Result};
use greenroom_hotreload::Supply;
use greenroom_media::Name;
use greenroom_state::Snapshot;

use super::{factory::Factory, versions::Assets, wings::Wings};
use crate::{
    HostError,
    timeline::{AssetVersions, Entry, History, Moment, Outcome, TickInput},
};

/// What is known of the end of the latest span.
#[derive(Clone, Copy)]
pub(super) enum Proof<'a> {
    /// Nothing, or the code is new and need not arrive there.
    None,
    Present(&'a Snapshot),
    /// The next tick had this input, failed, and left this state.
    Failure(&'a TickInput, &'a Snapshot),
}

pub(super) struct Rerun<'a, 'w> {
    history: &'a History,
    moment: &'a Moment<'a>,
    wings: &'a mut Wings<'w>,
    /// The versions that the copy has been given.
    given: Assets,
    /// The assets that the game held by this time.
    held: BTreeSet<Name>,
    /// The assets whose versions of that time are gone.
    edited: BTreeSet<Name>,
}

impl<'a, 'w> Rerun<'a, 'w> {
    pub(super) fn new(history: &'a History, moment: &'a Moment, wings: &'a mut Wings<'w>) -> Self {
        let held = moment.versions.keys().copied().collect();
        Self { history, moment, wings, given: Assets::new(), held, edited: BTreeSet::new() }
    }

    /// All that the copy asks for on the way is dropped, so nothing is saved or heard twice.
    pub(super) fn run(mut self, factory: &mut Factory, proof: Proof) -> Result<Box<Snapshot>> {
        let moment = self.moment;
        let proof = match moment.outcome {
            _ if moment.before.is_empty() => Proof::None,
            Outcome::Keyframe(next) => Proof::Present(next),
            Outcome::Present => proof,
            Outcome::Unknown => Proof::None,
        };
        factory.with_copy(moment.keyframe, &mut self, |game, this| {
            let (mut state, mut end) = (Box::default(), Snapshot::default());
            moment.before.iter().try_for_each(|entry| this.take(game, entry))?;
            game.capture(&mut state)?;
            let known = match proof {
                Proof::None => return Ok(state),
                Proof::Present(known) => {
                    moment.after.iter().try_for_each(|entry| this.take(game, entry))?;
                    known
                }
                Proof::Failure(input, known) => {
                    _ = this.tick(game, input);
                    known
                }
            };
            game.capture(&mut end)?;
            let Some(place) = known.difference(&end) else { return Ok(state) };
            let (edited, exact) = (Vec::from_iter(this.edited.clone()), moment.keyframe_ticks_ago);
            Err(HostError::NotRepeatable { place: place.to_string(), edited, exact }.into())
        })
    }

    fn take(&mut self, game: &mut dyn Playable, entry: &Entry) -> Result {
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

    fn tick(&mut self, game: &mut dyn Playable, input: &TickInput) -> Result {
        let mut outbox = Outbox::default();
        game.tick(&self.inbox(input)?, &mut outbox)?;
        self.wings.load(&outbox.requests);
        Ok(())
    }

    fn inbox(&mut self, input: &TickInput) -> Result<Inbox> {
        let mut inbox = Inbox::default();
        input.fill(&mut inbox, self.wings.assets, &self.wings.failures)?;
        self.put_back(&input.versions, &mut inbox);
        self.held.extend(input.versions.keys());
        Ok(inbox)
    }

    /// Exchanges today's assets for the versions of that time. An edit has to be another version than
    /// the copy has, or it would not hear of it, and a first arrival the same one.
    fn put_back(&mut self, versions: &AssetVersions, inbox: &mut Inbox) {
        for update in &mut inbox.assets {
            let AssetUpdate::Loaded(name, data) = update else { continue };
            let Some(&checksum) = versions.get(name) else { continue };
            let today = Some(&*data).filter(|today| today.checksum() == checksum);
            let is_given =
                |it: &&AssetData| self.given.get(name).is_some_and(|had| had.is_same(it));
            let candidates = today.into_iter().chain(self.history.superseded(*name, checksum));
            match candidates.min_by_key(|it| is_given(it) == self.held.contains(name)).cloned() {
                Some(then) => *data = then,
                None => _ = self.edited.insert(*name),
            }
            self.given.insert(*name, data.clone());
        }
    }
}

impl Supply for Rerun<'_, '_> {
    fn supply(&mut self, requests: &[Request], inbox: &mut Inbox) -> Result {
        self.wings.supply(requests, inbox)?;
        // The copy gets all that is loaded today, so what arrived later comes in its first version.
        let entries = self.moment.before.iter().chain(self.moment.after).rev();
        let arrived = entries.filter_map(Entry::input).map(|input| &input.versions);
        let mut versions = AssetVersions::new();
        arrived.chain([self.moment.versions]).for_each(|earlier| versions.extend(earlier));
        self.given.clear();
        self.put_back(&versions, inbox);
        Ok(())
    }
}
