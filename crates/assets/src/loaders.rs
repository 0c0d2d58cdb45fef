use std::sync::Arc;

use greenroom_abstractions::{AssetData, Bytes, LoadContext, LoadError, Loader};
use greenroom_media::Name;
use miette::Report;

use crate::{AssetError, path};

/// Hands files over as [`Bytes`], for the game to parse.
#[derive(Clone, Copy, Debug)]
pub struct BytesLoader(&'static [&'static str]);

impl BytesLoader {
    /// A loader for these extensions, which are in lower case and have no dot.
    pub const fn new(extensions: &'static [&'static str]) -> Self {
        Self(extensions)
    }
}

impl Loader for BytesLoader {
    type Asset = Bytes;

    fn extensions(&self) -> &[&str] {
        self.0
    }

    fn load(&self, bytes: &[u8], _: &mut dyn LoadContext) -> Result<Bytes, LoadError> {
        Ok(Bytes(bytes.into()))
    }
}

/// A [`Loader`] without its asset type.
pub(crate) trait AnyLoader: Send + Sync {
    fn endings(&self) -> &[&str];
    fn takes(&self, path: &str, bytes: &[u8]) -> bool;
    fn knows_contents(&self, bytes: &[u8]) -> bool;
    fn make(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<AssetData, LoadError>;
}

impl<L: Loader> AnyLoader for L {
    fn endings(&self) -> &[&str] {
        self.extensions()
    }

    fn takes(&self, path: &str, bytes: &[u8]) -> bool {
        self.extensions().iter().any(|end| path::has_extension(path, end)) && self.accepts(bytes)
    }

    fn knows_contents(&self, bytes: &[u8]) -> bool {
        self.recognizes(bytes)
    }

    fn make(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<AssetData, LoadError> {
        self.load(bytes, context).map(AssetData::new)
    }
}

/// The loaders, in the order in which they are offered a file. Clones are cheap.
#[derive(Clone, Default)]
pub(crate) struct Loaders {
    all: Arc<Vec<Arc<dyn AnyLoader>>>,
    /// It may know why none of them takes a file.
    pub(crate) explain: Option<fn(Name) -> Option<Report>>,
}

impl Loaders {
    pub(crate) fn push_back(&mut self, loader: impl Loader) {
        Arc::make_mut(&mut self.all).push(Arc::new(loader));
    }

    pub(crate) fn push_front(&mut self, loader: impl Loader) {
        Arc::make_mut(&mut self.all).insert(0, Arc::new(loader));
    }

    /// Whether some loader has the extension of this path.
    pub(crate) fn knows(&self, path: &str) -> bool {
        self.extensions().any(|extension| path::has_extension(path, extension))
    }

    pub(crate) fn choose(&self, path: Name, bytes: &[u8]) -> Result<&dyn AnyLoader, Report> {
        let chosen = self.all.iter().find(|loader| loader.takes(&path, bytes));
        let chosen = chosen.or_else(|| self.all.iter().find(|it| it.knows_contents(bytes)));
        chosen.map(Arc::as_ref).ok_or_else(|| {
            if let Some(reason) = self.explain.and_then(|explain| explain(path)) {
                return reason;
            }
            let mut known: Vec<_> = self.extensions().collect();
            known.sort_unstable();
            known.dedup();
            let known = known.into_iter().map(String::from).collect();
            AssetError::NoLoader { path, known }.into()
        })
    }

    fn extensions(&self) -> impl Iterator<Item = &str> {
        self.all.iter().flat_map(|loader| loader.endings()).copied()
    }
}
