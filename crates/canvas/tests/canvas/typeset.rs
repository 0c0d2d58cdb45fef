//! What the tests of text share: fonts, and frames that are drawn with them.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use glam::{UVec2, Vec2};
use greenroom_abstractions::{AssetData, Handle};
use greenroom_canvas::{Canvas, CanvasCache, TextStyle};
use greenroom_formats::FontLoader;
use greenroom_media::{DrawList, Font, GlyphOutline, Name, ShapedGlyph, TextRun, Typeface};

use crate::blocks;

/// Blocks half an em wide: capitals, digits, a space, a hyphen and three Hebrew letters.
pub(crate) const BLOCKS: Handle<Font> = Handle::new("blocks");
pub(crate) const ARABIC: Handle<Font> = Handle::new("noto-arabic.ttf");
pub(crate) const EMOJI: Handle<Font> = Handle::new("noto-emoji.ttf");
pub(crate) const NOTO: Handle<Font> = Handle::new("noto-latin.ttf");
/// Each block is 8 by 16 pixels, and advances by 10.
pub(crate) const STYLE: TextStyle = TextStyle::at(Vec2::ZERO).size(20.0).fonts(&[BLOCKS]);

pub(crate) struct Page {
    pub(crate) assets: BTreeMap<Name, AssetData>,
    pub(crate) cache: CanvasCache,
    pub(crate) list: DrawList,
}

impl Page {
    /// With the blocks, and these files of the folder `fonts`.
    pub(crate) fn new(fonts: &[Handle<Font>]) -> Self {
        let letters = ('A'..='Z').chain('0'..='9').chain(" -אבג".chars());
        let blocks = blocks::font_file(letters.map(|character| (character, 10)));
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/canvas/fonts");
        let read =
            |font: &Handle<Font>| std::fs::read(format!("{folder}/{}", font.name())).unwrap();
        let files = fonts.iter().map(|font| (*font, read(font))).chain([(BLOCKS, blocks)]);
        let load = |file: Vec<u8>| AssetData::new(FontLoader::parse(&file).unwrap());
        let assets = files.map(|(font, file)| (font.name(), load(file))).collect();
        Self { assets, cache: CanvasCache::default(), list: DrawList::default() }
    }

    pub(crate) fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> &mut Self {
        let mut canvas = Canvas::new(&mut self.list, &self.assets, UVec2::splat(1000), 1.0)
            .with_cache(&self.cache);
        draw(&mut canvas);
        canvas.finish().unwrap();
        self
    }

    pub(crate) fn text(&mut self, text: &str, style: TextStyle) -> &mut Self {
        self.draw(|canvas| canvas.text(text, style))
    }

    pub(crate) fn measure(&self, text: &str, style: TextStyle) -> Vec2 {
        self.cache.measure_text(&self.assets, text, style)
    }

    /// The left, top, width and height of each glyph, without its clear border.
    pub(crate) fn areas(&self) -> Vec<[i32; 4]> {
        let areas = self.list.sprites.iter().map(|it| (it.origin + 1.0, it.across + it.down - 2.0));
        areas.map(|(at, size)| [at.x, at.y, size.x, size.y].map(|it| it as i32)).collect()
    }

    pub(crate) fn lefts(&self) -> Vec<i32> {
        self.areas().iter().map(|area| area[0]).collect()
    }

    /// A pixel of a glyph on the first page, by its share of the glyph's width and height.
    pub(crate) fn pixel(&self, glyph: usize, share: Vec2) -> [u8; 4] {
        let [left, top, width, height] = self.list.sprites[glyph].source.map(f32::from);
        let (at, page) =
            (Vec2::new(left, top) + Vec2::new(width, height) * share, &self.list.runs[0].image);
        page.pixels()[at.y as usize * page.size().x as usize + at.x as usize]
    }

    /// From now on, counts the characters that a font is asked to shape.
    pub(crate) fn count_shaping(&mut self, handle: Handle<Font>) -> impl Fn() -> usize + use<> {
        let font = Font::clone(handle.get(&self.assets).unwrap());
        let counter = Arc::new(Counter(font.face.clone(), AtomicUsize::new(0)));
        self.assets.insert(handle.name(), AssetData::new(Font { face: counter.clone(), ..font }));
        move || counter.1.swap(0, Ordering::Relaxed)
    }
}

struct Counter(Arc<dyn Typeface>, AtomicUsize);

impl Typeface for Counter {
    fn covers(&self, cluster: &[char]) -> bool {
        self.0.covers(cluster)
    }

    fn shape(&self, run: &TextRun, glyphs: &mut Vec<ShapedGlyph>) {
        self.1.fetch_add(run.characters.len(), Ordering::Relaxed);
        self.0.shape(run, glyphs);
    }

    fn outline(&self, glyph: u32, weight: u16) -> Option<GlyphOutline> {
        self.0.outline(glyph, weight)
    }
}
