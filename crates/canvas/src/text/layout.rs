use std::ops::Range;

use glam::{Vec2, vec2};

use super::{
    Align, TextStyle,
    bidi::visual_order,
    clusters::{Cluster, Content},
    shaper::Source,
};

/// Text that has been broken into lines. Everything is in the style's ems, so it serves any size.
#[derive(Default)]
pub(super) struct Layout {
    /// Line by line, from left to right.
    pub(super) glyphs: Vec<Glyph>,
    /// One for each grapheme cluster, in the order of the text.
    pub(super) cells: Vec<Cell>,
    /// There is always one.
    pub(super) lines: Vec<Line>,
    /// Of the longest line.
    pub(super) width: f32,
}

pub(super) struct Glyph {
    /// Its place among the order's fonts, or none for the box of a missing glyph.
    pub(super) font: Option<u32>,
    pub(super) id: u32,
    pub(super) cell: u32,
    /// From the left end of its line's baseline.
    pub(super) at: Vec2,
}

/// The room that a cluster takes in its line.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// The byte of the text at which it ends.
    pub(super) end: u32,
    pub(super) left: f32,
    pub(super) right: f32,
    /// Its place among the order's parts.
    pub(super) part: u16,
    /// Odd if it is read from right to left.
    pub(super) level: u8,
    pub(super) is_icon: bool,
}

pub(super) struct Line {
    pub(super) glyphs: Range<usize>,
    pub(super) cells: Range<usize>,
    /// Without any spaces at its end.
    pub(super) width: f32,
    /// The heights of the lines above it.
    pub(super) top: f64,
    pub(super) height: f32,
    /// From its top.
    pub(super) baseline: f32,
    /// Its paragraph's.
    pub(super) level: u8,
}

/// A shaped line, which is yet to be placed.
pub(super) struct Draft<'a> {
    pub(super) clusters: &'a mut [Cluster],
    /// How many of them come before the spaces that hang past its end.
    pub(super) inked: usize,
    pub(super) glyphs: &'a [(u32, Vec2)],
    pub(super) level: u8,
}

impl Layout {
    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.cells.clear();
        self.lines.clear();
        self.width = 0.0;
    }

    pub(super) fn size(&self, line_spacing: f32) -> Vec2 {
        let height = self.lines.last().map(|last| last.top as f32 * line_spacing + last.height);
        vec2(self.width, height.unwrap_or(0.0))
    }

    /// What a style aligns the lines in, and anchors.
    pub(super) fn block(&self, style: &TextStyle) -> Vec2 {
        let (size, wrap) = (self.size(style.line_spacing), style.wrap_ems());
        if wrap.is_finite() { size.with_x(wrap) } else { size }
    }

    /// `order` is only a buffer.
    pub(super) fn add_line(&mut self, source: Source, draft: Draft, order: &mut Vec<usize>) {
        let Draft { clusters, inked, glyphs, level } = draft;
        let sum = |clusters: &[Cluster]| clusters.iter().fold(0.0, |sum, it| sum + it.advance);
        let width = sum(&clusters[..inked]);
        let mut x = if level % 2 == 1 { -sum(&clusters[inked..]) } else { 0.0 };
        clusters[inked..].iter_mut().for_each(|it| it.level = level);
        visual_order(clusters, order);

        let (first_glyph, first_cell) = (self.glyphs.len(), self.cells.len());
        self.cells.resize(first_cell + clusters.len(), Cell::default());
        let (mut height, mut baseline) = line_metrics(source, 0);
        let mut last_part = 0;
        for &index in &*order {
            let (cluster, cell) = (&clusters[index], (first_cell + index) as u32);
            let mut place = |font, (id, at): (u32, Vec2)| {
                self.glyphs.push(Glyph { font, id, cell, at: at + vec2(x, 0.0) });
            };
            if cluster.content == Content::Missing {
                place(None, (0, Vec2::ZERO));
            } else if !cluster.is_space {
                let font = Some(cluster.font as u32);
                glyphs[cluster.glyphs.clone()].iter().for_each(|&glyph| place(font, glyph));
            }
            self.cells[cell as usize] = Cell {
                end: cluster.bytes.end as u32,
                left: x,
                right: x + cluster.advance,
                part: cluster.part as u16,
                level: cluster.level,
                is_icon: cluster.content == Content::Icon,
            };
            x += cluster.advance;

            if std::mem::replace(&mut last_part, cluster.part) != cluster.part {
                let (own_height, own_baseline) = line_metrics(source, cluster.part);
                let depth = (height - baseline).max(own_height - own_baseline);
                baseline = baseline.max(own_baseline);
                height = baseline + depth;
            }
        }
        let top = self.lines.last().map_or(0.0, |above| above.top + f64::from(above.height));
        let (glyphs, cells) = (first_glyph..self.glyphs.len(), first_cell..self.cells.len());
        self.lines.push(Line { glyphs, cells, width, top, height, baseline, level });
        self.width = self.width.max(width);
    }
}

impl Line {
    /// The left end of its baseline, in a block of this width.
    pub(super) fn origin(&self, block_width: f32, style: &TextStyle) -> Vec2 {
        let natural = if self.level % 2 == 1 { Align::Right } else { Align::Left };
        let x = (block_width - self.width) * style.align.unwrap_or(natural).share();
        vec2(x, self.top as f32 * style.line_spacing + self.baseline)
    }
}

/// How much of an icon is above the baseline. Its middle is then near that of a capital.
pub(super) const ICON_ASCENT: f32 = 0.85;

/// The height of a part's lines, and the depth of their baseline.
fn line_metrics(Source { order, fonts }: Source, part: usize) -> (f32, f32) {
    let font = order.fonts_of(part).map(|index| &fonts[index]).find(|it| it.line_height() > 0.0);
    let part = &order.parts[part];
    let (height, baseline) = match font.filter(|_| part.icon.is_none()) {
        Some(font) => (font.line_height(), font.ascent + font.line_gap / 2.0),
        None => (1.0, ICON_ASCENT),
    };
    (height * part.scale.get(), baseline * part.scale.get())
}
