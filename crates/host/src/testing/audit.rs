//! The checks of `greenroom explore`, made during a replay.

use std::{cell::RefCell, rc::Rc};

use greenroom_abstractions::{AssetUpdate, Bundle, Owner, Result, View, Wanted};
use greenroom_assets::{AssetCache, MemorySource};
use greenroom_explore::{Audit, HostSide, Rig};
use greenroom_timeline::Header;

use crate::{Frame, explore::rig::Store};

/// Looks for faults that would not end a replay by themselves, if it has been asked to.
#[derive(Default)]
pub(crate) struct Auditor(Option<Audit>);

impl Auditor {
    pub(super) fn new(header: &Header) -> Self {
        Self(Some(Audit::new(header)))
    }

    /// A plain replay is checked only if it is of a finding, which has to show.
    pub(crate) fn for_replay(header: Option<&Header>) -> Self {
        header.filter(|it| it.finding.is_some()).map(Self::new).unwrap_or_default()
    }
}

impl Frame {
    pub(crate) fn audit_tick(&mut self) -> Result {
        let Some(audit) = &mut self.replaying.auditor.0 else { return Ok(()) };
        audit.after_tick(&mut *self.game).inspect_err(|_| self.game.quit())
    }

    /// Makes a finding's own check, in games that borrow this one's code and assets.
    pub(crate) fn audit_end(&mut self) -> Result {
        let Some(mut audit) = self.replaying.auditor.0.take().filter(Audit::needs_rig) else {
            return Ok(());
        };
        let cache =
            std::mem::replace(&mut self.assets.cache, AssetCache::new(MemorySource::default()));
        let store = Lent(Rc::new(RefCell::new(Store { cache, sessions: 0 })));
        // The search clicked in a window of this size, whatever size this one has.
        let view = View { pixels: self.game.settings().size, scale: 1.0, between: 1.0 };
        let rig = Rig::new(self.game.module.code(), view, store.clone());
        let checked = audit.at_end(rig);
        std::mem::swap(&mut self.assets.cache, &mut store.0.borrow_mut().cache);
        checked.inspect_err(|_| self.game.quit())
    }
}

#[derive(Clone)]
struct Lent(Rc<RefCell<Store>>);

impl HostSide for Lent {
    fn define(&mut self, bundle: Bundle) {
        self.0.borrow_mut().define(bundle);
    }

    fn load(&mut self, owner: Owner, wanted: &[Wanted]) -> Vec<AssetUpdate> {
        self.0.borrow_mut().load(owner, wanted)
    }

    fn slot(&self, name: &str) -> Result<(String, String)> {
        self.0.borrow().slot(name)
    }
}
