use std::path::Path;

use greenroom_abstractions::Source;
use greenroom_assets::AssetCache;
use greenroom_formats as formats;

use super::missing_loader::{IS_FOR_DEVELOPERS, WithAdvice, explain};

/// The cache over a game's asset root.
pub(crate) fn root_cache(root: &Path) -> AssetCache {
    let mut cache = asset_cache(crate::platform::asset_source(root));
    if cfg!(feature = "devtools") {
        // The developer should meet a wrong letter case before a player on the web does.
        cache.require_exact_names();
    }
    cache
}

/// An asset cache with a loader for each format in this build.
pub fn asset_cache(source: impl Source) -> AssetCache {
    let mut cache = AssetCache::new(source);
    cache.add_loader(WithAdvice(formats::ImageLoader));
    #[cfg(feature = "gltf")]
    cache.add_loader(formats::GltfLoader);
    #[cfg(feature = "obj")]
    cache.add_loader(formats::ObjLoader);
    #[cfg(feature = "libgdx")]
    cache.add_loader(formats::LibGdxLoader);
    #[cfg(feature = "aseprite")]
    cache.add_loader(formats::AsepriteLoader);
    #[cfg(feature = "tiled")]
    cache.add_loader(formats::TiledLoader).add_loader(formats::TiledWorldLoader);
    #[cfg(feature = "ldtk")]
    cache.add_loader(formats::LdtkLoader);
    #[cfg(feature = "font")]
    cache.add_loader(formats::FontLoader).add_loader(formats::BmFontLoader);
    #[cfg(feature = "effects")]
    cache.add_loader(formats::ShaderLoader);
    #[cfg(feature = "particles")]
    cache.add_loader(formats::EmitterLoader);
    #[cfg(feature = "audio")]
    cache.add_loader(WithAdvice(formats::SoundLoader));
    #[cfg(feature = "atlas")]
    cache.add_loader(formats::AtlasLoader);
    cache.add_loader(formats::FluentLoader);
    // Maps and sheets are JSON too, so their loaders have to be asked first.
    cache.add_loader(WithAdvice(formats::JsonLoader));
    if IS_FOR_DEVELOPERS {
        cache.explain_missing_loaders(explain);
    }
    cache
}
