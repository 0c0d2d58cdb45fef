use greenroom_formats::{BmFontLoader, FontLoader};
use greenroom_media::TextRun;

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
    assert_eq!(refusal(&font(b"cmap")), "[damaged] the font's `cmap` table is missing or damaged");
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

const BMFONT: &str = r#"info face="Tiny Type" size=-8 bold=0 charset="" padding=0,0,0,0
common lineHeight=10 base=8 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="tiny 0.png"
chars count=3
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=65   x=2 y=1 width=3 height=4 xoffset=1 yoffset=4 xadvance=4 page=0 chnl=15 letter="""
char id=86   x=9 y=0 width=2 height=1 xoffset=0 yoffset=-1 xadvance=6 page=0 chnl=4
kernings count=1
kerning first=65 second=86 amount=-2
"#;

const BMFONT_XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="Tiny Type" size="8"/>
  <common lineHeight="10" base="8"/>
  <pages><page id="0" file="tiny 0.png"/></pages>
  <chars>
    <char id="65" x="2" y="1" width="3" height="4" xoffset="1" yoffset="4" xadvance="4" page="0"/>
    <char id="86" x="9" y="0" width="2" height="1" xoffset="0" yoffset="-1" xadvance="6" chnl="4"/>
  </chars>
  <kernings><kerning first="65" second="86" amount="-2"/></kernings>
</font>"#;

fn pages() -> Files {
    Files::default().image("tiny 0.png", [16, 8])
}

#[test]
fn a_bmfont_is_the_same_as_text_and_as_xml_however_it_was_saved() {
    let saved = |file: &str| [file.to_owned(), format!("\u{FEFF}{}", file.replace('\n', "\r\n"))];
    for file in [BMFONT, BMFONT_XML].into_iter().flat_map(saved) {
        let font = pages().load(BmFontLoader, &file).unwrap();
        assert_eq!((&*font.name, font.ascent, font.line_height()), ("Tiny Type", 1.0, 1.25));
        assert!(font.has('A') && !font.has('B'));

        let mut glyphs = Vec::new();
        font.face.shape(&TextRun::new(&[('A', 0), ('V', 1)], false, 400), &mut glyphs);
        let places: Vec<_> =
            glyphs.iter().map(|it| [it.offset.x * 8.0, it.advance * 8.0]).collect();
        assert_eq!(places, [[0.0, 4.0], [-2.0, 4.0]]);

        let [a, v] = [0, 1].map(|nth| font.face.picture(glyphs[nth].id, 400, 8.0).unwrap());
        assert_eq!((a.corner, a.image.size()), ([1.0, -4.0].into(), [3, 4].into()));
        assert_eq!(a.image.pixels()[11], [4, 4, 0, 255]);
        assert_eq!(
            v.image.pixels(),
            [[255, 255, 255, 9], [255, 255, 255, 10]],
            "only red is its own"
        );
    }
}

#[test]
fn a_broken_bmfont_is_refused_at_its_line() {
    for (file, from, to, expected) in [
        (BMFONT, "x=9 ", "x=15 ", "this character is not within page 0"),
        (BMFONT, "xadvance=4", "xadvance=four", "`xadvance` cannot be `four`"),
        (BMFONT, "yoffset=4", "yoffset=NaN", "`yoffset` must be within"),
        (BMFONT, "width=3", "width=999", "a glyph may be 448 pixels a side"),
        (BMFONT, " base=8", "", "this `common` has no `base`"),
        (BMFONT, "tiny 0", "gone", "cannot use `gone.png`"),
        (BMFONT_XML, r#"page="0""#, r#"page="1""#, "this character is not within page 1"),
        (BMFONT_XML, "</chars>", "</char>", "[syntax]"),
    ] {
        let refusal = pages().refusal(BmFontLoader, file.replace(from, to));
        let line = file.lines().position(|line| line.contains(from)).unwrap() + 1;
        assert!(refusal.contains(expected) && refusal.contains(&format!(":{line}:")), "{refusal}");
    }
    assert!(pages().refusal(BmFontLoader, "").contains("needs a `common`"));
    assert!(pages().refusal(BmFontLoader, b"BMF\x03").contains("a binary BMFont"));
}
