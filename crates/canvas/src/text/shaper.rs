use std::sync::Arc;

use glam::{Vec2, vec2};
use greenroom_media::{Font, ShapedGlyph, TextRun};

use super::{
    clusters::{Cluster, Content, MAX_CHARACTERS},
    order::Order,
};

/// The width of the box that stands for a missing glyph, in ems.
pub(super) const BOX_ADVANCE: f32 = 0.7;
const ZERO_WIDTH_JOINER: &str = "\u{200D}";

/// What is being set.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) order: &'a Order,
    /// Beside the order's ids.
    pub(super) fonts: &'a [Arc<Font>],
}

/// Has fonts turn runs of clusters into glyphs.
#[derive(Default)]
pub(super) struct Shaper {
    /// Each id with its place from the left of its cluster. Clusters name ranges of them.
    pub(super) glyphs: Vec<(u32, Vec2)>,
    characters: Vec<(char, u32)>,
    shaped: Vec<ShapedGlyph>,
}

impl Shaper {
    /// Gives clusters their glyphs and advances, as if nothing were before or after them.
    pub(super) fn shape(&mut self, source: Source, clusters: &mut [Cluster]) {
        let mut rest = &mut *clusters;
        while !rest.is_empty() {
            let length = run_length(source.order, rest);
            let run;
            (run, rest) = rest.split_at_mut(length);
            self.shape_run(source, run);
        }
        // To break before something hidden is to break before what follows it.
        let mut is_tied = false;
        for cluster in clusters.iter_mut().rev() {
            if cluster.is_hidden() && cluster.glyphs.is_empty() {
                cluster.is_tied = is_tied;
            }
            is_tied = cluster.is_tied;
        }
    }

    fn shape_run(&mut self, Source { order, fonts }: Source, run: &mut [Cluster]) {
        self.characters.clear();
        for (index, cluster) in (0..).zip(&mut *run) {
            let text = match (cluster.content, cluster.text(&order.text)) {
                (Content::Glyphs, text) | (Content::Hidden, text @ ZERO_WIDTH_JOINER) => text,
                (Content::Hyphen, _) => "-",
                (Content::Blank(_), _) => " ",
                _ => "",
            };
            self.characters.extend(text.chars().take(MAX_CHARACTERS).map(|it| (it, index)));
            (cluster.advance, cluster.glyphs) = (0.0, 0..0);
            cluster.is_tied = index > 0;
        }
        let Some(lead) = run.iter_mut().find(|it| !it.is_hidden()) else { return };
        let part = &order.parts[lead.part];
        let (scale, is_right_to_left) = (part.scale.get(), lead.level % 2 == 1);
        self.shaped.clear();
        if !self.characters.is_empty() {
            let text = TextRun::new(&self.characters, is_right_to_left, part.weight);
            fonts[lead.font].face.shape(&text, &mut self.shaped);
        }
        let ems = match lead.content {
            Content::Missing => BOX_ADVANCE,
            Content::Icon => part.icon.unwrap_or_default().get(),
            Content::Blank(spaces) => {
                self.shaped.first().map_or(0.0, |space| space.advance) * f32::from(spaces)
            }
            _ => return self.share_out(run, scale, is_right_to_left),
        };
        lead.advance = ems * scale;
    }

    /// Hands the shaped glyphs to their clusters. Those of a ligature share its width.
    fn share_out(&mut self, run: &mut [Cluster], scale: f32, is_right_to_left: bool) {
        let mut groups = self.shaped.chunk_by(|a, b| a.cluster == b.cluster);
        let mut end = run.len();
        while let Some(group) = if is_right_to_left { groups.next() } else { groups.next_back() } {
            let Some(shown @ [_, ..]) = run.get_mut(group[0].cluster as usize..end) else {
                continue;
            };
            end -= shown.len();
            let width = group.iter().map(|it| it.advance).sum::<f32>() * scale;
            let count = shown.iter().filter(|it| !it.is_hidden()).count();
            let visible = shown.iter_mut().filter(|it| !it.is_hidden());
            visible.for_each(|it| it.advance = width / count as f32);
            let Some(first) = shown.iter_mut().find(|it| !it.is_hidden()) else { continue };

            let mut x = if is_right_to_left { first.advance - width } else { 0.0 };
            first.glyphs = self.glyphs.len()..self.glyphs.len() + group.len();
            first.is_tied = group.iter().any(|it| it.is_tied);
            for glyph in group {
                self.glyphs.push((glyph.id, vec2(x, 0.0) + glyph.offset * scale));
                x += glyph.advance * scale;
            }
        }
    }
}

/// How many clusters one font shapes together. A change of colour alone does not part them.
fn run_length(order: &Order, clusters: &[Cluster]) -> usize {
    let mut look = None;
    let fits = |cluster: &&Cluster| {
        let part = &order.parts[cluster.part];
        let own = (order.fonts[cluster.font], part.scale, part.weight);
        let is_shaped = matches!(cluster.content, Content::Glyphs | Content::Hyphen);
        cluster.level == clusters[0].level
            && (cluster.is_hidden() || is_shaped && *look.get_or_insert(own) == own)
    };
    clusters.iter().take_while(fits).count().max(1)
}
