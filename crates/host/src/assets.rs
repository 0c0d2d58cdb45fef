use std::path::PathBuf;

use greenroom_abstractions::Source;
use greenroom_assets::AssetCache;
use greenroom_formats as formats;

/// An asset cache with a loader for each format in this build.
pub fn asset_cache(source: impl Source) -> AssetCache {
    let mut cache = AssetCache::new(source);
    cache.add_loader(formats::ImageLoader);
    #[cfg(feature = "gltf")]
    cache.add_loader(formats::GltfLoader);
    #[cfg(feature = "aseprite")]
    cache.add_loader(formats::AsepriteLoader);
    #[cfg(feature = "tiled")]
    cache.add_loader(formats::TiledLoader);
    #[cfg(feature = "font")]
    cache.add_loader(formats::FontLoader);
    #[cfg(feature = "audio")]
    cache.add_loader(formats::SoundLoader);
    // A sprite sheet is JSON too, so its loader has to be asked first.
    #[cfg(feature = "atlas")]
    cache.add_loader(formats::AtlasLoader);
    cache.add_loader(formats::JsonLoader);
    cache
}

/// The `assets` folder of the package under `cargo run`, else the one beside the program, else the
/// one in the working folder.
pub(crate) fn default_root() -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let beside_program =
        std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let mut roots = package.into_iter().chain(beside_program).map(|folder| folder.join("assets"));
    roots.find(|root| root.is_dir()).unwrap_or_else(|| "assets".into())
}
