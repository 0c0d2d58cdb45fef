//! UASTC: 16 bytes for each block of 4 by 4 pixels, which Zstandard may compress further.

use std::io::Read;

use basisu::uastc::unpack::unpack_uastc;
use glam::UVec2;
use ruzstd::decoding::StreamingDecoder;

use super::put_block;
use crate::gltf::error::{Result, damaged};

fn block_count(size: UVec2) -> usize {
    size.x.div_ceil(4) as usize * size.y.div_ceil(4) as usize
}

/// Stops one byte past what the size calls for, whatever the stream claims to hold.
pub(super) fn inflate(size: UVec2, packed: &[u8]) -> Result<Vec<u8>> {
    let mut blocks = Vec::new();
    let read = StreamingDecoder::new(packed)
        .map_err(std::io::Error::other)
        .and_then(|it| it.take(block_count(size) as u64 * 16 + 1).read_to_end(&mut blocks));
    match read {
        Ok(_) => Ok(blocks),
        Err(error) => damaged(format!("its Zstandard data is cut short or damaged: {error}")),
    }
}

pub(super) fn decode(size: UVec2, blocks: &[u8]) -> Result<Vec<[u8; 4]>> {
    let (width, height) = (size.x as usize, size.y as usize);
    if blocks.len() != block_count(size) * 16 {
        return damaged(format!("its UASTC data does not match its size of {width}x{height}"));
    }
    let mut pixels = vec![[0; 4]; width * height];
    for (nth, block) in blocks.as_chunks().0.iter().enumerate() {
        let Some(colors) = unpack_uastc(block, false) else {
            return damaged(format!("its UASTC block {nth} is damaged"));
        };
        put_block(&mut pixels, size, nth, |pixel, at| *pixel = colors[at as usize].c);
    }
    Ok(pixels)
}
