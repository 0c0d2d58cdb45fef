//! The framing of chunks, and the palette. The library's own reading of these refuses a palette of
//! more than 256 colours, and follows nested user data without limit.

use aseprite_loader::binary::{
    chunks::{old_palette::OldPaletteChunk, palette::parse_palette_entry},
    errors::ParseResult,
    scalars::{dword, word},
};

use crate::problem::Problem;

pub(super) const OLD_PALETTE: u16 = 0x0004;
pub(super) const OLDEST_PALETTE: u16 = 0x0011;
pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const EXTERNAL_FILES: u16 = 0x2008;
pub(super) const TAGS: u16 = 0x2018;
pub(super) const PALETTE: u16 = 0x2019;
pub(super) const USER_DATA: u16 = 0x2020;
pub(super) const SLICE: u16 = 0x2022;
pub(super) const TILESET: u16 = 0x2023;

const FRAME_MAGIC: u16 = 0xF1FA;

pub(super) type Palette = [[u8; 4]; 256];

/// Takes one value from the front of `input`.
pub(super) fn take<'a, T>(
    input: &mut &'a [u8],
    what: &str,
    parser: impl FnOnce(&'a [u8]) -> ParseResult<'a, T>,
) -> Result<T, Problem> {
    let (rest, value) =
        parser(input).map_err(|_| Problem::damaged(format!("{what} is damaged")))?;
    *input = rest;
    Ok(value)
}

/// Takes a frame or a chunk, both of which start with their length and a number for their kind.
pub(super) fn take_block<'a>(input: &mut &'a [u8]) -> Result<(u16, &'a [u8]), Problem> {
    let length = dword(input).map_or(usize::MAX, |(_, length)| length as usize);
    match input.split_off(..length) {
        Some([_, _, _, _, low, high, body @ ..]) => Ok((u16::from_le_bytes([*low, *high]), body)),
        _ => Err(Problem::damaged("the file is cut short")),
    }
}

/// Takes a frame, and gives its milliseconds, its number of chunks and their bytes.
pub(super) fn take_frame<'a>(input: &mut &'a [u8]) -> Result<(u16, u32, &'a [u8]), Problem> {
    let (FRAME_MAGIC, mut body) = take_block(input)? else {
        return Err(Problem::damaged("its header is damaged"));
    };
    let mut next = || take(&mut body, "its header", word);
    let (old_count, millis, _reserved) = (next()?, next()?, next()?);
    let count = take(&mut body, "its header", dword)?;
    Ok((millis, if count == 0 { old_count.into() } else { count }, body))
}

pub(super) fn apply_palette(palette: &mut Palette, mut body: &[u8]) -> Result<(), Problem> {
    let mut next = || take(&mut body, "the palette", dword);
    let (_size, first, last, _reserved) = (next()?, next()?, next()?, (next()?, next()?));
    // A pixel cannot refer to any later colour.
    for index in first..=last.min(255) {
        let color = take(&mut body, "the palette", parse_palette_entry)?.color;
        palette[index as usize] = [color.red, color.green, color.blue, color.alpha];
    }
    Ok(())
}

pub(super) fn apply_old_palette(palette: &mut Palette, chunk: &OldPaletteChunk, six_bits: bool) {
    let widen = |channel: u8| if six_bits { channel << 2 | channel >> 4 } else { channel };
    let mut start = 0;
    for packet in &chunk.packets {
        start += usize::from(packet.entries_to_skip);
        for (entry, color) in palette.iter_mut().skip(start).zip(&packet.colors) {
            *entry = [widen(color.red), widen(color.green), widen(color.blue), 255];
        }
    }
}
