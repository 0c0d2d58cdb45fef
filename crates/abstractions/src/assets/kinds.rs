//! The engine's own kinds of asset, which are lent to a game as they are.

use std::sync::Arc;

use greenroom_media::{
    Atlas, Emitter, Environment, Font, Image, Model3d, Shader, Sound, TileMap, TileWorld,
};

use crate::{Asset, Bytes, Transfer};

macro_rules! lent_asset {
    ($type:ty, $kind:literal, $bytes:expr) => {
        impl Asset for $type {
            const KIND: &'static str = $kind;
            const TRANSFER: Transfer<Self> = Transfer::LENT;

            fn bytes(&self) -> usize {
                let bytes: fn(&Self) -> usize = $bytes;
                bytes(self)
            }
        }
    };
}

lent_asset!(Bytes, "data file", |file| file.0.len());
lent_asset!(Image, "image", |image| {
    size_of_val(image.pixels())
        + image.animation().map_or(0, |atlas| Asset::bytes(&**atlas))
        + image.environment().map_or(0, |environment| environment.bytes())
});
lent_asset!(Environment, "environment", Environment::bytes);
lent_asset!(Sound, "sound", Sound::bytes);
lent_asset!(Font, "font", |font| font.file.len());
lent_asset!(TileMap, "tile map", TileMap::bytes);
lent_asset!(TileWorld, "world of maps", TileWorld::bytes);
lent_asset!(Model3d, "3D model", Model3d::own_bytes);
lent_asset!(Shader, "shader", |shader| shader.text.len() + shader.code.len());
lent_asset!(Emitter, "particle emitter", size_of_val);
lent_asset!(Atlas, "atlas", |atlas| {
    // A page that is also held elsewhere is an asset of its own.
    let own_pages = atlas.pages().iter().filter(|page| Arc::strong_count(page) == 1);
    size_of_val(atlas.frames()) + own_pages.map(|page| page.bytes()).sum::<usize>()
});
