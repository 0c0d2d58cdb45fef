mod face;
mod records;

use std::{ops::Range, sync::Arc};

use face::{BitmapFace, Glyph, Page};
use glam::{uvec2, vec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Font, GlyphPicture};
use records::Record;

use crate::{picture::picture, problem::Problem, text::Text};

const MAX_PAGES: usize = 256;
const MAX_EM: f32 = 1024.0;

/// Loads an AngelCode BMFont as a [`Font`]: a `.fnt` file, as text or as XML, with the images that it
/// names. An `.xml` file that holds one loads too.
#[derive(Clone, Copy, Debug, Default)]
pub struct BmFontLoader;

impl Loader for BmFontLoader {
    type Asset = Font;

    fn extensions(&self) -> &[&str] {
        &["fnt"]
    }

    fn recognizes(&self, bytes: &[u8]) -> bool {
        let start = &bytes[..bytes.len().min(1024)];
        let has = |part: &[u8]| start.windows(part.len()).any(|it| it == part);
        has(b"<font>") && has(b"lineHeight=")
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Font, LoadError> {
        if bytes.starts_with(b"BMF") {
            return Err(
                Problem::unsupported("a binary BMFont", "export it as text or as XML").into()
            );
        }
        let path = context.path().to_owned();
        let (text, mut file) = (Text::new(&path, bytes)?, File::default());
        records::read(text, &mut |record| file.add(record))?;
        let File { name, size, line_height, mut face, pages, places, promised } = file;
        let damaged = |span: Range<usize>, what: String| text.error(span, Problem::Damaged(what));
        let Some(line_height) = line_height.filter(|_| !places.is_empty()) else {
            return Err(damaged(0..0, "a BMFont needs a `common` and at least one `char`".into()));
        };
        // Tools count a glyph more or less than they write, so this is no error.
        if places.len() + 1 < promised {
            context.warn(format!("it lists {} of its {promised} characters", places.len()));
        }

        let images: Vec<_> = pages.iter().map(|(_, path, _)| picture(path, context)).collect();
        for ((id, path, span), image) in pages.into_iter().zip(images) {
            face.pages
                .insert(id, Page::new(image.map_err(|error| text.blame(span, &path, error))?));
        }
        for (id, span) in places {
            let Glyph { page, corner, size, .. } = face.glyphs[&id];
            let fits = |page: &Page| (corner + size).cmple(page.image.size()).all();
            if size.min_element() > 0 && !face.pages.get(&page).is_some_and(fits) {
                return Err(damaged(span, format!("this character is not within page {page}")));
            }
        }

        let em = if size >= 1.0 { size } else { line_height }.round().clamp(1.0, MAX_EM);
        face.em = em as u16;
        let (ascent, descent) = (face.base / em, (line_height - face.base) / em);
        Ok(Font { file: bytes.into(), name, ascent, descent, line_gap: 0.0, face: Arc::new(face) })
    }
}

/// What has been read of a file.
#[derive(Default)]
struct File {
    name: String,
    size: f32,
    line_height: Option<f32>,
    face: BitmapFace,
    pages: Vec<(u32, String, Range<usize>)>,
    /// Where each glyph was read.
    places: Vec<(u32, Range<usize>)>,
    promised: usize,
}

impl File {
    fn add(&mut self, record: &Record) -> Result<(), LoadError> {
        match record.tag {
            "info" => {
                self.name = record.get("face").unwrap_or_default().to_owned();
                // A negative size is that of the em, and a positive one that of the cell.
                self.size = record.number_or("size", 0.0_f32)?.abs();
            }
            "common" => {
                self.line_height = Some(record.length("lineHeight")?);
                self.face.base = record.length("base")?;
            }
            "page" if self.pages.len() == MAX_PAGES => {
                return Err(Problem::Limit { what: "pages", limit: MAX_PAGES as u64 }.into());
            }
            "page" => {
                let (id, path) = (record.number("id")?, record.text("file")?);
                self.pages.push((id, path.to_owned(), record.span.clone()));
            }
            "chars" => self.promised = record.number_or("count", 0)?,
            // The glyph for missing characters is -1, and other fonts take its place.
            "char" if record.get("id") != Some("-1") => {
                let id = record.number("id")?;
                self.face.glyphs.insert(id, glyph(record)?);
                self.places.push((id, record.span.clone()));
            }
            "kerning" => {
                let [first, second] = [record.number::<i32>("first")?, record.number("second")?];
                self.face.kerning.insert([first as u32, second as u32], record.length("amount")?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn glyph(record: &Record) -> Result<Glyph, LoadError> {
    let whole = |key| record.number::<u16>(key).map(u32::from);
    let size = uvec2(whole("width")?, whole("height")?);
    if size.max_element() > GlyphPicture::MAX_SIDE {
        return Err(
            record.damaged(format!("a glyph may be {} pixels a side", GlyphPicture::MAX_SIDE))
        );
    }
    let channels: u8 = record.number_or("chnl", 15)?;
    Ok(Glyph {
        page: record.number_or("page", 0)?,
        corner: uvec2(whole("x")?, whole("y")?),
        size,
        offset: vec2(record.length("xoffset")?, record.length("yoffset")?),
        advance: record.length("xadvance")?,
        channel: [4, 2, 1, 8].iter().position(|&only| channels == only),
    })
}
