use greenroom_abstractions::{AssetRequest, AssetUpdate, Owner};

use crate::{AssetCache, LoadState, client::Client};

/// A transaction of an [`AssetCache`], which loads assets for a game that is not running yet.
///
/// The running game's sessions are untouched, and it is told nothing. [`commit`](Self::commit) puts
/// the new game's sessions in their place, and to drop the transaction is to abandon them.
///
/// ```
/// # use greenroom_assets::*;
/// # use greenroom_abstractions::{AssetRequest, AssetUpdate, Owner, Wanted};
/// # let mut cache = AssetCache::new(MemorySource::default());
/// let (mut staging, mut updates) = (cache.stage(), Vec::new());
/// let (owner, wanted) = (Owner::named("level"), vec![Wanted::Asset("absent.txt".into())]);
/// staging.request(AssetRequest::Require { owner, transition: None, wanted });
/// staging.load(&mut updates);
/// assert!(matches!(updates[..], [.., AssetUpdate::Failed(..)]));
/// drop(staging);
/// assert_eq!(cache.owners().count(), 0);
/// ```
pub struct Staging<'a> {
    cache: &'a mut AssetCache,
    is_retry: bool,
    /// Whether an edit that the running game refused is passed over.
    keeps_last_good: bool,
}

impl AssetCache {
    /// Begins a transaction, or takes up the one that was [parked](Staging::park).
    pub fn stage(&mut self) -> Staging<'_> {
        let is_retry = std::mem::take(&mut self.is_parked);
        let mut staging = Staging { cache: self, is_retry, keeps_last_good: false };
        staging.begin_game();
        staging
    }

    /// Whether a transaction is [parked](Staging::park), and its loads are still under way.
    pub fn is_staging(&self) -> bool {
        self.is_parked && !self.is_idle()
    }
}

impl Staging<'_> {
    /// Whether it goes on from one that was parked.
    pub fn is_retry(&self) -> bool {
        self.is_retry
    }

    /// Goes on with another game, which has nothing yet. What earlier ones asked for stays loaded.
    pub fn begin_game(&mut self) {
        let mut client = Client { is_retry: self.is_retry, ..Client::default() };
        client.catalogue.defined.clone_from(&self.cache.running.catalogue.defined);
        self.cache.staged.push(client);
    }

    /// From now on, where the running game has refused an edit, gives the version that it went on
    /// with. Says whether there is any such edit.
    pub fn keep_last_good(&mut self) -> bool {
        self.keeps_last_good = self.cache.refused().next().is_some();
        self.keeps_last_good
    }

    /// Takes a request from the game.
    pub fn request(&mut self, request: AssetRequest) {
        let AssetCache { staged, store, has_requests, .. } = self.cache;
        *has_requests = true;
        staged.last_mut().expect(HAS_GAME).request(request, store);
    }

    /// Loads what the game has asked for, and appends what it has to be told. Says whether each of
    /// its sessions has had its answer, which it has unless this is a browser, which cannot wait.
    pub fn load(&mut self, updates: &mut Vec<AssetUpdate>) -> bool {
        self.cache.wait_if_possible();
        self.cache.work();
        let AssetCache { running, staged, store, .. } = &mut *self.cache;
        let (client, before) = (staged.last_mut().expect(HAS_GAME), updates.len());
        client.announce(store, updates);
        for update in &mut updates[before..] {
            let AssetUpdate::Loaded(name, data) = update else { continue };
            let refused = running.announced.get(name).filter(|it| it.is_refused);
            let last_good =
                refused.and_then(|it| it.in_use.clone()).filter(|_| self.keeps_last_good);
            if let Some(announced) = client.announced.get_mut(name) {
                announced.is_refused = last_good.is_some();
                *data = announced.in_use.insert(last_good.unwrap_or(data.clone())).clone();
            }
        }
        client.sessions.iter_mut().for_each(|session| session.report(store, updates));
        client.sessions.iter().all(|session| session.state != LoadState::Loading)
    }

    /// Makes the game the running one. It inherits the sessions of the `kept` owners, if it has
    /// not asked for them yet.
    pub fn commit(self, kept: impl Fn(Owner) -> bool) {
        let next = Client { is_retry: false, ..self.cache.staged.pop().expect(HAS_GAME) };
        let old = std::mem::replace(&mut self.cache.running, next);
        self.cache.has_requests = true;
        let sessions = &mut self.cache.running.sessions;
        for session in old.sessions.into_iter().filter(|session| kept(session.owner)) {
            if sessions.iter().all(|own| own.owner != session.owner) {
                sessions.push(session);
            }
        }
    }

    /// Lets the loads go on over the next frames, until the transaction is begun again.
    pub fn park(self) {
        self.cache.is_parked = true;
    }
}

const HAS_GAME: &str = "a transaction begins with a game";
