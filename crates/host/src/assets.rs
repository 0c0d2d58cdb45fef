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
