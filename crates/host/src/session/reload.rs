//! Swapping the game's code while it runs.

use std::{collections::BTreeSet, path::Path};

use greenroom_abstractions::{
    AssetRequest, AssetUpdate, Bundle, Inbox, IntoPlayable, Outbox, Owner, Playable, Request,
    Result, RuntimeEvent, describe,
};
use greenroom_assets::AssetCache;
use greenroom_hotreload::Replacement;
use greenroom_media::Name;

use super::Session;

impl Session {
    /// Carries the game's state into another build of it, which is a dynamic library, and lists the
    /// migration steps that this took. On any error the old build plays on, untouched.
    pub fn reload(&mut self, library: &Path) -> Result<Vec<String>> {
        let create = greenroom_hotreload::load(library);
        let swapped = create.map_err(Into::into).and_then(|create| self.swap(&create));
        self.announce(swapped)
    }

    /// The same for a game that is linked in, so that a test can try a migration.
    pub fn replace<G: IntoPlayable>(&mut self, game: impl Fn() -> G) -> Result<Vec<String>> {
        let swapped = self.swap(&|| game().into_playable());
        self.announce(swapped)
    }

    fn announce(&mut self, swapped: Result<Vec<String>>) -> Result<Vec<String>> {
        self.stamp += 1;
        self.frame.publish(match &swapped {
            Ok(migrations) => {
                RuntimeEvent::ModuleReloaded { stamp: self.stamp, migrations: migrations.clone() }
            }
            Err(error) => RuntimeEvent::ModuleRejected { cause: describe(error.as_ref()) },
        });
        swapped
    }

    fn swap(&mut self, create: &dyn Fn() -> Result<Box<dyn Playable>>) -> Result<Vec<String>> {
        let frame = &mut self.frame;
        let mut wings = Wings::new(&mut frame.assets, &mut frame.inbox.assets);
        let prepared = greenroom_hotreload::prepare(
            frame.game.as_ref(),
            create,
            frame.view,
            |requests, inbox| wings.supply(requests, inbox),
        );
        let Wings { stand_ins, redefined, events, .. } = wings;
        events.into_iter().for_each(|event| frame.publish(event));
        // Requests take effect together, so nothing that the new game asks for is unloaded between.
        stand_ins
            .into_iter()
            .for_each(|stand_in| frame.assets.request(AssetRequest::Release(stand_in)));

        match prepared {
            Ok(replacement) => Ok(self.commit(replacement)),
            Err(error) => {
                for name in redefined {
                    frame.assets.request(AssetRequest::Define(
                        frame.bundles.get(&name).cloned().unwrap_or(Bundle::new(name)),
                    ));
                }
                frame.poll_assets(true);
                Err(error.into())
            }
        }
    }

    fn commit(&mut self, Replacement { game, migrations, outbox, .. }: Replacement) -> Vec<String> {
        let frame = &mut self.frame;
        // Only its utilities need this: its state lives on, and what it asks for is dropped.
        _ = std::mem::replace(&mut frame.game, game).shut_down(&mut Outbox::default());
        frame.inbox.assets.clear();

        // The new game asks again for all that it needs, except for a scene that is being prepared.
        let scenes = frame.game.scenes();
        for session in frame.assets.snapshot().sessions {
            if !scenes.iter().any(|scene| scene.owner == session.owner) {
                frame.assets.request(AssetRequest::Release(session.owner));
            }
        }
        frame.outbox = outbox;
        frame.empty_outbox();
        migrations
    }
}

/// Loads assets for a game that is not on stage yet, in sessions of stand-in owners, so that the
/// running game keeps all of its own.
struct Wings<'a> {
    assets: &'a mut AssetCache,
    /// The running game's updates, which it needs if the swap is refused.
    updates: &'a mut Vec<AssetUpdate>,
    events: Vec<RuntimeEvent>,
    stand_ins: Vec<Owner>,
    redefined: BTreeSet<Name>,
}

impl<'a> Wings<'a> {
    fn new(assets: &'a mut AssetCache, updates: &'a mut Vec<AssetUpdate>) -> Self {
        Self {
            assets,
            updates,
            events: Vec::new(),
            stand_ins: Vec::new(),
            redefined: BTreeSet::new(),
        }
    }

    fn supply(&mut self, requests: &[Request], inbox: &mut Inbox) -> Result {
        let mut ready = Vec::new();
        for request in requests {
            match request {
                Request::Assets(AssetRequest::Define(bundle)) => {
                    self.redefined.insert(bundle.name);
                    self.assets.request(AssetRequest::Define(bundle.clone()));
                }
                Request::Assets(AssetRequest::Require { owner, wanted, .. }) => {
                    let stand_in =
                        Owner { name: Name::intern(&format!("new {}", owner.name)), ..*owner };
                    self.stand_ins.push(stand_in);
                    self.assets.request(AssetRequest::Require {
                        owner: stand_in,
                        transition: None,
                        wanted: wanted.clone(),
                    });
                    ready.push(AssetUpdate::Ready(*owner));
                }
                _ => {}
            }
        }
        self.assets.wait_until_idle();
        let before = self.updates.len();
        self.assets.poll(self.updates, &mut self.events);
        for update in &self.updates[before..] {
            if let AssetUpdate::Failed(owner, error) = update
                && self.stand_ins.contains(owner)
            {
                return Err(error.clone().into());
            }
        }
        inbox.assets.extend(
            self.assets.loaded().map(|(name, data)| AssetUpdate::Loaded(name, data)).chain(ready),
        );
        Ok(())
    }
}
