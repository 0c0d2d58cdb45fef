//! Finds a character's glyph, in fonts from before Unicode too.

use ttf_parser::{Face, GlyphId, PlatformId};

/// Mac OS Roman, from 128 up. Below that it is ASCII.
const MAC_ROMAN: &str = "\
    ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü\
    †°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
    ¿¡¬√ƒ≈∆«»…\u{A0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ\
    ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{F8FF}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";

/// A Symbol map usually has its 256 codes here, in the private use area.
const SYMBOLS: u32 = 0xF000;

pub(super) fn glyph(face: &Face, character: char) -> Option<GlyphId> {
    let (maps, is_real) = (face.tables().cmap?.subtables, |id: &GlyphId| id.0 != 0);
    // Encoding 0 is Symbol on Windows, and Roman on the Mac.
    let legacy = |platform, code| {
        let map = maps.into_iter().find(|it| it.platform_id == platform && it.encoding_id == 0)?;
        map.glyph_index(code).filter(is_real)
    };
    let code = u32::from(character);
    (face.glyph_index(character).filter(is_real))
        .or_else(|| legacy(PlatformId::Windows, code))
        .or_else(|| legacy(PlatformId::Windows, SYMBOLS + u32::from(u8::try_from(code).ok()?)))
        .or_else(|| {
            // Beside a Unicode map, this one only adds stand-ins for what the font lacks.
            let is_needed = !maps.into_iter().any(|map| map.is_unicode());
            legacy(PlatformId::Macintosh, is_needed.then(|| mac_roman(character))??)
        })
}

fn mac_roman(character: char) -> Option<u32> {
    if character.is_ascii() {
        return Some(character.into());
    }
    (128..).zip(MAC_ROMAN.chars()).find_map(|(code, it)| (it == character).then_some(code))
}
