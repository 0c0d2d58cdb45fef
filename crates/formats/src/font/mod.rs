//! Fonts. Shaping and the reading of glyphs are here, behind the `Typeface` of the font that is
//! loaded, so that the game side has none of that code.

mod bmfont;
mod color;
mod open_type;
mod shaping;

use std::sync::Arc;

pub use bmfont::BmFontLoader;
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Font;
use open_type::OpenType;
use skrifa::{
    Tag,
    font::name::NameId,
    raw::{FileRef, FontRef, TableProvider},
};

use crate::problem::Problem;

/// Loads a TrueType or OpenType [`Font`], or the first font of a collection.
#[derive(Clone, Copy, Debug, Default)]
pub struct FontLoader;

impl Loader for FontLoader {
    type Asset = Font;

    fn extensions(&self) -> &[&str] {
        &["ttf", "otf", "ttc", "otc"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Font, LoadError> {
        Ok(read(bytes, &mut |warning| context.warn(warning))?)
    }
}

impl FontLoader {
    /// Makes a font from bytes that are not an asset, such as those of `include_bytes!`.
    pub fn parse(bytes: &[u8]) -> miette::Result<Font> {
        Ok(read(bytes, &mut drop)?)
    }
}

fn read(bytes: &[u8], warn: &mut dyn FnMut(String)) -> Result<Font, Problem> {
    check_tables(bytes)?;
    if let Ok(FileRef::Collection(all)) = FileRef::new(bytes)
        && all.len() > 1
    {
        warn(format!("only the first of this collection's {} fonts is used", all.len()));
    }
    let file = Arc::<[u8]>::from(bytes);
    let face = OpenType::new(&file).ok_or_else(|| Problem::damaged("this is not a whole font"))?;
    let font = face.regular();
    if !font.charmap().has_unicode() {
        let what = "the font has no Unicode, Symbol or Mac Roman character map, so other fonts";
        warn(format!("{what} draw its text; save it as Unicode in a font editor"));
    }
    let name = font.names().get(NameId::FULL_NAME).and_then(|name| name.english_or_first());
    let line = font.metrics().h_line().map(|it| [it.ascender, it.descender, it.line_gap]);
    let [ascent, descent, line_gap] =
        line.unwrap_or_default().map(|units| units.to_f32() / f32::from(font.units_per_em()));
    let name = name.map(|it| it.name().to_string()).unwrap_or_default();
    Ok(Font { file, name, ascent, descent: descent.abs(), line_gap, face: Arc::new(face) })
}

/// The parser reads each table only when it is needed, and takes a broken one for one that is absent.
fn check_tables(bytes: &[u8]) -> Result<(), Problem> {
    if bytes.starts_with(b"wOF") {
        return Err(Problem::unsupported("a WOFF web font", "use its .ttf or .otf file"));
    }
    let font = FontRef::from_index(bytes, 0)
        .map_err(|error| Problem::damaged(format!("this is not a whole font: {error}")))?;
    let records = font.table_directory().table_records();
    for table in records {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            let tag = table.tag();
            return Err(Problem::damaged(format!("the font ends within its `{tag}` table")));
        }
    }
    let has = |tag: &[u8; 4]| records.iter().any(|table| table.tag() == Tag::new(tag));
    let is_sound = [
        ("head", font.head().is_ok_and(|head| (16..=16_384).contains(&head.units_per_em()))),
        ("hhea", font.hhea().is_ok()),
        ("maxp", font.maxp().is_ok()),
        ("cmap", font.cmap().is_ok()),
        ("loca", !has(b"glyf") || font.loca(None).is_ok()),
    ];
    if let Some((tag, _)) = is_sound.iter().find(|(_, is_sound)| !is_sound) {
        return Err(Problem::damaged(format!("the font's `{tag}` table is missing or damaged")));
    }
    if ![b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has) {
        let instead = "use one that is not a bitmap, or export it as a BMFont";
        return Err(Problem::unsupported("a font with no outlines", instead));
    }
    Ok(())
}
