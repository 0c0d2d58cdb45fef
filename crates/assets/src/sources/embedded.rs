use std::collections::BTreeMap;

use greenroom_abstractions::{Deliver, DeliverPaths, Source};

use super::explain_absence;

/// Files that are part of the program. [`embed!`](crate::embed) fills one from a folder.
#[derive(Clone)]
pub struct EmbeddedSource(BTreeMap<&'static str, &'static [u8]>);

impl EmbeddedSource {
    /// A source of these files, each with its path from the asset root.
    pub fn new(files: &[(&'static str, &'static [u8])]) -> Self {
        Self(files.iter().copied().collect())
    }
}

impl Source for EmbeddedSource {
    fn read(&self, path: &str, deliver: Deliver) {
        let absent = || explain_absence(path, "the embedded assets", self.0.keys().copied());
        deliver(self.0.get(path).map(|&bytes| bytes.into()).ok_or_else(absent));
    }

    fn list(&self, folder: &str, deliver: DeliverPaths) {
        let paths = self.0.keys().filter(|it| it.starts_with(folder));
        deliver(Ok(paths.map(|&it| it.into()).collect()));
    }
}

/// An [`EmbeddedSource`] of some files under a folder, which is named from the package's root.
///
/// ```
/// let source = greenroom_assets::embed!("src": "lib.rs", "sources/embedded.rs");
/// ```
#[macro_export]
macro_rules! embed {
    ($root:literal: $($path:literal),+ $(,)?) => {
        $crate::EmbeddedSource::new(&[$(
            ($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $root, "/", $path))),
        )+])
    };
}
