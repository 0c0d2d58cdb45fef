use glam::{Affine2, Vec2, uvec2};
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Screen};

/// A part of a screen, as shares of its size: one player's half, or the corner for a minimap.
///
/// ```
/// # use glam::vec2;
/// # use greenroom_canvas::{Camera2d, Screen, Viewport};
/// let second = Camera2d::new(Screen::pixel_art(320, 180)).with_viewport(Viewport::split(1, 2));
/// assert_eq!(second.viewport().area(vec2(320.0, 180.0)).min, vec2(160.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport(Rect);

impl Viewport {
    /// All of the screen.
    pub const WHOLE: Self = Self::new(Vec2::ZERO, Vec2::ONE);

    /// From one corner to the other, where (0, 0) is the screen's top left and (1, 1) its bottom right.
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self(Rect { min, max })
    }

    /// One pane of a split screen, counted from 0. Two lie side by side, and more make a grid.
    pub fn split(index: usize, count: usize) -> Self {
        let (index, count) = (index as u32, count.max(1) as u32);
        let columns = (count as f32).sqrt().ceil() as u32;
        let (cell, grid) =
            (uvec2(index % columns, index / columns), uvec2(columns, count.div_ceil(columns)));
        Self::new(cell.as_vec2() / grid.as_vec2(), (cell + 1).as_vec2() / grid.as_vec2())
    }

    /// Its part of a screen of this size. Edges inside the screen lie on whole pixels.
    pub fn area(self, screen: Vec2) -> Rect {
        let edge =
            |share: Vec2| Vec2::select(share.cmplt(Vec2::ONE), (share * screen).round(), screen);
        Rect { min: edge(self.0.min), max: edge(self.0.max) }
    }

    pub(crate) fn is_whole(&self) -> bool {
        *self == Self::WHOLE
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Canvas<'_> {
    /// Like [`set_screen`](Self::set_screen), but later 2D calls count from a viewport's top left,
    /// and are clipped to it.
    pub fn set_viewport(&mut self, screen: Screen, viewport: Viewport) {
        self.set_screen(screen);
        if !viewport.is_whole() {
            let area = viewport.area(screen.size(self.window()));
            self.set_clip(Some(area));
            self.transform *= Affine2::from_translation(area.min);
        }
    }
}
