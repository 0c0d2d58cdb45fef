//! Drawing several things as one picture, and cutting that to a shape.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use greenroom_media::{BlendFactor, BlendMode, Blending, DrawList, Image, Rect};

use crate::{Canvas, canvas::Sheet, targets::Outer};

/// A mask's targets grow by this many pixels, so that one that moves keeps its textures.
const STEP: f32 = 64.0;

const KEEP_COVERED: Blending = {
    let factors = [BlendFactor::Zero, BlendFactor::SourceAlpha];
    Blending { color: factors, alpha: factors }
};

/// These need the host's `effects` feature. They keep the view and the filter.
impl Canvas<'_> {
    /// Draws things on a transparent ground of their own, and then that as one picture, with the
    /// present blend mode and shader. An effect or a light inside it leaves what is behind alone.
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
        let outer = self.begin_part(area);
        let result = draw(self);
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
        self.close_run();
        let used = crop(self.list, whole.size());
        let area = Rect::new(whole.min + used.min, used.size());
        (self.end_part(outer, area, "a mask"), area)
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

/// Moves what a list draws to the top left of a target of this size, and says where it was.
fn crop(list: &mut DrawList, size: Vec2) -> Rect {
    let whole = Rect::new(Vec2::ZERO, size);
    let fills_it = list.background.is_some() || !list.world.batches.is_empty();
    if fills_it || list.runs.iter().any(|run| run.reads_frame()) {
        return whole;
    }
    let areas = list.runs.iter().map(|run| {
        let corners = list.sprites_of(run).iter().flat_map(|sprite| sprite.corners());
        let points = corners.chain(list.vertices_of(run).iter().map(|vertex| vertex.position));
        Rect::around(points.map(|point| run.transform.transform_point2(point)))
    });
    let drawn = areas.fold(Rect::EMPTY, Rect::union);
    if !drawn.overlaps(whole) {
        return Rect::default();
    }
    // The size follows from the mask's own, wherever it lies.
    let extent = (((drawn.size() + 1.0) / STEP).ceil() * STEP).min(size);
    let corner = drawn.min.floor().min(size - extent).max(Vec2::ZERO);
    for run in &mut list.runs {
        run.transform.translation -= corner;
        run.clip = run.clip.map(|clip| Rect::new(clip.min - corner, clip.size()));
    }
    Rect::new(corner, extent)
}
