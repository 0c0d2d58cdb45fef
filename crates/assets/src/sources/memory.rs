use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use greenroom_abstractions::{Deliver, DeliverPaths, OnChange, Source, SourceError};
use parking_lot::Mutex;

use super::explain_absence;

/// Files in memory, for tests and for content that is made at run time.
///
/// Clones share the files, so keep one to change them after the cache has taken its own.
#[derive(Clone, Default)]
pub struct MemorySource(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    files: BTreeMap<String, Arc<[u8]>>,
    watchers: Vec<Weak<OnChange>>,
}

impl MemorySource {
    /// Adds or replaces the file at this path from the asset root.
    pub fn insert(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.0.lock().files.insert(path.to_owned(), bytes.as_ref().into());
        self.announce(path);
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, path: &str) {
        self.0.lock().files.remove(path);
        self.announce(path);
    }

    fn announce(&self, path: &str) {
        let watchers: Vec<_> = self.0.lock().watchers.iter().filter_map(Weak::upgrade).collect();
        watchers.iter().for_each(|changed| changed(path));
    }
}

impl Source for MemorySource {
    fn read(&self, path: &str, deliver: Deliver) {
        let shared = self.0.lock();
        let absent = || explain_absence(path, "memory", shared.files.keys().map(String::as_str));
        let contents = shared.files.get(path).cloned().ok_or_else(absent);
        drop(shared);
        deliver(contents);
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        let paths =
            self.0.lock().files.keys().filter(|it| it.starts_with(folder)).cloned().collect();
        deliver(Ok(paths));
    }

    fn watch(&self, changed: OnChange) -> Result<Box<dyn Any + Send>, SourceError> {
        let changed = Arc::new(changed);
        let watchers = &mut self.0.lock().watchers;
        watchers.retain(|watcher| watcher.strong_count() > 0);
        watchers.push(Arc::downgrade(&changed));
        Ok(Box::new(changed))
    }
}
