//! Drawing into an image, and what is built on that: 3D views and a low-resolution screen.

use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2};
use greenroom_media::{DrawList, Filter, Image, Name, Rect, TargetId};

use crate::{
    Camera2d, Canvas, DrawError, Sprite,
    canvas::{Settings, Sheet},
};

/// How many render targets a frame may have, with those of its masks, lights and views.
const MAX_TARGETS: usize = 1024;
/// How many pixels they may have in all: 1 GiB, or 32 of a 4K display.
const MAX_PIXELS: u64 = 1 << 28;

/// An image that a frame draws into, and then shows as a sprite or a texture.
///
/// It is only a name and a size. What it holds lasts for one frame, so a rewind, a load or a lost
/// device has nothing to put right. For a picture that builds up, see [`Pixmap`](crate::Pixmap).
///
/// ```
/// # use glam::vec2;
/// # use greenroom_canvas::{Canvas, RenderTarget, Sprite};
/// const SIGN: RenderTarget = RenderTarget::new("sign", 128, 32);
///
/// # fn draw(canvas: &mut Canvas) {
/// canvas.draw_into(SIGN, |canvas| canvas.text("Open", vec2(4.0, 4.0)));
/// canvas.sprite(&canvas.target(SIGN), Sprite::at(vec2(200.0, 80.0)).rotate(0.2));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderTarget {
    id: TargetId,
    size: UVec2,
}

impl RenderTarget {
    /// The target of this name, with a size in pixels.
    pub const fn new(name: &'static str, width: u32, height: u32) -> Self {
        Self::named(Name::new(name), UVec2::new(width, height))
    }

    /// The same, for a name that is made at run time.
    pub const fn named(name: Name, size: UVec2) -> Self {
        Self { id: TargetId { name, index: 0 }, size }
    }

    /// A new image that stands for it, to keep in a material.
    pub fn image(self) -> Arc<Image> {
        Image::target(self.id, self.size).into()
    }
}

/// The images of the last frame's targets, in the order in which it asked for them.
#[derive(Default)]
struct TargetImages(Vec<Arc<Image>>);

/// What a canvas was drawing before a pass.
pub(crate) struct Outer {
    pub(crate) list: DrawList,
    sheet: Sheet,
    settings: Settings,
}

/// These need the host's `effects` feature.
impl Canvas<'_> {
    /// Draws into a target as into a frame of that size, with its own background, 3D world and 2D.
    /// It starts transparent. The pipeline's effects do not run on it.
    ///
    /// Targets are drawn before the frame, in the order in which these calls end, and each only once.
    pub fn draw_into<R>(&mut self, target: RenderTarget, draw: impl FnOnce(&mut Self) -> R) -> R {
        let image = self.target_image(target);
        let outer = self.begin_pass(Sheet::new(target.size, 1.0));
        let result = draw(self);
        let is_drawn = self.list.passes.iter().any(|it| it.target.target_id() == Some(target.id));
        if self.end_pass(outer, &image) && is_drawn {
            self.list.drop_pass();
            let problem = format!("the render target `{}` is drawn into twice", target.id.name);
            self.fail(|| DrawError::refused(problem, "give each picture a target of its own"));
        }
        result
    }

    /// The image that stands for a target, for a sprite or a shader's texture.
    pub fn target(&self, target: RenderTarget) -> Arc<Image> {
        let drawn = self.list.passes.iter().map(|pass| &pass.target);
        let mut alike =
            drawn.filter(|it| (it.target_id(), it.size()) == (Some(target.id), target.size));
        alike.next().cloned().unwrap_or_else(|| target.image())
    }

    /// Gives an area its own 3D world, with a camera, lights and meshes, and draws that here among
    /// the 2D: a player's half of the screen, or a model in a menu. Its own 2D counts from the area's
    /// corner. [`Camera::ray`](greenroom_media::Camera::ray) maps the pointer through the same area.
    pub fn view_3d<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let is_seen = area.transformed(self.transform).overlaps(self.visible());
        let snapped = self.snapped(area).filter(|_| is_seen);
        let size = snapped.as_ref().map_or(UVec2::ONE, |(_, area)| area.size().as_uvec2());
        let image = self.scratch_target("a 3D view", size);
        let outer = self.begin_pass(Sheet::new(size, self.magnification()));
        let result = draw(self);
        match (self.end_pass(outer, &image), snapped) {
            (true, Some((grid, area))) => {
                self.open_run_with(&image, Filter::Linear, Affine2::IDENTITY);
                let whole = Rect::new(Vec2::ZERO, area.size());
                self.list.sprites.push(grid.sprite(area, whole, [255; 4]));
            }
            (true, None) => self.list.drop_pass(),
            (false, _) => {}
        }
        result
    }

    /// Draws a camera's world at the true size of its screen, and then enlarges that. Whatever turns,
    /// grows or lies between pixels keeps to the grid, and the view still scrolls smoothly.
    pub fn pixelated<R>(
        &mut self,
        camera: &Camera2d,
        between: f32,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        // The camera is rounded to a whole pixel, and the picture is moved by the rest.
        let mut view = camera.transform(self.window(), between);
        let rest = view.translation - view.translation.ceil();
        view.translation = view.translation.ceil();
        let size = camera.area(self.window()).size().ceil().as_uvec2().saturating_add(UVec2::ONE);

        // Where the background is all that lies behind, light and blending must meet it too.
        let (screen, viewport) = camera.frame();
        let pane = self.scoped(|canvas| {
            canvas.set_viewport(screen, viewport);
            canvas.visible()
        });
        let background = self.list.background.filter(|_| !self.drawn_area().overlaps(pane));

        let image = self.scratch_target("a pixelated view", size);
        let outer = self.begin_pass(Sheet::new(size, 1.0));
        (self.transform, self.list.background) = (view, background.filter(|it| it.a == 1.0));
        let result = draw(self);
        if self.end_pass(outer, &image) {
            self.scoped(|canvas| {
                canvas.set_viewport(screen, viewport);
                let shift = (rest * canvas.magnification()).round() / canvas.magnification();
                canvas.filter = Filter::Nearest;
                canvas.sprite(&image, Sprite::at(shift));
            });
        }
        result
    }

    /// A target for the engine's own use. `what` is for reports.
    pub(crate) fn scratch_target(&mut self, what: &'static str, size: UVec2) -> Arc<Image> {
        let id = TargetId { name: Name::new(what), index: self.targets as u32 + 1 };
        self.target_image(RenderTarget { id, size })
    }

    fn target_image(&mut self, target: RenderTarget) -> Arc<Image> {
        let images = self.cache().part::<TargetImages>();
        let (images, index) = (&mut images.borrow_mut().0, self.targets.min(MAX_TARGETS));
        self.targets += 1;
        let suits = |it: &Arc<Image>| (it.target_id(), it.size()) == (Some(target.id), target.size);
        match images.get_mut(index) {
            Some(image) if suits(image) => {}
            Some(other) => *other = target.image(),
            None => images.push(target.image()),
        }
        images[index].clone()
    }

    /// Has later calls go to a new list, as they would at the start of a frame.
    pub(crate) fn begin_pass(&mut self, sheet: Sheet) -> Outer {
        self.close_run();
        let (list, settings) = (self.list.begin_pass(), self.settings());
        let outer = Outer { list, settings, sheet: std::mem::replace(&mut self.sheet, sheet) };
        self.reset();
        outer
    }

    /// Makes that list the pass of a target, and says whether there was room for it.
    pub(crate) fn end_pass(&mut self, outer: Outer, target: &Arc<Image>) -> bool {
        self.end_sheet();
        self.list.end_pass(outer.list, target.clone());
        self.sheet = outer.sheet;
        self.restore(outer.settings);
        let pixels = |size: UVec2| (u64::from(size.x) * u64::from(size.y)).min(MAX_PIXELS + 1);
        let sizes = self.list.passes.iter().map(|pass| pass.target.size());
        let fits = sizes.len() <= MAX_TARGETS && sizes.map(pixels).sum::<u64>() <= MAX_PIXELS;
        if !fits {
            self.list.drop_pass();
            let problem = format!(
                "there is no room for the render target `{}` of {}: a frame may have \
                 {MAX_TARGETS} of them, with {MAX_PIXELS} pixels in all",
                target.target_id().map_or("", |id| id.name.as_str()),
                target.size(),
            );
            self.fail(|| DrawError::refused(problem, "a mask takes two, and so can 2D light"));
        }
        fits
    }
}
