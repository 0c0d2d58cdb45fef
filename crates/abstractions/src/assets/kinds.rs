use std::sync::Arc;

use greenroom_media::{Atlas, Font, Model3d, TileMap};

use crate::{Asset, Transfer};

impl Asset for Atlas {
    const KIND: &'static str = "atlas";
    const TRANSFER: Transfer<Self> = Transfer::LENT;

    fn bytes(&self) -> usize {
        // A page that is also held elsewhere is an asset of its own.
        let own_pages = self.pages().iter().filter(|page| Arc::strong_count(page) == 1);
        size_of_val(self.frames()) + own_pages.map(|page| page.bytes()).sum::<usize>()
    }
}

impl Asset for TileMap {
    const KIND: &'static str = "tile map";
    const TRANSFER: Transfer<Self> = Transfer::LENT;

    fn bytes(&self) -> usize {
        TileMap::bytes(self)
    }
}

impl Asset for Font {
    const KIND: &'static str = "font";
    const TRANSFER: Transfer<Self> = Transfer::LENT;

    fn bytes(&self) -> usize {
        self.file.len()
    }
}

impl Asset for Model3d {
    const KIND: &'static str = "3D model";
    const TRANSFER: Transfer<Self> = Transfer::LENT;

    fn bytes(&self) -> usize {
        self.own_bytes()
    }
}
