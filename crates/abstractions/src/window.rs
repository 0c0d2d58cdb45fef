//! The window, as state that the host follows.

use std::sync::Arc;

use glam::UVec2;
use greenroom_media::{Image, Rect};
use serde::{Deserialize, Serialize};

/// What the player chooses about the window.
///
/// They belong to the host, which keeps them from one run to the next and tells the game of them as
/// input. So a load, a rewind and a replay leave the real window alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Whether it fills the screen, without a border and at the screen's own resolution.
    pub fullscreen: bool,
    /// Its size in logical pixels when it does not, or `None` for the game's own. A page ignores it.
    pub size: Option<UVec2>,
    /// Whether frames wait for the display. In a page they always do.
    pub vsync: bool,
    /// The most frames in a second. The game ticks at its own rate whatever this is.
    pub frame_limit: Option<u32>,
}

impl WindowOptions {
    /// The shortest side of a window, so that the player can still find it.
    pub const MIN_SIDE: u32 = 64;
    /// The lowest frame limit, at which an options menu can still be used.
    pub const MIN_FRAME_LIMIT: u32 = 10;

    /// The same with each number in its range. A frame limit of 0 is none.
    #[must_use]
    pub fn clamped(self) -> Self {
        let sides = [Self::MIN_SIDE, Image::MAX_SIDE].map(UVec2::splat);
        let limit = self.frame_limit.filter(|&limit| limit > 0);
        Self {
            size: self.size.map(|size| size.clamp(sides[0], sides[1])),
            frame_limit: limit.map(|limit| limit.max(Self::MIN_FRAME_LIMIT)),
            ..self
        }
    }
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self { fullscreen: false, size: None, vsync: true, frame_limit: None }
    }
}

/// What the game wants of its window at this moment. The host compares it with the real one after
/// each frame.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct WindowState<'a> {
    /// Its title.
    pub title: &'a str,
    /// Its icon, unless that is the system's.
    pub icon: Option<&'a Arc<Image>>,
    /// The mouse's cursor.
    pub cursor: CursorState<'a>,
    /// While text is wanted: where it goes, in logical pixels. An input method shows its candidates
    /// beside that.
    pub text_area: Option<Rect>,
}

/// The cursor in a [`WindowState`].
#[derive(Clone, Copy, Default)]
pub enum CursorState<'a> {
    /// The system's own.
    #[default]
    Arrow,
    /// None is shown over the window.
    Hidden,
    /// None is shown, and it cannot leave the window. The host sends
    /// [`MouseMoved`](crate::InputEvent::MouseMoved) in the place of `PointerMoved`.
    Captured,
    /// This picture, with the pixel of it that points. That is within the picture, and no side is
    /// longer than [`MAX_SIDE`](Self::MAX_SIDE).
    Image(&'a Arc<Image>, UVec2),
}

impl CursorState<'_> {
    /// The longest side of a cursor's picture. Browsers show none that is larger.
    pub const MAX_SIDE: u32 = 128;
}
