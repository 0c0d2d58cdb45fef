use greenroom_abstractions::{AssetUpdate, Owner, Progress, SharedError, Wanted};
use greenroom_media::Name;
use miette::Report;

use crate::{
    LoadState,
    catalogue::{Catalogue, Holdings, Member},
    error::arrows,
    store::Store,
};

/// What one owner holds.
pub(crate) struct Session {
    pub(crate) owner: Owner,
    pub(crate) transition: Option<u64>,
    pub(crate) wanted: Vec<Wanted>,
    pub(crate) holdings: Holdings,
    /// Whether `holdings` is still to be worked out from `wanted`.
    pub(crate) is_stale: bool,
    /// Why it could not be. The session then holds what it held before.
    refusal: Option<SharedError>,
    /// What the owner was last told.
    pub(crate) state: LoadState,
    pub(crate) progress: Progress,
}

impl Session {
    pub(crate) fn new(
        owner: Owner,
        transition: Option<u64>,
        wanted: Vec<Wanted>,
        holdings: Holdings,
    ) -> Self {
        let (state, progress) = (LoadState::Loading, Progress::default());
        Self { owner, transition, wanted, holdings, is_stale: true, refusal: None, state, progress }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = Name> {
        self.holdings.members.keys().copied()
    }

    pub(crate) fn can_do_without(&self, path: Name) -> bool {
        self.holdings.members.get(&path).is_some_and(|member| member.is_optional)
    }

    /// Works out what to hold, and starts loading it.
    pub(crate) fn resolve(
        &mut self,
        catalogue: Result<&Catalogue, &SharedError>,
        store: &mut Store,
        retries_failures: bool,
    ) {
        self.is_stale = false;
        let catalogue = catalogue.map_err(|error| Report::new(error.clone()));
        match catalogue.and_then(|catalogue| catalogue.resolve(&self.wanted)) {
            Ok(holdings) => {
                (self.holdings, self.refusal) = (holdings, None);
                // An optional asset is not tried again, or a copy of the game would have to wait
                // for what the running one does without.
                if self.state == LoadState::Loading && retries_failures {
                    store.ensure_all(self.paths().filter(|&path| !self.can_do_without(path)));
                }
                self.paths().for_each(|path| store.ensure(path));
            }
            Err(report) => {
                let context = format!("`{}` cannot have the assets that it asked for", self.owner);
                self.refusal = Some(SharedError::new(report.wrap_err(context)));
            }
        }
    }

    /// Why a changed bundle or manifest left a session that is ready as it was.
    pub(crate) fn take_late_refusal(&mut self) -> Option<SharedError> {
        self.refusal.take_if(|_| self.state == LoadState::Ready)
    }

    /// Tells the owner how far the session has come, until it is ready.
    pub(crate) fn report(&mut self, store: &Store, updates: &mut Vec<AssetUpdate>) {
        if self.is_stale || self.state == LoadState::Ready {
            return;
        }
        if self.refusal.is_none() {
            let loaded = self.paths().filter(|&path| matches!(store.outcome(path), Some(Ok(_))));
            let settled = loaded.count() + self.missing(store).count();
            let progress = Progress { loaded: settled as u32, total: self.paths().count() as u32 };
            if std::mem::replace(&mut self.progress, progress) != progress {
                updates.push(AssetUpdate::Progress(self.owner, progress));
            }
            if progress.loaded == progress.total {
                let names = self.missing(store).flat_map(|member| &member.names);
                updates.extend(names.map(|&name| AssetUpdate::Missing(name)));
                self.state = LoadState::Ready;
                return updates.push(AssetUpdate::Ready(self.owner));
            }
        }
        if self.state == LoadState::Loading
            && let Some(error) = self.refusal.clone().or_else(|| self.first_failure(store))
        {
            self.state = LoadState::Failed;
            updates.push(AssetUpdate::Failed(self.owner, error));
        }
    }

    /// The optional assets that have failed.
    fn missing(&self, store: &Store) -> impl Iterator<Item = &Member> {
        self.holdings.members.iter().filter_map(|(&path, member)| {
            (member.is_optional && store.outcome(path)?.is_err()).then_some(member)
        })
    }

    fn first_failure(&self, store: &Store) -> Option<SharedError> {
        self.holdings.members.iter().find_map(|(&path, member)| {
            let error = store.outcome(path)?.err().filter(|_| !member.is_optional)?;
            let mut context = format!("`{}` asked for `{}`", self.owner, member.names.first()?);
            if !member.via.is_empty() {
                context += &format!(" through bundle {}", arrows(&member.via));
            }
            Some(SharedError::new(Report::new(error.clone()).wrap_err(context)))
        })
    }
}
