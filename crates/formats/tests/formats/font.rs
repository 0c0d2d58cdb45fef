use greenroom_formats::FontLoader;

use crate::files::Files;

/// The smallest font that is whole: one empty glyph, 1000 units to the em, called `Go`.
pub(crate) fn font(without: &[u8; 4]) -> Vec<u8> {
    font_in_encoding([0, 3], without)
}

fn font_in_encoding([platform, encoding]: [i16; 2], without: &[u8; 4]) -> Vec<u8> {
    let mut head = [0; 27];
    head[9] = 1000;
    let mut hhea = [0; 18];
    hhea[2..5].copy_from_slice(&[800, -250, 100]);
    let tables: [(&[u8; 4], &[i16]); 7] = [
        (b"cmap", &[0, 1, platform, encoding, 0, 12, 6, 10, 0, 0, 0]),
        (b"glyf", &[0; 5]),
        (b"head", &head),
        (b"hhea", &hhea),
        (b"loca", &[0, 0]),
        (b"maxp", &[0, 0x5000, 1]),
        (b"name", &[0, 1, 18, 3, 1, 0x409, 4, 4, 0, 0x47, 0x6F]),
    ];
    let tables: Vec<_> = tables.into_iter().filter(|(tag, _)| *tag != without).collect();
    let mut file = vec![0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0];
    let mut offset = 12 + 16 * tables.len() as u32;
    for (tag, words) in &tables {
        let length = words.len() as u32 * 2;
        file.extend([**tag, [0; 4], offset.to_be_bytes(), length.to_be_bytes()].concat());
        offset += length;
    }
    file.extend(tables.iter().flat_map(|table| table.1).flat_map(|word| word.to_be_bytes()));
    file
}

#[test]
fn a_font_has_its_name_and_its_metrics_in_ems() {
    let font = Files::default().load(FontLoader, font(b"none")).unwrap();
    assert_eq!((&*font.name, font.ascent, font.descent, font.line_gap), ("Go", 0.8, 0.25, 0.1));
}

#[test]
fn a_font_that_cannot_be_drawn_is_refused() {
    let refusal = |bytes: &[u8]| Files::default().refusal(FontLoader, bytes);
    let whole = font(b"none");
    assert_eq!(
        refusal(&whole[..whole.len() - 1]),
        "[damaged] the font ends within its `name` table"
    );
    assert_eq!(refusal(&font(b"glyf")), "[unsupported] a font with no outlines is not supported");
    assert_eq!(refusal(b"wOF2...."), "[unsupported] a WOFF web font is not supported");
    assert!(refusal(&font(b"cmap")).starts_with("[damaged]"));
    assert!(refusal(b"").starts_with("[damaged]"));
}

#[test]
fn a_character_map_that_text_cannot_use_is_named() {
    for (encoding, warnings) in
        [([0, 3], 0), ([3, 1], 0), ([3, 0], 0), ([1, 0], 0), ([3, 2], 1), ([1, 7], 1)]
    {
        let mut files = Files::default();
        files.load(FontLoader, font_in_encoding(encoding, b"none")).unwrap();
        assert_eq!(files.warnings.len(), warnings, "{encoding:?}");
    }
}
