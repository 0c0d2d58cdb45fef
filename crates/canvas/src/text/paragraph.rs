//! Breaks a paragraph into lines.

use std::ops::Range;

use super::{
    clusters::{Cluster, Content},
    shaper::{Shaper, Source},
};

/// Text must fit the width that was measured for it, whatever rounding has done to that.
const SLACK: f32 = 1.0 / 256.0;
/// How many ems a line's width may change by when it is shaped alone, or gets a hyphen.
const DOUBT: f32 = 1.0;
/// How many times one line may be shaped to see whether it fits.
const TRIALS: u32 = 16;

/// The text between two line ends. Its buffers serve one paragraph after another.
#[derive(Default)]
pub(super) struct Paragraph {
    pub(super) clusters: Vec<Cluster>,
    pub(super) shaper: Shaper,
    trial: Vec<Cluster>,
}

impl Paragraph {
    /// Shapes it as one line, which says nearly how wide any part of it is.
    pub(super) fn shape(&mut self, source: Source) {
        self.shaper.glyphs.clear();
        self.shaper.shape(source, &mut self.clusters);
    }

    /// Finds and shapes the line that begins at `start`. It gives where its ink ends, and where it does.
    pub(super) fn take_line(&mut self, source: Source, start: usize) -> (usize, usize) {
        let is_endless = source.order.wrap.get().is_infinite();
        let end = (is_endless.then_some(self.clusters.len()))
            .or_else(|| self.last_fit(source, start, |next| next.can_break))
            // A word that is wider than a whole line breaks wherever it has to.
            .or_else(|| self.last_fit(source, start, Cluster::is_inked))
            .or_else(|| {
                (start..self.clusters.len()).filter(|&at| self.clusters[at].is_inked()).nth(1)
            })
            .unwrap_or(self.clusters.len());

        let inked = self.clusters[start..end].iter().rposition(Cluster::is_inked);
        let mut inked = inked.map_or(start, |last| start + last + 1);
        let has_hyphen = self.has_hyphen(end);
        if has_hyphen {
            (inked, self.clusters[end - 1].content) = (end, Content::Hyphen);
        }
        if has_hyphen || self.is_tied(start..inked) {
            self.shaper.shape(source, &mut self.clusters[start..inked]);
        }
        (inked, end)
    }

    /// The end of the longest line that fits, of those that stop before a cluster that `may_begin` one.
    fn last_fit(
        &mut self,
        source: Source,
        start: usize,
        may_begin: fn(&Cluster) -> bool,
    ) -> Option<usize> {
        let limit = source.order.wrap.get() + SLACK;
        let (mut x, mut width, mut inked, mut doubt) = (0.0, 0.0, start, DOUBT);
        let (mut best, mut trials) = (None, 0);
        for end in start + 1..=self.clusters.len() {
            let last = &self.clusters[end - 1];
            x += last.advance;
            if last.is_inked() {
                doubt = doubt.max(DOUBT * source.order.parts[last.part].scale.get());
                (width, inked) = (x, end);
            }
            if width > limit + doubt {
                break;
            }
            if inked == start || self.clusters.get(end).is_some_and(|next| !may_begin(next)) {
                continue;
            }
            let has_hyphen = self.has_hyphen(end);
            let is_unsure = width > limit - doubt && (has_hyphen || self.is_tied(start..inked));
            trials += u32::from(is_unsure);
            let fits = match is_unsure {
                true if trials > TRIALS => break,
                true => {
                    let line = start..if has_hyphen { end } else { inked };
                    self.try_line(source, line, has_hyphen) <= limit
                }
                false => width <= limit,
            };
            best = fits.then_some(end).or(best);
        }
        best
    }

    /// The width of a line that is shaped alone.
    fn try_line(&mut self, source: Source, line: Range<usize>, has_hyphen: bool) -> f32 {
        self.trial.clear();
        self.trial.extend_from_slice(&self.clusters[line]);
        if let Some(last) = self.trial.last_mut().filter(|_| has_hyphen) {
            last.content = Content::Hyphen;
        }
        let kept = self.shaper.glyphs.len();
        self.shaper.shape(source, &mut self.trial);
        self.shaper.glyphs.truncate(kept);
        self.trial.iter().map(|it| it.advance).sum()
    }

    fn has_hyphen(&self, end: usize) -> bool {
        (1..self.clusters.len()).contains(&end)
            && self.clusters[end - 1].content == Content::SoftHyphen
    }

    fn is_tied(&self, line: Range<usize>) -> bool {
        [line.start, line.end].iter().any(|&at| self.clusters.get(at).is_some_and(|it| it.is_tied))
    }
}
