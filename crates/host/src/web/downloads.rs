//! Assets and pipeline files over HTTP.

use std::{any::Any, cell::RefCell, collections::HashMap, io, path::Path, rc::Rc};

use greenroom_abstractions::{Deliver, DeliverPaths, OnChange, Source, SourceError};
use greenroom_pipeline::Files;
use wasm_bindgen::prelude::*;

use super::{page, player::Player};
use crate::report;

thread_local! {
    static ON_CHANGE: RefCell<Option<OnChange>> = const { RefCell::new(None) };
    static TEXTS: Texts = Texts::default();
}

/// The server says that a file has changed.
#[cfg(feature = "devtools")]
pub(super) fn changed(path: &str) {
    ON_CHANGE.with_borrow(|on_change| on_change.iter().for_each(|on_change| on_change(path)));
    Texts::shared().refresh(path);
}

#[wasm_bindgen]
impl Player {
    /// The trace of a failed download, if the game is waiting for the player to decide about one.
    pub fn failed_download(&self) -> Option<String> {
        self.session.frame.assets.failed_downloads.first().map(|error| report::plain(error))
    }

    /// Downloads again whatever has failed.
    pub fn retry_downloads(&mut self) {
        let assets = &mut self.session.frame.assets;
        assets.failed_downloads.retry(&mut assets.cache);
    }

    /// Fails the switch or the start-up that is waiting.
    pub fn give_up_downloads(&mut self) {
        let frame = &mut self.session.frame;
        frame.assets.failed_downloads.give_up(&mut frame.game.inbox.assets);
    }
}

/// The `assets` folder beside the page.
pub(crate) struct HttpSource;

impl Source for HttpSource {
    fn read(&self, path: &str, deliver: Deliver) {
        let name = path.to_owned();
        page::download(path, move |result| {
            let unreadable = |reason| SourceError::Unreadable { path: name, reason };
            deliver(result.map(Into::into).map_err(unreadable));
        });
    }

    /// A web server lists no folders, so a package has an index beside its page.
    fn list(&self, _: &str, deliver: DeliverPaths) {
        page::download("../assets.txt", move |result| {
            let unreadable = |reason| SourceError::Unreadable { path: "assets.txt".into(), reason };
            let index = result.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            deliver(index.map(|it| it.lines().map(String::from).collect()).map_err(unreadable));
        });
    }

    fn watch(&self, changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        ON_CHANGE.set(Some(changed));
        Ok(Box::new(()))
    }
}

/// Pipeline files and shaders. The first read of each begins its download, and fails.
#[derive(Clone, Default)]
pub(crate) struct Texts(Rc<RefCell<HashMap<String, Text>>>);

#[derive(Default)]
struct Text {
    arrived: Option<Result<String, String>>,
    version: u64,
}

impl Texts {
    pub(crate) fn shared() -> Self {
        TEXTS.with(Clone::clone)
    }

    pub(super) fn are_downloading(&self) -> bool {
        self.0.borrow().values().any(|text| text.arrived.is_none())
    }

    /// Downloads a file again, if it has ever been read.
    fn refresh(&self, path: &str) {
        if !self.0.borrow().contains_key(path) {
            return;
        }
        let (texts, name) = (self.0.clone(), path.to_owned());
        page::download(path, move |result| {
            let text = result
                .and_then(|bytes| String::from_utf8(bytes).map_err(|error| error.to_string()));
            texts.borrow_mut().entry(name).and_modify(|old| {
                *old = Text { arrived: Some(text), version: old.version + 1 };
            });
        });
    }
}

impl Files for Texts {
    fn read(&self, path: &Path) -> io::Result<String> {
        let path = within_root(path);
        if !self.0.borrow().contains_key(&path) {
            self.0.borrow_mut().insert(path.clone(), Text::default());
            self.refresh(&path);
        }
        let arrived = self.0.borrow()[&path].arrived.clone();
        arrived.unwrap_or_else(|| Err("it is being downloaded".into())).map_err(io::Error::other)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let texts = self.0.borrow();
        texts.get(&within_root(path)).filter(|text| text.arrived.is_some()).map(|text| text.version)
    }
}

/// The path as the server names it in its news.
fn within_root(path: &Path) -> String {
    greenroom_syntax::resolve_path("", path.to_string_lossy().trim_start_matches('/'))
}
