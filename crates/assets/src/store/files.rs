use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc::Sender,
};

use greenroom_abstractions::{MAX_FILE_BYTES, Source, SourceError};
use greenroom_media::Name;
use indexmap::IndexMap;
use parking_lot::Mutex;

use super::Message;
use crate::path;

type Contents = Result<Arc<[u8]>, SourceError>;

/// The files that one load has asked for. Each is read once, however often the loader runs.
pub(super) struct Files {
    asset: Name,
    source: Arc<dyn Source>,
    outbox: Sender<Message>,
    slots: Mutex<IndexMap<Name, Option<Contents>>>,
    cancelled: AtomicBool,
}

impl Files {
    pub(super) fn new(asset: Name, source: Arc<dyn Source>, outbox: Sender<Message>) -> Arc<Self> {
        Arc::new(Self { asset, source, outbox, slots: Mutex::default(), cancelled: false.into() })
    }

    /// The file, or `None` while it is on its way.
    pub(super) fn get(self: &Arc<Self>, path: Name) -> Option<Contents> {
        self.fetch(path, |mut delivery| {
            self.source.read(&path, Box::new(move |contents| delivery.fill(contents)));
        })
    }

    /// The names that fit a [pattern](path::pattern_of), or `None` while they are on their way.
    /// They are kept like a file of that name, so that the same things make them stale.
    pub(super) fn list(
        self: &Arc<Self>,
        pattern: Name,
    ) -> Option<Result<Vec<String>, SourceError>> {
        let contents = self.fetch(pattern, |mut delivery| {
            let join = move |paths: Vec<String>| {
                path::names_like(&pattern, &paths).join("/").into_bytes().into()
            };
            let (folder, _) = path::split(&pattern);
            self.source.list(folder, Box::new(move |paths| delivery.fill(paths.map(join))));
        })?;
        Some(contents.map(|names| {
            String::from_utf8_lossy(&names).split_terminator('/').map(String::from).collect()
        }))
    }

    fn fetch(self: &Arc<Self>, path: Name, ask: impl FnOnce(Delivery)) -> Option<Contents> {
        if let Some(slot) = self.slots.lock().get(&path) {
            return slot.clone();
        }
        self.slots.lock().insert(path, None);
        ask(Delivery { files: self.clone(), path, contents: None });
        self.slots.lock().get(&path)?.clone()
    }

    pub(super) fn have_arrived(&self) -> bool {
        self.slots.lock().values().all(Option::is_some)
    }

    pub(super) fn paths(&self) -> Vec<Name> {
        self.slots.lock().keys().copied().collect()
    }

    pub(super) fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub(super) fn are_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// Fills its slot when it is dropped, so that a source which forgets to answer cannot hang a load.
struct Delivery {
    files: Arc<Files>,
    path: Name,
    contents: Option<Contents>,
}

impl Delivery {
    fn fill(&mut self, contents: Contents) {
        self.contents = Some(contents.and_then(|contents| match contents.len() as u64 {
            ..=MAX_FILE_BYTES => Ok(contents),
            bytes => Err(SourceError::TooLarge { path: self.path.to_string(), bytes }),
        }));
    }
}

impl Drop for Delivery {
    fn drop(&mut self) {
        let contents = self.contents.take().unwrap_or_else(|| {
            let reason = "the source never answered".to_owned();
            Err(SourceError::Unreadable { path: self.path.to_string(), reason })
        });
        self.files.slots.lock().insert(self.path, Some(contents));
        _ = self.files.outbox.send(Message::Arrived(self.files.asset));
    }
}
