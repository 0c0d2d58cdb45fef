//! Drawing several things as one picture, and cutting that to a shape.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use greenroom_media::{BlendFactor, BlendMode, Blending, Image, Rect};

use crate::{Canvas, canvas::Sheet, targets::Outer};

/// These targets grow by this many pixels, so that a picture that moves keeps its textures.
const STEP: f32 = 64.0;

const KEEP_COVERED: Blending = {
    let factors = [BlendFactor::Zero, BlendFactor::SourceAlpha];
    Blending { color: factors, alpha: factors }
};

/// These need the host's `effects` feature. They keep the view and the filter.
impl Canvas<'_> {
    /// Draws things on a transparent ground of their own, and then that as one picture, with the
    /// present blend mode and shader. An effect or a light inside it leaves what is behind alone.
    ///
    /// A shader is given all of the clip, so put a small group that has one in [`clipped`](Self::clipped).
    pub fn group<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.group_in(self.visible(), "a group", draw)
    }

    /// Shows what `draw` draws only as far as what `mask` draws is opaque. Both can draw anything.
    ///
    /// ```
    /// # use glam::vec2;
    /// # use greenroom_canvas::Canvas;
    /// # use greenroom_media::Color;
    /// # fn draw(canvas: &mut Canvas) {
    /// let keyhole = |canvas: &mut Canvas| canvas.circle(vec2(40.0, 20.0), 16.0, Color::WHITE);
    /// canvas.masked(keyhole, |canvas| canvas.text("Half hidden", vec2(0.0, 10.0)));
    /// # }
    /// ```
    pub fn masked<R>(
        &mut self,
        mask: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (mask, area) = self.record_mask(mask);
        self.group_in(area, "a masked picture", |canvas| {
            let result = draw(canvas);
            canvas.lay_mask(mask.as_ref(), Rect::new(Vec2::ZERO, area.size()), KEEP_COVERED);
            result
        })
    }

    /// The other way round: what `mask` draws cuts holes.
    pub fn masked_out<R>(
        &mut self,
        mask: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let ((mask, area), whole) = (self.record_mask(mask), self.visible());
        self.group_in(whole, "a masked picture", |canvas| {
            let result = draw(canvas);
            let area = Rect::new(area.min - whole.min, area.size());
            canvas.lay_mask(mask.as_ref(), area, BlendMode::Erase.blending());
            result
        })
    }

    fn lay_mask(&mut self, mask: Option<&Arc<Image>>, area: Rect, blending: Blending) {
        self.reset();
        self.brush.blending = blending;
        mask.inspect(|mask| self.blit(mask, area));
    }

    /// `area` is in the target's pixels.
    fn group_in<R>(
        &mut self,
        area: Rect,
        what: &'static str,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let needs_all =
            self.brush.shading.is_some() || self.brush.blending == BlendMode::Replace.blending();
        let outer = self.begin_part(area);
        let result = draw(self);
        let area = if needs_all { area } else { self.crop(area) };
        if let Some(image) = self.end_part(outer, area, what) {
            self.blit(&image, area);
        }
        result
    }

    /// Gives the mask's target, unless none of it is in view, and the part of this one that it covers.
    fn record_mask(&mut self, mask: impl FnOnce(&mut Self)) -> (Option<Arc<Image>>, Rect) {
        let whole = self.visible();
        let outer = self.begin_part(whole);
        mask(self);
        let area = self.crop(whole);
        (self.end_part(outer, area, "a mask"), area)
    }

    /// Cuts the pass that stands for an area down to what it draws, and gives that part of the area.
    fn crop(&mut self, area: Rect) -> Rect {
        let (drawn, size) = (self.drawn_area(), area.size());
        if self.list.background.is_some() {
            return area;
        } else if !drawn.overlaps(Rect::new(Vec2::ZERO, size)) {
            return Rect::default();
        }
        // The size follows from the picture's own, wherever it lies.
        let extent = (((drawn.size() + 1.0) / STEP).ceil() * STEP).min(size);
        let corner = drawn.min.floor().min(size - extent).max(Vec2::ZERO);
        for run in &mut self.list.runs {
            run.transform.translation -= corner;
            run.clip = run.clip.map(|clip| Rect::new(clip.min - corner, clip.size()));
        }
        Rect::new(area.min + corner, extent)
    }

    /// The target's pixels that may have been drawn on so far, the background aside.
    pub(crate) fn drawn_area(&mut self) -> Rect {
        self.close_run();
        let list = &*self.list;
        if !list.world.is_empty() || list.runs.iter().any(|run| run.reads_frame()) {
            return Rect::new(Vec2::ZERO, self.sheet.pixels.as_vec2());
        }
        let areas = list.runs.iter().map(|run| {
            let corners = list.sprites_of(run).iter().flat_map(|sprite| sprite.corners());
            let points = corners.chain(list.vertices_of(run).iter().map(|vertex| vertex.position));
            let all = Rect::around(points.map(|point| run.transform.transform_point2(point)));
            run.clip.map_or(all, |clip| all.intersection(clip))
        });
        areas.fold(Rect::EMPTY, Rect::union)
    }

    /// Begins a pass that stands for an area of the target, under the same view.
    pub(crate) fn begin_part(&mut self, area: Rect) -> Outer {
        let (view, filter) = (Affine2::from_translation(-area.min) * self.transform, self.filter);
        let Sheet { window, origin, .. } = self.sheet;
        let sheet = Sheet::new(area.size().as_uvec2(), window.scale);
        let outer = self.begin_pass(Sheet { window, origin: origin + area.min, ..sheet });
        (self.transform, self.filter) = (view, filter);
        outer
    }

    /// Ends it, and gives its target unless there is nothing to show.
    pub(crate) fn end_part(
        &mut self,
        outer: Outer,
        area: Rect,
        what: &'static str,
    ) -> Option<Arc<Image>> {
        let image = self.scratch_target(what, area.size().as_uvec2());
        let is_kept = self.end_pass(outer, &image);
        if is_kept && image.size().min_element() == 0 {
            self.list.drop_pass();
            return None;
        }
        is_kept.then_some(image)
    }
}
