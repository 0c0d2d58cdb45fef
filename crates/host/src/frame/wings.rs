use std::{collections::BTreeSet, rc::Rc};

use greenroom_abstractions::{
    AssetRequest, AssetUpdate, Bundle, Inbox, Owner, Request, Result, RuntimeEvent, SharedError,
};
use greenroom_assets::AssetCache;
use greenroom_hotreload::{Create, Supply};
use greenroom_media::Name;
use indexmap::IndexMap;

use super::{Frame, factory::Factory, versions::Assets};
use crate::{HostError, platform, timeline::Failures};

/// Loads assets for a game that is not on stage, in the sessions of stand-in owners, so that the
/// running game keeps all of its own.
pub(super) struct Wings<'a> {
    pub(super) assets: &'a mut AssetCache,
    pub(super) failures: Failures,
    /// Versions that take the place of the cache's, whose edits the running game refused.
    pub(super) last_good: Assets,
    /// The running game's updates, which it needs if it stays.
    updates: &'a mut Vec<AssetUpdate>,
    events: Vec<RuntimeEvent>,
    /// Each stand-in, and the owner that it stands for.
    stand_ins: IndexMap<Owner, Owner>,
    redefined: BTreeSet<Name>,
    /// Whether a load has not finished, which happens only where the host cannot wait.
    is_waiting: bool,
}

/// The loads that the last try left under way, for the next one.
#[derive(Default)]
pub(super) struct Awaited {
    stand_ins: IndexMap<Owner, Owner>,
    failure: Option<SharedError>,
}

impl Awaited {
    pub(super) fn hear(&mut self, updates: &[AssetUpdate]) {
        for update in updates {
            if let AssetUpdate::Failed(owner, error) = update
                && self.stand_ins.contains_key(owner)
            {
                self.failure = Some(error.clone());
            }
        }
    }
}

impl Frame {
    /// Prepares something off stage, with the running code or with new code. What it loaded stays
    /// until the cache is next polled, so a game that goes on stage and asks for it again finds it.
    pub(super) fn in_the_wings<T>(
        &mut self,
        new_code: Option<&Rc<Create>>,
        prepare: impl Fn(&mut Factory, &mut Wings) -> Result<T>,
    ) -> Result<T> {
        let lends = new_code.is_none() && self.game.status().is_running;
        let create = &**new_code.unwrap_or(&self.create);
        let mut factory = Factory { create, lender: lends.then_some(&mut *self.game) };
        let mut prepare = |wings: &mut Wings| prepare(&mut factory, wings);
        let Awaited { stand_ins, failure } = std::mem::take(&mut self.awaited);
        let (failures, last_good, events, redefined, is_waiting) = Default::default();
        let (assets, updates) = (&mut self.assets, &mut self.inbox.assets);
        let mut wings = Wings {
            assets,
            failures,
            last_good,
            updates,
            events,
            stand_ins,
            redefined,
            is_waiting,
        };
        let prepared = match failure {
            Some(error) => Err(error.into()),
            // The latest versions come first, because new code may be what they were waiting for.
            None => prepare(&mut wings).or_else(|error| {
                wings.last_good = self.versions.last_good();
                if wings.last_good.is_empty() {
                    Err(error)
                } else {
                    prepare(&mut wings).or(Err(error))
                }
            }),
        };

        let Wings { mut events, last_good, stand_ins, redefined, is_waiting, .. } = wings;
        if prepared.is_ok() {
            // An edit that came just now and was passed over has mended nothing.
            events.retain(|event| {
                !matches!(event, RuntimeEvent::AssetReloaded { name } if last_good.contains_key(name))
            });
        }
        self.hear_of_assets(events);
        if is_waiting && prepared.is_err() {
            self.awaited.stand_ins = stand_ins;
            return Err(HostError::StillLoading.into());
        }
        stand_ins
            .into_keys()
            .for_each(|stand_in| self.assets.request(AssetRequest::Release(stand_in)));
        for name in redefined {
            self.assets.request(AssetRequest::Define(
                self.bundles.get(&name).cloned().unwrap_or(Bundle::new(name)),
            ));
        }
        if prepared.is_err() {
            // A bundle that was redefined meanwhile may have cost the running game an asset.
            self.poll_assets(true);
        }
        prepared
    }

    /// Whether the last try has to be made again, once its loads have finished.
    pub(crate) fn is_waiting_in_the_wings(&self) -> bool {
        !self.awaited.stand_ins.is_empty()
    }
}

impl Wings<'_> {
    /// Loads what the requests ask for, and gives the owners who asked.
    pub(super) fn load(&mut self, requests: &[Request]) -> Vec<Owner> {
        let mut owners = Vec::new();
        for request in requests {
            match request {
                Request::Assets(AssetRequest::Define(bundle)) => {
                    self.redefined.insert(bundle.name);
                    self.assets.request(AssetRequest::Define(bundle.clone()));
                }
                Request::Assets(AssetRequest::Require { owner, wanted, .. }) => {
                    let stand_in =
                        Owner { name: Name::intern(&format!("new {}", owner.name)), ..*owner };
                    self.assets.request(AssetRequest::Require {
                        owner: stand_in,
                        transition: None,
                        wanted: wanted.clone(),
                    });
                    self.stand_ins.insert(stand_in, *owner);
                    self.failures.remove(owner);
                    owners.push(*owner);
                }
                _ => {}
            }
        }
        platform::wait_for_loads(self.assets);
        let before = self.updates.len();
        self.assets.poll(self.updates, &mut self.events);
        let mut unready = owners.clone();
        for update in &self.updates[before..] {
            match update {
                AssetUpdate::Ready(stand_in) => {
                    unready.retain(|owner| self.stand_ins.get(stand_in) != Some(owner));
                }
                AssetUpdate::Failed(stand_in, error)
                    if let Some(&owner) = self.stand_ins.get(stand_in) =>
                {
                    self.failures.insert(owner, error.clone());
                }
                _ => {}
            }
        }
        self.is_waiting |= !unready.is_empty() && !self.assets.is_idle();
        owners
    }
}

impl Supply for Wings<'_> {
    fn supply(&mut self, requests: &[Request], inbox: &mut Inbox) -> Result {
        let owners = self.load(requests);
        if let Some(error) = owners.iter().find_map(|owner| self.failures.get(owner)) {
            self.is_waiting = false;
            return Err(error.clone().into());
        }
        if self.is_waiting {
            return Err(HostError::StillLoading.into());
        }
        inbox.assets.extend(self.assets.loaded().map(|(name, latest)| {
            AssetUpdate::Loaded(name, self.last_good.get(&name).cloned().unwrap_or(latest))
        }));
        inbox.assets.extend(owners.into_iter().map(AssetUpdate::Ready));
        Ok(())
    }
}
