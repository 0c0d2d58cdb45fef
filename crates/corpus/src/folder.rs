use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use greenroom_abstractions::{Asset, AssetData, AssetRequest, AssetUpdate, Owner, Source, Wanted};
use greenroom_assets::{AssetCache, FolderSource, is_manifest};
use greenroom_formats as formats;
use greenroom_media::Name;
use miette::{IntoDiagnostic, Result, miette};
use walkdir::WalkDir;

use crate::parts::{self, PartSource};

/// The files under a folder, each of which is loaded through an asset cache of its own.
pub(crate) struct Folder {
    root: PathBuf,
    files: BTreeSet<String>,
    source: PartSource,
}

pub(crate) struct Loaded {
    /// `None` for a manifest.
    pub(crate) asset: Option<AssetData>,
    pub(crate) warnings: Vec<String>,
}

impl Folder {
    pub(crate) fn open(root: &Path) -> Result<Self> {
        let mut files = BTreeSet::new();
        for entry in WalkDir::new(root).follow_links(true).min_depth(1) {
            let entry = entry.map_err(|error| miette!("{error}"))?;
            if entry.file_type().is_file() {
                files.insert(asset_path(entry.path(), root)?);
            }
        }
        Ok(Self { root: root.to_owned(), files, source: PartSource::new(root) })
    }

    pub(crate) fn files(&self) -> &BTreeSet<String> {
        &self.files
    }

    pub(crate) fn has_loader_for(&self, path: &str) -> bool {
        cache(self.source.clone()).has_loader_for(path) || parts::stand_in(path).is_some()
    }

    /// Whether a loader has read this file so far.
    pub(crate) fn was_read(&self, path: &str) -> bool {
        self.source.was_read(path)
    }

    pub(crate) fn load(&self, path: &str) -> Result<Loaded> {
        let file = self.root.join(path);
        if !is_manifest(&std::fs::read(&file).into_diagnostic()?) {
            let name = Name::intern(parts::stand_in(path).as_deref().unwrap_or(path));
            return require(cache(self.source.clone()), vec![Wanted::Asset(name)], Some(name));
        }
        // A manifest's paths start from its game's asset root, which is some folder above it.
        let roots = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        let attempts = roots.map(|root| load_manifest(root, &asset_path(&file, root)?));
        attempts
            .reduce(|nearer, further| nearer.or_else(|error| further.or(Err(error))))
            .unwrap_or_else(|| Err(miette!("no folder holds it")))
    }

    /// The asset at this path, if there is a file there and it is a `T`.
    pub(crate) fn get<T: Asset>(&self, path: &str) -> Result<Option<Arc<T>>> {
        if !self.files.contains(path) {
            return Ok(None);
        }
        Ok(self.load(path)?.asset.and_then(|asset| asset.get().cloned()))
    }
}

fn asset_path(file: &Path, root: &Path) -> Result<String> {
    Ok(file.strip_prefix(root).into_diagnostic()?.to_string_lossy().replace('\\', "/"))
}

fn cache(source: impl Source) -> AssetCache {
    let mut cache = AssetCache::new(source).without_threads();
    cache
        .add_loader(formats::ImageLoader)
        .add_loader(formats::GltfLoader)
        .add_loader(formats::ObjLoader)
        .add_loader(formats::AtlasLoader)
        .add_loader(formats::LibGdxLoader)
        .add_loader(formats::AsepriteLoader)
        .add_loader(formats::TiledLoader)
        .add_loader(formats::TiledWorldLoader)
        .add_loader(formats::LdtkLoader)
        .add_loader(formats::FontLoader)
        .add_loader(formats::SoundLoader)
        .add_loader(formats::JsonLoader);
    cache
}

/// Loads every bundle of a manifest.
fn load_manifest(root: &Path, path: &str) -> Result<Loaded> {
    let mut cache = cache(FolderSource::new(root));
    cache.add_manifest(path)?;
    cache.wait_until_idle();
    let bundles = cache.bundles().map(Wanted::Bundle).collect();
    require(cache, bundles, None)
}

fn require(mut cache: AssetCache, wanted: Vec<Wanted>, keep: Option<Name>) -> Result<Loaded> {
    cache.request(AssetRequest::Require {
        owner: Owner::named("corpus"),
        transition: None,
        wanted,
    });
    cache.wait_until_idle();
    let mut updates = Vec::new();
    cache.poll(&mut updates, &mut Vec::new());

    let mut asset = None;
    for update in updates {
        match update {
            AssetUpdate::Loaded(name, data) if Some(name) == keep => asset = Some(data),
            AssetUpdate::Failed(_, error) => return Err(error.into()),
            AssetUpdate::Ready(_) => {
                let warnings = cache.notices().iter().map(|it| it.report.to_string()).collect();
                return Ok(Loaded { asset, warnings });
            }
            _ => {}
        }
    }
    Err(miette!("the asset cache gave no answer"))
}
