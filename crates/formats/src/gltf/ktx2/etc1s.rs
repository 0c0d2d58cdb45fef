//! ETC1S: blocks that index two codebooks, in Huffman-coded slices for colour and for alpha.

use basisu::basislz::{
    decoder::BitwiseDecoder,
    etc1s::Etc1sTranscoder,
    huffman::{FAST_LOOKUP_BITS, HuffmanDecodingTable},
};

use super::{Ktx2, slice};
use crate::gltf::error::{Result, damaged};

/// The channel of a second slice that holds green instead of alpha.
const GGG: u8 = 4;

pub(super) fn decode(ktx2: &Ktx2) -> Result<Vec<[u8; 4]>> {
    let (file, size) = (ktx2.file, ktx2.size);
    // A header of 20 bytes, as many for each level, and then the codebooks and the tables.
    let global = file.part(file.u64(64)?, file.u64(72)?)?;
    let mut at = 20 + 20 * u64::from(file.u32(40)?.max(1));
    let mut next = |length_at| {
        let length = u64::from(global.u32(length_at)?);
        at += length;
        global.part(at - length, length).map(|part| part.0)
    };
    let (endpoints, selectors, tables) = (next(4)?, next(8)?, next(12)?);

    let (mut codec, counts) = (Etc1sTranscoder::new(), [global.u16(0)?, global.u16(2)?]);
    let is_whole = has_sound_codes(endpoints, selectors, tables)
        && codec.decode_palettes(counts[0].into(), endpoints, counts[1].into(), selectors)
        && codec.decode_tables(tables);
    if !is_whole {
        return damaged("its ETC1S codebooks are damaged");
    }

    let part = |at| ktx2.level.part(global.u32(at)?.into(), global.u32(at + 4)?.into());
    let (first, second) = (part(24)?.0, part(32)?.0);
    let is_green = ktx2.descriptor.bytes(47).is_ok_and(|[channel]| channel & 15 == GGG);
    let merge = |it: &mut [u8; 4], [_, value, ..]: [u8; 4]| {
        *it = if is_green { [it[0], value, 0, 255] } else { [it[0], it[1], it[2], value] };
    };
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let opaque = |it: &mut [u8; 4], [r, g, b, _]: [u8; 4]| *it = [r, g, b, 255];
    if slice::decode(&codec, first, size, &mut pixels, opaque).is_none()
        || !second.is_empty() && slice::decode(&codec, second, size, &mut pixels, merge).is_none()
    {
        return damaged("its ETC1S blocks are damaged");
    }
    Ok(pixels)
}

/// Whether every Huffman code is complete. The crate indexes out of bounds on some that are not.
fn has_sound_codes(endpoints: &[u8], selectors: &[u8], tables: &[u8]) -> bool {
    let starts_with_codes = |bits: &mut BitwiseDecoder, count| {
        let mut table = HuffmanDecodingTable::new();
        (0..count).all(|_| bits.read_huffman_table(&mut table) && is_complete(&table.code_sizes))
    };
    let mut selectors = BitwiseDecoder::new(selectors);
    let selectors_are_raw = selectors.get_bits(3) & 4 != 0;
    starts_with_codes(&mut BitwiseDecoder::new(endpoints), 4)
        && starts_with_codes(&mut selectors, if selectors_are_raw { 0 } else { 1 })
        && starts_with_codes(&mut BitwiseDecoder::new(tables), 4)
}

/// Kraft's equality, for lengths of up to 16 bits. A lone symbol needs only to have a short code.
fn is_complete(lengths: &[u8]) -> bool {
    let used = || lengths.iter().filter(|&&length| length > 0);
    used().map(|&length| 0x10000_u32 >> length).sum::<u32>() == 0x10000
        || (used().count() <= 1 && used().all(|&length| u32::from(length) <= FAST_LOOKUP_BITS))
}
