use std::rc::Rc;

use greenroom_abstractions::Handle;
use greenroom_media::Font;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    bidi::{Bidi, Levels},
    clusters::{Cluster, Content, choose},
    fonts::Fonts,
    layout::{Draft, Layout},
    layouts::Layouts,
    order::Order,
    paragraph::Paragraph,
    shaper::Source,
};

/// A file that is not text at all must not flood the log.
const MAX_WARNINGS: usize = 64;

/// Lays text out, and remembers the result.
#[derive(Default)]
pub(crate) struct Typesetter {
    /// The latest order. Its buffers are used again, so a look-up allocates nothing.
    pub(super) order: Order,
    pub(super) fonts: Fonts,
    pub(super) fallback: Vec<Handle<Font>>,
    /// It comes with the fallback fonts.
    pub(super) bidi: Option<Bidi>,
    layouts: Layouts,
    composer: Composer,
}

/// Makes layouts, in buffers that it keeps.
#[derive(Default)]
struct Composer {
    paragraph: Paragraph,
    levels: Levels,
    visual_order: Vec<usize>,
    warned: Vec<char>,
}

impl Typesetter {
    /// Lays out the order. `named` is for the warning about a missing character.
    pub(super) fn lay_out(&mut self, bidi: Option<Bidi>, named: &[Handle<Font>]) -> Rc<Layout> {
        let source = Source { order: &self.order, fonts: &self.fonts.held };
        let tried = [named, &self.fallback];
        self.layouts.get(&self.order, &mut |layout| self.composer.set(source, bidi, tried, layout))
    }

    pub(crate) fn end_frame(&mut self) {
        self.layouts.end_period();
    }
}

impl Composer {
    fn set(
        &mut self,
        source: Source,
        bidi: Option<Bidi>,
        tried: [&[Handle<Font>]; 2],
        layout: &mut Layout,
    ) {
        let Source { order, fonts } = source;
        let mut breaks = linebreaks(&order.text).peekable();
        let (mut part, mut can_break) = (0, false);
        self.paragraph.clusters.clear();
        for (start, text) in order.text.grapheme_indices(true) {
            let bytes = start..start + text.len();
            part += order.parts[part..].iter().take_while(|it| it.end <= start).count();
            let (content, font) = match order.parts[part].icon {
                Some(_) => (Content::Icon, 0),
                None => choose(text, fonts, order.fonts_of(part), &mut |it| self.warn(it, tried)),
            };
            let mut next = None;
            while let Some((at, opportunity)) = breaks.next_if(|&(at, _)| at <= bytes.end) {
                next = (at == bytes.end).then_some(opportunity);
            }
            self.paragraph.clusters.push(Cluster {
                bytes,
                part,
                font,
                content,
                level: 0,
                is_space: text.chars().all(char::is_whitespace),
                can_break: std::mem::replace(&mut can_break, next.is_some()),
                is_tied: false,
                advance: 0.0,
                glyphs: 0..0,
            });
            if next == Some(BreakOpportunity::Mandatory) {
                self.end_paragraph(source, bidi, layout);
            }
        }
        if layout.lines.is_empty() {
            self.end_paragraph(source, bidi, layout);
        }
    }

    fn end_paragraph(&mut self, source: Source, bidi: Option<Bidi>, layout: &mut Layout) {
        let (Order { text, direction, .. }, paragraph) = (source.order, &mut self.paragraph);
        let level = bidi.zip(*direction).map_or(0, |(Bidi(resolve), direction)| {
            resolve(&mut self.levels, text, &mut paragraph.clusters, direction)
        });
        paragraph.shape(source);
        let mut start = 0;
        loop {
            let (inked, end) = paragraph.take_line(source, start);
            let (clusters, glyphs) =
                (&mut paragraph.clusters[start..end], &paragraph.shaper.glyphs);
            let draft = Draft { clusters, inked: inked - start, glyphs, level };
            layout.add_line(source, draft, &mut self.visual_order);
            start = end;
            if end == paragraph.clusters.len() {
                return paragraph.clusters.clear();
            }
        }
    }

    fn warn(&mut self, character: char, [named, fallback]: [&[Handle<Font>]; 2]) {
        if self.warned.len() == MAX_WARNINGS || self.warned.contains(&character) {
            return;
        }
        self.warned.push(character);
        let tried: String =
            named.iter().chain(fallback).map(|it| format!("`{}`, ", it.name())).collect();
        let is_last = self.warned.len() == MAX_WARNINGS;
        log::warn!(
            "no font has {character:?} (U+{:04X}): load one that has it, which needs the feature \
             `font` of greenroom-host, and add it to the text's `fonts` or the game's \
             `fallback_fonts`; tried {tried}the built-in font{}",
            u32::from(character),
            if is_last { "; no more missing characters will be named" } else { "" },
        );
    }
}
