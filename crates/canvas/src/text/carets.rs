use std::{fmt::Display, ops::Range, rc::Rc};

use greenroom_abstractions::AssetLookup;

use super::{
    TextStyle,
    layout::{Cell, Layout},
};
use crate::{Canvas, CanvasCache};

/// A place between two grapheme clusters, or at an end of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CaretStop {
    /// The byte of the text that it is before.
    pub index: usize,
    /// From the left of the text, as `measure_text` measures it.
    pub x: f32,
}

/// Where a caret can be in one line of text, and what a selection covers.
///
/// An index is a byte of the text. Each `x` counts from the left of the text, whatever the style's
/// position and anchor are. Where two directions meet, the caret stays beside the text that runs the
/// paragraph's way, so no two stops around visible text share an `x`.
///
/// ```
/// # use std::collections::BTreeMap;
/// use greenroom_canvas::{CanvasCache, TextStyle};
///
/// let carets = CanvasCache::default().carets(&BTreeMap::new(), "Zoe\u{308}", TextStyle::default());
/// assert!(carets.stops().map(|stop| stop.index).eq([0, 1, 2, 5]));
/// assert_eq!(carets.index_at(carets.x_of(2) + 1.0), 2);
/// ```
#[derive(Clone)]
pub struct Carets {
    layout: Option<Rc<Layout>>,
    size: f32,
}

impl CanvasCache {
    /// The caret stops of the first line of a text, which is not wrapped. It shares the layout that
    /// draws the text, so it too costs little while that is unchanged.
    pub fn carets(&self, assets: &dyn AssetLookup, text: impl Display, style: TextStyle) -> Carets {
        let layout = self.lay_out(assets, &text, &TextStyle { wrap: f32::INFINITY, ..style });
        self.release_fonts();
        Carets { size: if layout.is_some() { style.size } else { 0.0 }, layout }
    }
}

impl Canvas<'_> {
    /// The caret stops of the first line of a text, which is not wrapped.
    pub fn carets(&self, text: impl Display, style: TextStyle) -> Carets {
        self.cache().carets(self.assets, text, style)
    }
}

impl Carets {
    /// Every stop, in the order of the text. There is one more than there are clusters.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = CaretStop> + ExactSizeIterator + Clone {
        (0..self.cells().len() + 1).map(|nth| self.stop(nth))
    }

    /// The place of the stop at this byte, or else of the last one before it.
    pub fn x_of(&self, index: usize) -> f32 {
        self.stop(self.clusters_before(index)).x
    }

    /// The byte of the stop that is nearest to `x`.
    pub fn index_at(&self, x: f32) -> usize {
        let Range { start, end } = self.extent();
        let distance = |stop: &CaretStop| (stop.x - x.max(start).min(end)).abs();
        self.stops().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |it| it.index)
    }

    /// The stretches of `x` that these bytes cover. Text of both directions can have several.
    pub fn selection(&self, bytes: Range<usize>) -> impl Iterator<Item = Range<f32>> {
        let cells =
            self.cells().get(self.clusters_before(bytes.start)..self.clusters_before(bytes.end));
        let runs = cells.unwrap_or_default().chunk_by(|a, b| a.level == b.level);
        runs.map(|run| self.around(run)).filter(|it| !it.is_empty())
    }

    /// From the leftmost stop to the rightmost. Spaces at the end of a line hang past its measured
    /// width, so in right-to-left text this can begin below zero.
    pub fn extent(&self) -> Range<f32> {
        self.around(self.cells())
    }

    /// Whether the paragraph is read from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.level() % 2 == 1
    }

    fn cells(&self) -> &[Cell] {
        self.layout.as_ref().map_or(&[], |layout| &layout.cells[layout.lines[0].cells.clone()])
    }

    fn level(&self) -> u8 {
        self.layout.as_ref().map_or(0, |layout| layout.lines[0].level)
    }

    fn clusters_before(&self, index: usize) -> usize {
        self.cells().partition_point(|cell| cell.end as usize <= index)
    }

    fn around(&self, cells: &[Cell]) -> Range<f32> {
        let left = cells.iter().map(|it| it.left).reduce(f32::min).unwrap_or(0.0);
        let right = cells.iter().map(|it| it.right).reduce(f32::max).unwrap_or(0.0);
        left * self.size..right * self.size
    }

    fn stop(&self, nth: usize) -> CaretStop {
        let (before, after) = (self.cells()[..nth].last(), self.cells().get(nth));
        let is_even = |level: u8| level.is_multiple_of(2);
        let x = match before.zip(after) {
            Some((before, after)) => {
                let is_after = after.level <= before.level;
                let cell = if is_after { after } else { before };
                self.size * if is_even(cell.level) == is_after { cell.left } else { cell.right }
            }
            None if is_even(self.level()) == before.is_none() => self.extent().start,
            None => self.extent().end,
        };
        CaretStop { index: before.map_or(0, |cell| cell.end as usize), x }
    }
}
