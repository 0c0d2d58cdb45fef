use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use glam::UVec2;
use greenroom_abstractions::Handle;
use greenroom_media::{Atlas, AtlasFrame, Clip, ClipFrame, Image, Name};
use miette::Diagnostic;
use thiserror::Error;

use crate::{Canvas, DrawError, Sprite};

const MAX_CELLS: u32 = 1 << 20;

/// A plain image that is cut into equal cells, which are counted from 0 along its rows.
///
/// It is only a description, so it follows any edit of the image or of the code. Load its
/// [`image`](Self::image), and draw it with [`Canvas::cell`].
///
/// ```
/// # use greenroom_canvas::GridSheet;
/// const HERO: GridSheet = GridSheet::new("hero.png", 24, 24).clips(&[("walk", 2..=5, 10.0)]);
///
/// assert_eq!(HERO.cell_at("walk", 0.25)?, 4);
/// # Ok::<(), greenroom_canvas::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct GridSheet {
    image: Handle<Image>,
    cell: UVec2,
    margin: UVec2,
    spacing: UVec2,
    clips: &'static [(&'static str, RangeInclusive<u32>, f32)],
}

/// Why a [`GridSheet`] has no such clip, or cannot be cut.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum GridError {
    /// No clip has the name.
    #[error("the grid of `{image}` has no clip `{clip}`")]
    #[diagnostic(code(greenroom::canvas::no_clip), help("{help}"))]
    NoClip { image: Name, clip: String, help: String },
    /// The image has no whole cell, or too many.
    #[error("`{image}` has {cells} cells of its grid, and must have from 1 to {MAX_CELLS}")]
    #[diagnostic(code(greenroom::canvas::grid_size), help("check the cell size and the margin"))]
    Size { image: Name, cells: u32 },
    /// A clip goes past the last cell.
    #[error("clip `{clip}` ends at cell {last}, but `{image}` has {cells}, counted from 0")]
    #[diagnostic(code(greenroom::canvas::grid_clip), help("check the range and the cell size"))]
    PastEnd { image: Name, clip: &'static str, last: u32, cells: u32 },
}

impl GridSheet {
    /// The image at this path, in cells of this many pixels. A part of a cell at an edge is left out.
    ///
    /// # Panics
    ///
    /// If a side is 0, which in a `const` stops the build.
    pub const fn new(image: &'static str, width: u32, height: u32) -> Self {
        assert!(width > 0 && height > 0, "a cell must be at least one pixel wide and high");
        let (image, cell) = (Handle::new(image), UVec2::new(width, height));
        Self { image, cell, margin: UVec2::ZERO, spacing: UVec2::ZERO, clips: &[] }
    }

    /// Leaves this many pixels to the left of the first cell, and above it.
    pub const fn margin(self, x: u32, y: u32) -> Self {
        Self { margin: UVec2::new(x, y), ..self }
    }

    /// Leaves this many pixels between columns, and between rows.
    pub const fn spacing(self, x: u32, y: u32) -> Self {
        Self { spacing: UVec2::new(x, y), ..self }
    }

    /// Names looping clips, each with its cells and its frames a second.
    ///
    /// # Panics
    ///
    /// If a range is empty or goes past 2²⁰, or a rate is not above 0. In a `const` that stops the build.
    pub const fn clips(self, clips: &'static [(&'static str, RangeInclusive<u32>, f32)]) -> Self {
        let mut rest = clips;
        while let [(_, cells, rate), others @ ..] = rest {
            assert!(*cells.start() <= *cells.end(), "a clip's first cell must not follow its last");
            assert!(*cells.end() < MAX_CELLS, "a clip goes past the most cells that a grid has");
            assert!(*rate > 0.0 && rate.is_finite(), "a clip's frames a second must be above 0");
            rest = others;
        }
        Self { clips, ..self }
    }

    /// The image, which a scene has to load.
    pub const fn image(self) -> Handle<Image> {
        self.image
    }

    /// The cell that a clip shows when it has looped for this long.
    pub fn cell_at(self, clip: &str, seconds: f64) -> Result<u32, GridError> {
        let Some((_, cells, rate)) = self.clips.iter().find(|it| it.0 == clip) else {
            let help = crate::error::choices(clip, self.clips.iter().map(|it| it.0));
            return Err(GridError::NoClip { image: self.image.name(), clip: clip.into(), help });
        };
        let step = (seconds * f64::from(*rate)).floor() as i64;
        Ok(cells.start() + step.rem_euclid(i64::from(cells.end() - cells.start()) + 1) as u32)
    }

    /// The sheet as an atlas with its clips, as for a state machine. A frame is named by its index.
    pub fn cut(self, image: &Arc<Image>) -> Result<Atlas, GridError> {
        let (name, cells) = (self.image.name(), self.counts(image).element_product());
        let wrong_size = GridError::Size { image: name, cells };
        if !(1..=MAX_CELLS).contains(&cells) {
            return Err(wrong_size);
        }
        let mut atlas = Atlas::default();
        atlas.add_page(image.clone());
        for (index, corner) in (0..cells).filter_map(|it| Some((it, self.corner(image, it)?))) {
            let frame = AtlasFrame::new(index.to_string(), corner, self.cell);
            atlas.add_frame(frame).map_err(|_| wrong_size.clone())?;
        }
        let mut clips = BTreeMap::new();
        for &(clip, ref range, rate) in self.clips {
            if *range.end() >= cells {
                return Err(GridError::PastEnd { image: name, clip, last: *range.end(), cells });
            }
            let frames = range.clone().map(|index| ClipFrame { index, seconds: rate.recip() });
            let frames = frames.collect();
            clips.entry(clip.to_owned()).or_insert(Clip { frames, ..Clip::default() });
        }
        atlas.clips = clips;
        Ok(atlas)
    }

    /// How many columns and rows an image has.
    fn counts(self, image: &Image) -> UVec2 {
        let room = image.size().saturating_sub(self.margin);
        let after_first = room.saturating_sub(self.cell) / self.cell.saturating_add(self.spacing);
        UVec2::select(room.cmpge(self.cell), after_first + 1, UVec2::ZERO)
    }

    fn corner(self, image: &Image, index: u32) -> Option<UVec2> {
        let (counts, step) = (self.counts(image), self.cell.saturating_add(self.spacing));
        (index < counts.element_product())
            .then(|| self.margin + UVec2::new(index % counts.x, index / counts.x) * step)
    }
}

impl Canvas<'_> {
    /// Draws one cell of a grid sheet as if it were an image.
    pub fn cell(&mut self, sheet: GridSheet, index: u32, sprite: impl Into<Sprite>) {
        let Some(image) = self.find::<Image>(sheet.image.into()) else { return };
        let Some(corner) = sheet.corner(image, index) else {
            return self.fail(|| {
                let UVec2 { x, y } = sheet.counts(image);
                let help = format!("it has {y} rows of {x} cells, counted from 0");
                DrawError::NoFrame { atlas: sheet.image.name(), frame: index.to_string(), help }
            });
        };
        let sprite = sprite.into();
        let (inset, size) = sprite.source.unwrap_or((UVec2::ZERO, sheet.cell));
        let inset = inset.min(sheet.cell);
        self.sprite(image, sprite.source(corner + inset, size.min(sheet.cell - inset)));
    }
}
