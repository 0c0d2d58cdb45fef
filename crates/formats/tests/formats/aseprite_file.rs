//! Writes Aseprite files, following its specification.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

pub(crate) const VISIBLE: u16 = 1;
pub(crate) const IMAGE: u16 = 0;
pub(crate) const GROUP: u16 = 1;
pub(crate) const TILEMAP: u16 = 2;

pub(crate) fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

pub(crate) fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Each frame is a list of chunks, and lasts 50 ms longer than the one before.
pub(crate) fn file(
    [width, height]: [u16; 2],
    depth: u16,
    flags: u16,
    frames: &[Vec<Vec<u8>>],
) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, depth, flags]);
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        file.extend(block(
            0xF1FA,
            &[words(&[chunks.len() as u16, number * 50, 0, 0, 0]), chunks.concat()],
        ));
    }
    file
}

pub(crate) fn layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    block(
        0x2004,
        &[words(&[flags, kind, level, 0, 0, mode, opacity, 0]), string("L"), dwords(&[0])],
    )
}

pub(crate) fn named_layer(name: &str, flags: u16, kind: u16, level: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, kind, level, 0, 0, 0, 255, 0]), string(name)])
}

/// A cel's layer, place, opacity and z-index.
#[derive(Clone, Copy)]
pub(crate) struct Cel(pub(crate) u16, pub(crate) [i16; 2], pub(crate) u8, pub(crate) i16);

impl Cel {
    pub(crate) fn on(layer: u16) -> Self {
        Self(layer, [0, 0], 255, 0)
    }

    pub(crate) fn pixels(self, size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
        self.chunk(2, &[words(&size), zlib(pixels)])
    }

    pub(crate) fn link(self, frame: u16) -> Vec<u8> {
        self.chunk(1, &[words(&[frame])])
    }

    pub(crate) fn tiles(self, row: &[u32]) -> Vec<u8> {
        let masks = dwords(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(3, &[words(&[row.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(row))])
    }

    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
        let Self(layer, [x, y], opacity, z) = self;
        let (place, kind) = (words(&[layer, x as u16, y as u16]), words(&[kind, z as u16]));
        block(0x2005, &[place, vec![opacity], kind, vec![0; 5], content.concat()])
    }
}

/// Colour `n` is an opaque grey of `n + lighter`.
pub(crate) fn palette(count: u32, lighter: u32) -> Vec<u8> {
    let entry = |index| [0, 0].into_iter().chain([(index + lighter) as u8; 3]).chain([255]);
    block(0x2019, &[dwords(&[count, 0, count - 1, 0, 0]), (0..count).flat_map(entry).collect()])
}

pub(crate) fn tileset(count: u32, [width, height]: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    let (head, pixels) = (dwords(&[0, 6, count]), zlib(pixels));
    let length = dwords(&[pixels.len() as u32]);
    block(0x2023, &[head, words(&[width, height, 1]), vec![0; 14], string(""), length, pixels])
}

pub(crate) fn tag(name: &str, [from, to]: [u16; 2], direction: u8, repeat: u16) -> Vec<u8> {
    let head = words(&[1, 0, 0, 0, 0, from, to]);
    block(0x2018, &[head, vec![direction], words(&[repeat]), vec![0; 10], string(name)])
}

/// A slice with a pivot, from the first frame.
pub(crate) fn slice(name: &str, area: [u32; 4], pivot: [u32; 2]) -> Vec<u8> {
    block(0x2022, &[dwords(&[1, 2, 0]), string(name), dwords(&[0]), dwords(&area), dwords(&pivot)])
}
