//! The part of Noto Sans that every game has. It is kept as plain tables, so that a game needs no
//! font parser for it. `tests/canvas/built_in_file.rs` writes the file, and describes it.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, vec2};
use greenroom_media::{Font, GlyphOutline, ShapedGlyph, TextRun, Typeface};

const FILE: &[u8] = include_bytes!("built_in.bin");
/// One of the font's units, in ems.
const UNIT: f32 = 1.0 / 2048.0;

pub(super) fn font() -> &'static Arc<Font> {
    static FONT: LazyLock<Arc<Font>> = LazyLock::new(|| Arc::new(read()));
    &FONT
}

fn read() -> Font {
    let notices = FILE.iter().position(|&byte| byte == 0).unwrap_or(0);
    let mut numbers = Numbers(&FILE[notices + 1..]);
    let [ascent, descent] = [numbers.ems(), numbers.ems()];
    let (mut glyphs, mut character) = (Vec::new(), 0);
    for _ in 0..numbers.count() {
        character += numbers.count() as u32;
        let advance = numbers.ems();
        let [row, column, letter, accent, length] = [(); 5].map(|()| numbers.count());
        let parts = [letter as u32, accent as u32];
        glyphs.push(Glyph { character, parts, advance, row, column, contours: &[], length });
    }
    let columns = numbers.count();
    let kerning = (0..numbers.count()).map(|_| numbers.ems()).collect();
    for glyph in &mut glyphs {
        (glyph.contours, numbers.0) = numbers.0.split_at(glyph.length);
    }
    let face = Arc::new(BuiltIn { glyphs, kerning, columns });
    Font { file: Arc::new([]), name: String::new(), ascent, descent, line_gap: 0.0, face }
}

struct BuiltIn {
    /// In the order of their characters.
    glyphs: Vec<Glyph>,
    kerning: Vec<f32>,
    columns: usize,
}

struct Glyph {
    character: u32,
    /// The letter and the accent that make it, or zeros.
    parts: [u32; 2],
    advance: f32,
    /// Where its kerning is when it is on the left of a pair, and on the right.
    row: usize,
    column: usize,
    contours: &'static [u8],
    length: usize,
}

impl BuiltIn {
    fn find(&self, cluster: &[char]) -> Option<(u32, f32)> {
        let id = match *cluster {
            [one] => self.glyphs.binary_search_by_key(&one.into(), |it| it.character).ok(),
            [a, b] => self.glyphs.iter().position(|it| it.parts == [a, b].map(u32::from)),
            _ => None,
        }?;
        Some((id as u32, self.glyphs[id].advance))
    }
}

impl Typeface for BuiltIn {
    fn covers(&self, cluster: &[char]) -> bool {
        self.find(cluster).is_some()
    }

    fn shape(&self, run: &TextRun, glyphs: &mut Vec<ShapedGlyph>) {
        let kerning = |left: u32, right: u32| {
            let [left, right] = [left, right].map(|id| &self.glyphs[id as usize]);
            self.kerning[left.row * self.columns + right.column]
        };
        run.shape_by_table(|cluster| self.find(cluster), kerning, glyphs);
    }

    fn outline(&self, glyph: u32, _: u16) -> Option<GlyphOutline> {
        let mut numbers = Numbers(self.glyphs.get(glyph as usize)?.contours);
        let (mut outline, mut at) = (GlyphOutline::default(), Vec2::ZERO);
        while !numbers.0.is_empty() {
            let (mut start, mut control) = (None, None::<Vec2>);
            let count = numbers.count();
            for index in 0..=count {
                let mut is_control = false;
                let point = start.filter(|_| index == count).unwrap_or_else(|| {
                    let x = numbers.next();
                    is_control = x & 1 == 1;
                    at += vec2((x >> 1) as f32 * UNIT, -numbers.ems());
                    at
                });
                match control {
                    _ if index == 0 => outline.move_to(*start.insert(point)),
                    // As in TrueType, the curve passes halfway between two control points.
                    Some(last) if is_control => outline.quad_to(last, last.midpoint(point)),
                    Some(last) => outline.quad_to(last, point),
                    None if is_control => {}
                    None => outline.line_to(point),
                }
                control = is_control.then_some(point);
            }
        }
        Some(outline)
    }
}

/// Signed numbers, as zigzag LEB128.
struct Numbers(&'static [u8]);

impl Numbers {
    fn next(&mut self) -> i32 {
        let length = self.0.iter().position(|&byte| byte < 0x80).map_or(0, |last| last + 1);
        let bytes;
        (bytes, self.0) = self.0.split_at(length);
        let zigzag = bytes.iter().rev().fold(0, |sum, byte| sum << 7 | i32::from(byte & 0x7F));
        (zigzag >> 1) ^ -(zigzag & 1)
    }

    fn count(&mut self) -> usize {
        self.next() as usize
    }

    fn ems(&mut self) -> f32 {
        self.next() as f32 * UNIT
    }
}
