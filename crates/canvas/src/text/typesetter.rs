use std::rc::Rc;

use greenroom_abstractions::Handle;
use greenroom_media::Font;

use super::{
    bidi::Levels,
    clusters::{Cluster, Content, choose},
    fonts::Fonts,
    layout::{Draft, Layout},
    layouts::Layouts,
    order::Order,
    paragraph::Paragraph,
    shaper::Source,
    unicode::Unicode,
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
    pub(super) unicode: Option<&'static Unicode>,
    layouts: Layouts,
    composer: Composer,
}

/// Makes layouts, in buffers that it keeps.
#[derive(Default)]
struct Composer {
    paragraph: Paragraph,
    levels: Levels,
    breaks: Vec<usize>,
    visual_order: Vec<usize>,
    warned: Vec<char>,
}

impl Typesetter {
    /// Lays out the order. `named` is for the warning about a missing character.
    pub(super) fn lay_out(&mut self, unicode: &Unicode, named: &[Handle<Font>]) -> Rc<Layout> {
        let source = Source { order: &self.order, fonts: &self.fonts.held };
        let tried = [named, &self.fallback];
        self.layouts
            .get(&self.order, &mut |layout| self.composer.set(source, unicode, tried, layout))
    }

    pub(crate) fn end_frame(&mut self) {
        self.layouts.end_period();
    }
}

impl Composer {
    fn set(
        &mut self,
        source: Source,
        unicode: &Unicode,
        tried: [&[Handle<Font>]; 2],
        layout: &mut Layout,
    ) {
        let Source { order, fonts } = source;
        self.breaks.clear();
        if order.wrap.get().is_finite() {
            (unicode.find_breaks)(&order.text, &mut self.breaks);
        }
        let (mut start, mut part) = (0, 0);
        self.paragraph.clusters.clear();
        while start < order.text.len() {
            let bytes = start..start + (unicode.cluster_length)(&order.text[start..]);
            let text = &order.text[bytes.clone()];
            part += order.parts[part..].iter().take_while(|it| it.end <= start).count();
            let (content, font) = match order.parts[part].icon {
                Some(_) => (Content::Icon, 0),
                None => choose(text, fonts, order.fonts_of(part), &mut |it| self.warn(it, tried)),
            };
            self.paragraph.clusters.push(Cluster {
                bytes,
                part,
                font,
                content,
                level: 0,
                is_space: text.chars().all(char::is_whitespace),
                can_break: self.breaks.binary_search(&start).is_ok(),
                is_tied: false,
                advance: 0.0,
                glyphs: 0..0,
            });
            start += text.len();
            if start == order.text.len() || text.starts_with(ends_line) {
                self.end_paragraph(source, unicode, layout);
            }
        }
        if layout.lines.is_empty() {
            self.end_paragraph(source, unicode, layout);
        }
    }

    fn end_paragraph(&mut self, source: Source, unicode: &Unicode, layout: &mut Layout) {
        let (Order { text, direction, .. }, paragraph) = (source.order, &mut self.paragraph);
        let direction = direction.unwrap_or_default();
        let level =
            (unicode.resolve_levels)(&mut self.levels, text, &mut paragraph.clusters, direction);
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

fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
