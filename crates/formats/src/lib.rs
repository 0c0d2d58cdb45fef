//! Asset loaders for the files that artists' tools save.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "font")]
mod font;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
mod image;
mod json;
mod problem;
#[cfg(any(feature = "aseprite", feature = "atlas"))]
mod tags;
mod text;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "aseprite")]
pub use self::aseprite::AsepriteLoader;
#[cfg(feature = "atlas")]
pub use self::atlas::AtlasLoader;
#[cfg(feature = "font")]
pub use self::font::FontLoader;
#[cfg(feature = "gltf")]
pub use self::gltf::*;
#[cfg(any(feature = "png", feature = "jpeg", feature = "webp"))]
pub use self::image::*;
pub use self::json::JsonLoader;
#[cfg(feature = "tiled")]
pub use self::tiled::TiledLoader;
