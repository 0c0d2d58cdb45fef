//! Assets that come in the tick after they are asked for, as they do from a cache that is waited for.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use greenroom_abstractions::{
    AssetData, AssetRequest, AssetUpdate, Bundle, Name, Owner, Request, Wanted,
};
use greenroom_hotreload::Supply;

use super::HostSide;

/// The host's answer to each list of assets that has been asked for.
pub(super) struct Library {
    pub(super) host: Box<dyn HostSide>,
    bundles: HashMap<Name, Vec<Wanted>>,
    answers: BTreeMap<Vec<Wanted>, Rc<[AssetUpdate]>>,
}

impl Library {
    pub(super) fn new(host: Box<dyn HostSide>) -> Self {
        Self { host, bundles: HashMap::new(), answers: BTreeMap::new() }
    }

    fn define(&mut self, bundle: &Bundle) {
        if self.bundles.get(&bundle.name) != Some(&bundle.contents) {
            self.bundles.insert(bundle.name, bundle.contents.clone());
            self.host.define(bundle.clone());
            self.answers.clear();
        }
    }

    fn answer(&mut self, owner: Owner, wanted: &[Wanted]) -> Rc<[AssetUpdate]> {
        if let Some(answer) = self.answers.get(wanted) {
            return answer.clone();
        }
        let answer = Rc::<[_]>::from(self.host.load(owner, wanted));
        // A failure names the owner that asked.
        if !answer.iter().any(|update| matches!(update, AssetUpdate::Failed(..))) {
            self.answers.insert(wanted.to_vec(), answer.clone());
        }
        answer
    }
}

/// What one game has asked for, and what it has been given.
pub(super) struct Sessions {
    library: Rc<RefCell<Library>>,
    /// In the order of their latest requests.
    open: Vec<Session>,
    held: BTreeMap<Name, AssetData>,
    has_news: bool,
}

struct Session {
    owner: Owner,
    wanted: Vec<Wanted>,
    /// It is worked out late, because a bundle may be defined after it is asked for.
    answer: Option<Rc<[AssetUpdate]>>,
}

impl Sessions {
    pub(super) fn new(library: Rc<RefCell<Library>>) -> Self {
        Self { library, open: Vec::new(), held: BTreeMap::new(), has_news: false }
    }

    /// Whether the next tick will hear of assets.
    pub(super) fn has_news(&self) -> bool {
        self.has_news
    }

    pub(super) fn request(&mut self, request: &AssetRequest) {
        match *request {
            AssetRequest::Define(ref bundle) => self.library.borrow_mut().define(bundle),
            AssetRequest::Require { owner, ref wanted, .. } => {
                self.close(owner);
                self.open.push(Session { owner, wanted: wanted.clone(), answer: None });
                self.has_news = true;
            }
            AssetRequest::Release(owner) => self.close(owner),
            _ => {}
        }
    }

    /// Appends the answers to the requests since the last call.
    pub(super) fn deliver(&mut self, updates: &mut Vec<AssetUpdate>) {
        if !std::mem::take(&mut self.has_news) {
            return;
        }
        let (mut now, mut reports) = (BTreeMap::new(), Vec::new());
        for Session { owner, wanted, answer } in &mut self.open {
            let is_new = answer.is_none();
            let answer =
                answer.get_or_insert_with(|| self.library.borrow_mut().answer(*owner, wanted));
            for update in answer.iter() {
                match update {
                    AssetUpdate::Loaded(name, data) => _ = now.insert(*name, data.clone()),
                    _ if !is_new => {}
                    AssetUpdate::Progress(_, progress) => {
                        reports.push(AssetUpdate::Progress(*owner, *progress));
                    }
                    AssetUpdate::Ready(_) => reports.push(AssetUpdate::Ready(*owner)),
                    other => reports.push(other.clone()),
                }
            }
        }
        let released = self.held.keys().filter(|name| !now.contains_key(name));
        updates.extend(released.map(|&name| AssetUpdate::Released(name)));
        for (&name, data) in &now {
            if self.held.get(&name).is_none_or(|held| !held.is_same(data)) {
                updates.push(AssetUpdate::Loaded(name, data.clone()));
            }
        }
        updates.append(&mut reports);
        self.held = now;
    }

    fn close(&mut self, owner: Owner) {
        let closed = self.open.extract_if(.., |session| session.owner == owner).count();
        self.has_news |= closed > 0;
    }
}

impl Supply for Sessions {
    fn begin_game(&mut self) {
        *self = Self::new(self.library.clone());
    }

    fn supply(&mut self, requests: &[Request], updates: &mut Vec<AssetUpdate>) -> bool {
        for request in requests {
            if let Request::Assets(request) = request {
                self.request(request);
            }
        }
        self.deliver(updates);
        true
    }
}
