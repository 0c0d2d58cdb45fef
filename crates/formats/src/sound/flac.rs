//! The decoder reads all of a FLAC file's tags and pictures, and refuses the file for a flaw in one.

use greenroom_media::Sound;

use super::{FRAMES, cut_short, ogg, tags};
use crate::problem::Problem;

/// The bit that marks the last block before the sound.
const LAST: u8 = 0x80;
/// The length of the first block, which is the only one that decoding needs.
const INFO: u8 = 34;

pub(super) fn decode(file: &[u8]) -> Result<Sound, Problem> {
    let mut blocks = tags::without_trailing(file).get(4..).ok_or_else(cut_short)?;
    let info = blocks.get(4..4 + usize::from(INFO)).ok_or_else(cut_short)?;
    // A frame starts with 0xFF, which no block does.
    while let Some((&[kind @ ..=0xFE, high, middle, low], rest)) = blocks.split_first_chunk() {
        let length = u32::from_be_bytes([0, high, middle, low]) as usize;
        blocks = rest.get(length..).ok_or_else(cut_short)?;
        if kind & LAST != 0 {
            break;
        }
    }

    // It has 36 bits, and is 0 if the encoder wrote to a pipe.
    let stated =
        info[14..18].iter().fold(u64::from(info[13] & 15), |n, &it| n << 8 | u64::from(it));
    FRAMES.check(stated)?;
    let sound = super::decode(&[b"fLaC", &[LAST, 0, 0, INFO], info, blocks].concat())?;
    // The decoder passes over a frame whose checksum is wrong.
    let found = sound.frame_count() as u64;
    if found < stated {
        return Err(Problem::damaged(format!(
            "the sound is damaged: only {found} of its {stated} frames can be decoded"
        )));
    }
    Ok(sound)
}

/// The packets of FLAC in Ogg are a FLAC file, after a preamble of nine bytes.
pub(super) fn decode_ogg(file: &[u8]) -> Result<Sound, Problem> {
    decode(ogg::first_stream(file)?.get(9..).ok_or_else(cut_short)?)
}
