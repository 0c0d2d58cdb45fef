use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::{
    Asset, AssetData, AssetRequest, AssetUpdate, LoadContext, LoadError, Loader, Owner,
    RuntimeEvent, SharedError, Source, Wanted, describe,
};
use greenroom_assets::{AssetCache, MemorySource};
use greenroom_media::Name;
use miette::{Diagnostic, miette};

pub(crate) struct Text(pub(crate) String);

impl Asset for Text {
    const KIND: &'static str = "text";

    fn bytes(&self) -> usize {
        self.0.len()
    }
}

/// Reads words. `@path` stands for another asset, `<path` for another file, `*folder/` for
/// the names of the `.md` files there, and `!word` misbehaves.
pub(crate) struct TextLoader;

impl Loader for TextLoader {
    type Asset = Text;

    fn extensions(&self) -> &[&str] {
        &["txt"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Text, LoadError> {
        let expand = |word: &str| match word.split_at_checked(1).unwrap_or_default() {
            ("@", path) => Ok(context.dependency::<Text>(path)?.0.clone()),
            ("<", path) => Ok(String::from_utf8_lossy(&context.read(path)?).into_owned()),
            ("*", folder) => Ok(context.list(folder, "md")?.join("+")),
            ("!", "panic") => panic!("out of cheese"),
            ("!", "wait") => Err(LoadError::Waiting),
            ("!", "warn") => {
                context.warn("something is left out".into());
                Ok(String::new())
            }
            ("!", _) => Err(miette!(code = "test::broken", "it is broken").into()),
            _ => Ok(word.to_owned()),
        };
        let words: Vec<_> = String::from_utf8_lossy(bytes).split(' ').map(expand).collect();
        Ok(Text(words.into_iter().collect::<Result<Vec<_>, _>>()?.join(" ")))
    }
}

/// A cache, and what a game would know from its updates.
pub(crate) struct Rig {
    pub(crate) cache: AssetCache,
    pub(crate) files: MemorySource,
    pub(crate) game: BTreeMap<Name, AssetData>,
    pub(crate) events: Vec<RuntimeEvent>,
    pub(crate) failure: Option<SharedError>,
}

pub(crate) fn memory(files: &[(&str, &str)]) -> MemorySource {
    let source = MemorySource::default();
    files.iter().for_each(|(path, text)| source.insert(path, text));
    source
}

/// A name that starts with `#` is a bundle's, and one with `?` is optional.
pub(crate) fn wanted(name: &str) -> Wanted {
    match name.split_at_checked(1) {
        Some(("#", bundle)) => Wanted::Bundle(Name::intern(bundle)),
        Some(("?", asset)) => Wanted::Optional(Name::intern(asset)),
        _ => Wanted::Asset(Name::intern(name)),
    }
}

impl Rig {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let files = memory(files);
        Self::around(AssetCache::new(files.clone()), files)
    }

    pub(crate) fn on(source: impl Source) -> Self {
        Self::around(AssetCache::new(source), MemorySource::default())
    }

    pub(crate) fn around(mut cache: AssetCache, files: MemorySource) -> Self {
        cache.add_loader(TextLoader);
        Self { cache, files, game: BTreeMap::new(), events: Vec::new(), failure: None }
    }

    pub(crate) fn require(&mut self, owner: &'static str, names: &[&str]) -> &mut Self {
        let (owner, wanted) = (Owner::named(owner), names.iter().copied().map(wanted).collect());
        self.cache.request(AssetRequest::Require { owner, transition: Some(7), wanted });
        self
    }

    pub(crate) fn release(&mut self, owner: &'static str) -> &mut Self {
        self.cache.request(AssetRequest::Release(Owner::named(owner)));
        self
    }

    pub(crate) fn define(&mut self, name: &str, contents: &[&str]) -> &mut Self {
        let mut bundle = greenroom_abstractions::Bundle::new(Name::intern(name));
        bundle.contents.extend(contents.iter().copied().map(wanted));
        self.cache.request(AssetRequest::Define(bundle));
        self
    }

    /// One frame's updates, without those about progress.
    pub(crate) fn poll(&mut self) -> Vec<String> {
        let mut updates = Vec::new();
        self.events.clear();
        self.cache.poll(&mut updates, &mut self.events);
        let apply = |update| match update {
            AssetUpdate::Loaded(name, data) => {
                self.game.insert(name, data);
                Some(format!("+{name}"))
            }
            AssetUpdate::Released(name) => {
                assert!(self.game.remove(&name).is_some(), "`{name}` was never announced");
                Some(format!("-{name}"))
            }
            AssetUpdate::Missing(name) => Some(format!("?{name}")),
            AssetUpdate::Ready(owner) => Some(format!("{owner} ready")),
            AssetUpdate::Failed(owner, error) => {
                self.failure = Some(error);
                Some(format!("{owner} failed"))
            }
            _ => None,
        };
        updates.into_iter().filter_map(apply).collect()
    }

    pub(crate) fn settle(&mut self) -> Vec<String> {
        self.cache.wait_until_idle();
        self.poll()
    }

    /// The code of the failure that settling gives, and all that it says.
    pub(crate) fn refusal(&mut self) -> String {
        self.settle();
        let error = self.failure.take().expect("a session should fail");
        format!("{}: {}", error.code().expect("it should have a code"), describe(&error))
    }

    pub(crate) fn get(&self, name: &str) -> &Arc<Text> {
        self.game[&Name::intern(name)].get().expect("it should be text")
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        &self.get(name).0
    }

    pub(crate) fn held(&self) -> Vec<&'static str> {
        self.cache.snapshot().assets.iter().map(|asset| asset.name.as_str()).collect()
    }
}
