use glam::{Affine2, Vec2, vec2};
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::Canvas;

/// What a game is shown in. `ctx.window()` and [`Canvas::window`] give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// Its size in logical pixels.
    pub size: Vec2,
    /// How many of the display's pixels make a logical one.
    pub scale: f32,
}

/// The size that a game is designed for, and how that is fitted to a window.
///
/// ```
/// # use glam::vec2;
/// # use greenroom_canvas::{Screen, Window};
/// const SCREEN: Screen = Screen::pixel_art(320, 180);
///
/// // Three times the size, with bars of 20 at the sides and of 30 above and below.
/// let window = Window { size: vec2(1000.0, 600.0), scale: 1.0 };
/// assert_eq!(SCREEN.locate(window, vec2(50.0, 60.0)), vec2(10.0, 10.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen(Fit);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Fit {
    #[default]
    Window,
    Letterboxed(Vec2),
    PixelArt(Vec2),
}

impl Screen {
    /// The window itself, in logical pixels.
    pub const WINDOW: Self = Self(Fit::Window);

    /// A fixed size, shown as large as fits, in the middle of the window.
    pub const fn letterboxed(width: u32, height: u32) -> Self {
        Self(Fit::Letterboxed(at_least_one(width, height)))
    }

    /// A fixed screen in which each pixel is a whole number of the display's, unless the window is too
    /// small even for one.
    pub const fn pixel_art(width: u32, height: u32) -> Self {
        Self(Fit::PixelArt(at_least_one(width, height)))
    }

    /// Its size, in its own pixels.
    pub fn size(self, window: Window) -> Vec2 {
        self.fixed_size().unwrap_or(window.size)
    }

    /// Where a point of the window, such as the pointer, is on the screen. A point on the bars is
    /// outside its size.
    pub fn locate(self, window: Window, point: Vec2) -> Vec2 {
        let (zoom, corner) = self.placement(window);
        (point * window.scale - corner) / zoom
    }

    pub(crate) const fn fixed_size(self) -> Option<Vec2> {
        match self.0 {
            Fit::Window => None,
            Fit::Letterboxed(size) | Fit::PixelArt(size) => Some(size),
        }
    }

    /// How many of the display's pixels make one of its own, and at which of them it begins.
    pub(crate) fn placement(self, window: Window) -> (f32, Vec2) {
        let Some(size) = self.fixed_size() else { return (window.scale, Vec2::ZERO) };
        let pixels = (window.size * window.scale).round().max(Vec2::ONE);
        let zoom = match (self.0, (pixels / size).min_element()) {
            (Fit::PixelArt(_), most @ 1.0..) => most.floor(),
            (_, most) => most,
        };
        (zoom, ((pixels - (size * zoom).round()) / 2.0).floor())
    }
}

const fn at_least_one(width: u32, height: u32) -> Vec2 {
    vec2((width as f32).max(1.0), (height as f32).max(1.0))
}

impl Canvas<'_> {
    /// Makes later 2D calls count in a screen's pixels, and clips them to it. The bars around it
    /// show the [background](Self::background).
    pub fn set_screen(&mut self, screen: Screen) {
        let window = self.window();
        let (zoom, corner) = screen.placement(window);
        self.close_run();
        self.transform = Affine2::from_scale_angle_translation(
            Vec2::splat(zoom),
            0.0,
            corner - self.sheet.origin,
        );
        self.set_clip(screen.fixed_size().map(|size| Rect::new(Vec2::ZERO, size)));
    }
}
