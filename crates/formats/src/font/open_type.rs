use std::sync::{Arc, Mutex, PoisonError};

use glam::{Vec2, vec2};
use greenroom_abstractions::Panic;
use greenroom_media::{GlyphKind, GlyphOutline, GlyphPicture, ShapedGlyph, TextRun, Typeface};
use harfrust::unicode::{Decomposed, compose, decompose};
use skrifa::{
    Font, GlyphId,
    font::glyph::outline::{DrawMemory, DrawOptions, PathSink},
};

use super::{color, shaping::Shaper};

const REGULAR: u16 = greenroom_media::Font::REGULAR;
/// Text whose weight is animated must not keep every step.
const MAX_WEIGHTS: usize = 8;

/// A TrueType or OpenType font.
pub(super) struct OpenType {
    regular: Font,
    kind: GlyphKind,
    workspace: Mutex<Workspace>,
}

/// What is kept only so that it need not be made again.
#[derive(Default)]
struct Workspace {
    weights: Vec<(u16, Font)>,
    shaper: Shaper,
}

impl OpenType {
    pub(super) fn new(file: &Arc<[u8]>) -> Option<Self> {
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(file.clone());
        carefully(|| {
            let regular = at_weight(&Font::new(shared, 0)?, REGULAR);
            let kind = match (color::is_in(&regular), regular.charmap().map_unicode('A')) {
                (false, _) => GlyphKind::Outlines,
                (true, Some(_)) => GlyphKind::Colored,
                (true, None) => GlyphKind::Emoji,
            };
            Some(Self { regular, kind, workspace: Mutex::default() })
        })
    }

    pub(super) fn regular(&self) -> &Font {
        &self.regular
    }

    fn with<T>(
        &self,
        weight: u16,
        read: impl FnOnce(&Font, &mut Shaper) -> Option<T>,
    ) -> Option<T> {
        let mut workspace = self.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        let Workspace { weights, shaper } = &mut *workspace;
        carefully(|| {
            if weight == REGULAR {
                return read(&self.regular, shaper);
            }
            if weights.iter().all(|(known, _)| *known != weight) {
                weights.truncate(MAX_WEIGHTS - 1);
                weights.insert(0, (weight, at_weight(&self.regular, weight)));
            }
            read(&weights.iter().find(|(known, _)| *known == weight)?.1, shaper)
        })
    }

    /// The shaper builds a letter that the font lacks from its parts.
    fn has(&self, character: u32) -> bool {
        self.regular.charmap().map_unicode(character).is_some()
            || decompose(character).is_some_and(|parts| match parts {
                Decomposed::Singleton(other) => self.has(other),
                Decomposed::Pair(letter, accent) => self.has(letter) && self.has(accent),
            })
    }
}

impl Typeface for OpenType {
    fn kind(&self) -> GlyphKind {
        self.kind
    }

    fn covers(&self, cluster: &[char]) -> bool {
        let characters = || cluster.iter().map(|&it| u32::from(it));
        let composed = || characters().skip(1).try_fold(characters().next()?, compose);
        let covers =
            || characters().all(|it| self.has(it)) || composed().is_some_and(|it| self.has(it));
        carefully(|| Some(covers())).unwrap_or(false)
    }

    fn shape(&self, run: &TextRun, glyphs: &mut Vec<ShapedGlyph>) {
        let before = glyphs.len();
        if self.with(run.weight, |font, shaper| shaper.shape(font, run, glyphs)).is_none() {
            glyphs.truncate(before);
        }
    }

    fn outline(&self, glyph: u32, weight: u16) -> Option<GlyphOutline> {
        self.with(weight, |font, _| outline(font, GlyphId::new(glyph)))
    }

    fn picture(&self, glyph: u32, weight: u16, em: f32) -> Option<GlyphPicture> {
        let is_colored = self.kind != GlyphKind::Outlines;
        is_colored
            .then(|| self.with(weight, |font, _| color::picture(font, GlyphId::new(glyph), em)))?
    }
}

/// A variable font's default may be any of its styles, so each axis that has a normal value is set.
fn at_weight(font: &Font, weight: u16) -> Font {
    let is_regular = |instance: &skrifa::font::variation::NamedInstance| {
        let name = font.names().get(instance.subfamily_name()).and_then(|it| it.english_or_first());
        name.is_some_and(|it| it.name() == "Regular")
    };
    let builder = font.instance_builder();
    let wanted = [("wght", f32::from(weight)), ("wdth", 100.0), ("ital", 0.0), ("slnt", 0.0)];
    match font.named_instances().iter().find(is_regular) {
        Some(regular) if weight == REGULAR => builder.named_instance(regular.index()),
        Some(regular) => builder.named_instance_with_overrides(regular.index(), &wanted[..1]),
        None => builder.variations(wanted),
    }
    .build()
}

pub(super) fn outline(font: &Font, glyph: GlyphId) -> Option<GlyphOutline> {
    let scale = vec2(1.0, -1.0) / f32::from(font.units_per_em());
    let mut pen = Pen { outline: GlyphOutline::default(), scale };
    let glyph = font.outline_glyphs().get(glyph)?;
    glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
    pen.outline.close();
    Some(pen.outline)
}

struct Pen {
    outline: GlyphOutline,
    scale: Vec2,
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.outline.move_to(vec2(x, y) * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.outline.line_to(vec2(x, y) * self.scale);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.outline.quad_to(vec2(x1, y1) * self.scale, vec2(x, y) * self.scale);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [first, second, to] =
            [vec2(x1, y1), vec2(x2, y2), vec2(x, y)].map(|it| it * self.scale);
        self.outline.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.outline.close();
    }
}

/// Reads part of a font. In a debug build the parsers overflow on some damage, which is as good as
/// finding nothing. The caller may be a game's library, which cannot catch the host's panics.
fn carefully<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    Panic::catch(|| Ok(read())).ok()?
}
