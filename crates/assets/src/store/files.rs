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
        if let Some(slot) = self.slots.lock().get(&path) {
            return slot.clone();
        }
        self.slots.lock().insert(path, None);
        let mut delivery = Delivery { files: self.clone(), path, contents: None };
        self.source.read(&path, Box::new(move |contents| delivery.fill(contents)));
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
