use glam::{Affine2, Vec2, vec2};
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Screen, Smooth, Tween, Viewport, Window};

/// How many times a second a shake changes direction.
const JOLTS: f32 = 30.0;
const ZOOMS: (f32, f32) = (1.0 / 1024.0, 1024.0);

/// A view of a 2D world. It is plain data: keep it in a field of the scene.
///
/// ```
/// # use glam::vec2;
/// # use greenroom_canvas::{Camera2d, Canvas, Screen};
/// # let (hero, dt) = (vec2(500.0, 90.0), 1.0 / 60.0);
/// let mut camera = Camera2d::new(Screen::pixel_art(320, 180)).lag(0.15);
///
/// // In every tick.
/// camera.follow(hero);
/// camera.advance(dt);
///
/// // In `draw`, with `ctx.between()`.
/// # let draw = |canvas: &mut Canvas, between|
/// canvas.set_camera(&camera, between);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Camera2d {
    screen: Screen,
    center: Smooth<Vec2>,
    target: Vec2,
    lag: f32,
    slack: Vec2,
    bounds: Option<Rect>,
    zoom: Tween<f32>,
    /// How far a shake reaches, as it dies away.
    tremor: Tween<f32>,
    /// The seconds for which it has been shaking.
    shaken: Smooth<f32>,
    #[serde(skip_serializing_if = "Viewport::is_whole")]
    viewport: Viewport,
}

impl Camera2d {
    /// A camera that shows the world from (0, 0) to the screen's size. With [`Screen::WINDOW`],
    /// (0, 0) is in the middle.
    pub fn new(screen: Screen) -> Self {
        let center = screen.fixed_size().unwrap_or_default() / 2.0;
        Self {
            screen,
            center: Smooth::new(center),
            target: center,
            lag: 0.0,
            slack: Vec2::ZERO,
            bounds: None,
            zoom: Tween::still(1.0),
            tremor: Tween::still(0.0),
            shaken: Smooth::new(0.0),
            viewport: Viewport::WHOLE,
        }
    }

    /// Trails what it follows by about this many seconds.
    #[must_use]
    pub fn lag(self, seconds: f32) -> Self {
        Self { lag: seconds.max(0.0), ..self }
    }

    /// Lets what it follows stray this far from the middle before it moves.
    #[must_use]
    pub fn slack(self, distance: Vec2) -> Self {
        Self { slack: distance.map(|it| it.max(0.0)), ..self }
    }

    /// Fills only a part of its screen, and shows that much less of the world.
    #[must_use]
    pub fn with_viewport(self, viewport: Viewport) -> Self {
        Self { viewport, ..self }
    }

    /// The same, for a camera that is in use.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// The part of its screen that it fills.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Shows nothing outside this area, except by shaking. An area smaller than the view is centred.
    pub fn set_bounds(&mut self, bounds: Option<Rect>) {
        self.bounds = bounds.filter(|it| it.size().is_finite());
    }

    /// Heads for a point from the next [`advance`](Self::advance) on.
    pub fn follow(&mut self, point: Vec2) {
        if point.is_finite() {
            self.target = point;
        }
    }

    /// Cuts to a point.
    pub fn look_at(&mut self, point: Vec2) {
        self.follow(point);
        self.center = Smooth::new(self.target);
    }

    /// Comes to show things this many times their size, over some seconds or none.
    pub fn zoom_to(&mut self, zoom: f32, seconds: f32) {
        if !zoom.is_nan() {
            self.zoom.go_to(zoom.clamp(ZOOMS.0, ZOOMS.1), seconds);
        }
    }

    /// Shakes by up to this many of the screen's pixels, and less and less for some seconds, unless
    /// it is shaking harder already. A shake is the same in every run.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels.is_finite() && pixels >= self.tremor.value() {
            self.tremor = Tween::new(pixels, 0.0, seconds);
        }
    }

    /// Lets time pass. Call it once in every tick, after moving what it follows.
    pub fn advance(&mut self, dt: f32) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let center = self.center.get();
        let goal = center.clamp(self.target - self.slack, self.target + self.slack);
        let left = if self.lag > 0.0 { 1.0 / (1.0 + dt / self.lag) } else { 0.0 };
        self.center.set(goal + (center - goal) * left);
        self.shaken.set(if self.tremor.is_done() { 0.0 } else { self.shaken.get() + dt });
        self.tremor.advance(dt);
        self.zoom.advance(dt);
    }

    /// The part of the world that is in view, leaving any shake aside.
    pub fn view(&self, window: Window) -> Rect {
        self.view_at(window, 1.0)
    }

    /// Where a point of the window, such as the pointer, is in the world, leaving any shake aside.
    pub fn to_world(&self, window: Window, point: Vec2) -> Vec2 {
        let within = self.screen.locate(window, point) - self.area(window).min;
        self.view(window).min + within / self.zoom.value()
    }

    /// The same, if the point is in its viewport.
    pub fn pick(&self, window: Window, point: Vec2) -> Option<Vec2> {
        let is_inside = self.area(window).contains(self.screen.locate(window, point));
        is_inside.then(|| self.to_world(window, point))
    }

    /// Its viewport, in the screen's pixels.
    pub(crate) fn area(&self, window: Window) -> Rect {
        self.viewport.area(self.screen.size(window))
    }

    /// Its screen and viewport.
    pub(crate) fn frame(&self) -> (Screen, Viewport) {
        (self.screen, self.viewport)
    }

    /// From the world to the viewport's pixels.
    pub(crate) fn transform(&self, window: Window, between: f32) -> Affine2 {
        let zoom = self.zoom.at(between);
        let origin = self.shake_at(between) - self.view_at(window, between).min * zoom;
        Affine2::from_scale_angle_translation(vec2(zoom, zoom), 0.0, origin)
    }

    fn view_at(&self, window: Window, between: f32) -> Rect {
        let half = self.area(window).size() / self.zoom.at(between) / 2.0;
        let mut center = self.center.at(between);
        if let Some(bounds) = self.bounds {
            let (middle, play) = (bounds.center(), (bounds.size() / 2.0 - half).max(Vec2::ZERO));
            center = center.max(middle - play).min(middle + play);
        }
        Rect { min: center - half, max: center + half }
    }

    fn shake_at(&self, between: f32) -> Vec2 {
        // Steps of the golden angle never point the same way twice running.
        let jolt = |index: f32| Vec2::from_angle(index * 2.399_963);
        let time = self.shaken.at(between) * JOLTS;
        jolt(time.floor()).lerp(jolt(time.floor() + 1.0), time.fract()) * self.tremor.at(between)
    }
}

impl Default for Camera2d {
    fn default() -> Self {
        Self::new(Screen::WINDOW)
    }
}

impl Canvas<'_> {
    /// The rectangle around all that can be drawn on, in the coordinates of the present view.
    pub fn view_area(&self) -> Rect {
        self.visible().transformed(self.transform.inverse())
    }

    /// Makes later 2D calls count in a camera's world, and clips them to its viewport. `between` is
    /// `ctx.between()`.
    pub fn set_camera(&mut self, camera: &Camera2d, between: f32) {
        self.set_viewport(camera.screen, camera.viewport);
        self.transform *= camera.transform(self.window(), between);
        // On whole pixels of the display, a scrolling picture does not shimmer.
        self.transform.translation = self.transform.translation.round();
    }
}
