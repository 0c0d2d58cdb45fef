use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Font;
use ttf_parser::{Face, Language, PlatformId, cmap::Subtable, name_id};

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
        let face = usable_face(bytes)?;
        if let Some(count @ 2..) = ttf_parser::fonts_in_collection(bytes) {
            context.warn(format!("only the first of this collection's {count} fonts is used"));
        }
        if !face.tables().cmap.into_iter().flat_map(|cmap| cmap.subtables).any(is_usable) {
            let what = "the font has no Unicode, Symbol or Mac Roman character map, so other fonts";
            context.warn(format!("{what} draw its text; save it as Unicode in a font editor"));
        }
        let ems = |units: i16| f32::from(units) / f32::from(face.units_per_em());
        Ok(Font {
            file: bytes.into(),
            name: full_name(&face).unwrap_or_default(),
            ascent: ems(face.ascender()),
            descent: ems(face.descender()).abs(),
            line_gap: ems(face.line_gap()),
        })
    }
}

fn usable_face(bytes: &[u8]) -> Result<Face<'_>, Problem> {
    if bytes.starts_with(b"wOF") {
        return Err(Problem::unsupported("a WOFF web font", "use its .ttf or .otf file"));
    }
    let face = Face::parse(bytes, 0)
        .map_err(|error| Problem::damaged(format!("this is not a whole font: {error}")))?;

    // The parser takes a table that is cut short for one that is absent.
    for table in face.raw_face().table_records {
        if u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64 {
            return Err(Problem::damaged(format!(
                "the font ends within its `{}` table",
                table.tag
            )));
        }
    }
    let tables = face.tables();
    if tables.cmap.is_none() {
        return Err(Problem::damaged("the font does not say which glyph shows which character"));
    }
    if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
        return Err(Problem::unsupported(
            "a font with no outlines",
            "use one that is not a bitmap",
        ));
    }
    Ok(face)
}

fn is_usable(map: Subtable) -> bool {
    let is_legacy = matches!(map.platform_id, PlatformId::Windows | PlatformId::Macintosh);
    map.is_unicode() || is_legacy && map.encoding_id == 0
}

fn full_name(face: &Face) -> Option<String> {
    let names = face.names().into_iter();
    let readable = names.filter(|name| name.name_id == name_id::FULL_NAME && name.is_unicode());
    readable.min_by_key(|name| name.language() != Language::English_UnitedStates)?.to_string()
}
