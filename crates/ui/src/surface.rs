use glam::Vec2;
use greenroom_canvas::{Screen, Window};
use greenroom_media::Rect;

use crate::{Theme, Widget};

/// A window with a shorter side is no phone's, and has no room for targets of a finger's size.
const SMALLEST_PHONE: f32 = 300.0;

/// What a whole menu is laid out on.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) screen: Screen,
    window: Window,
    pub(crate) bounds: Rect,
    /// The least width and height of what can be pressed, in the screen's pixels.
    pub(crate) min_target: f32,
    pub(crate) is_mirrored: bool,
}

impl Surface {
    pub(crate) fn new<C>(menu: &Widget<C>, window: Window, is_mirrored: bool) -> Self {
        let theme = menu.options.theme.unwrap_or(&Theme::DARK);
        let screen = theme.screen_for(window);
        let bounds = Rect::new(Vec2::ZERO, screen.size(window));
        let mut surface = Self { screen, window, bounds, min_target: 0.0, is_mirrored };
        if window.size.min_element() >= SMALLEST_PHONE {
            let length =
                surface.locate(Vec2::X * theme.min_target).x - surface.locate(Vec2::ZERO).x;
            // Rounding must not add a pixel to a length that is whole.
            surface.min_target = (length - 1e-3).ceil().max(0.0);
        }
        surface
    }

    pub(crate) fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// An area of the screen in the window's logical pixels.
    pub(crate) fn in_window(&self, area: Rect) -> Rect {
        let corner = self.locate(Vec2::ZERO);
        let zoom = self.window.size / (self.locate(self.window.size) - corner);
        Rect::new((area.min - corner) * zoom, area.size() * zoom)
    }

    /// Where a point of the window is on the screen.
    pub(crate) fn locate(&self, point: Vec2) -> Vec2 {
        self.screen.locate(self.window, point)
    }
}
