use std::{cell::OnceCell, sync::Arc};

use glam::{Affine2, UVec2, Vec2};
use greenroom_abstractions::{Asset, AssetLookup, AssetRef};
use greenroom_media::{Atlas, BlendMode, Color, DrawList, Filter, Name, Rect, World};

use crate::{CanvasCache, DrawError, Window, runs::Brush, sprite::ImageKey};

/// Records one frame.
///
/// 2D is drawn in the order of the calls, over the 3D world. Its coordinates are logical pixels from
/// the top left, until [`set_view`](Self::set_view) changes them.
///
/// Drawing cannot fail halfway: what names a missing asset, frame or layer is left out, and
/// [`finish`](Self::finish) reports it.
pub struct Canvas<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) assets: &'a dyn AssetLookup,
    pub(crate) sheet: Sheet,
    /// From 2D coordinates to the target's pixels.
    pub(crate) transform: Affine2,
    pub(crate) filter: Filter,
    /// In the target's pixels.
    pub(crate) clip: Option<Rect>,
    pub(crate) brush: Brush,
    /// What a shader's `time` is.
    pub(crate) seconds: f64,
    is_right_to_left: bool,
    /// How many render targets this frame has asked for.
    pub(crate) targets: usize,
    cache: OnceCell<CanvasCache>,
    /// Whether the last run takes more sprites of its image.
    pub(crate) run_is_open: bool,
    /// How the last sprite named the open run's image, which saves the next one all other checks.
    pub(crate) run_image: Option<ImageKey>,
    /// The atlas that was last found by its handle, which the next frame is likely of too.
    pub(crate) last_atlas: Option<(Name, &'a Arc<Atlas>)>,
    pub(crate) error: Option<DrawError>,
}

/// What is being drawn on: the frame, or for a while a render target.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    pub(crate) pixels: UVec2,
    /// What views are measured from. A mask's target is only a part of it.
    pub(crate) window: Window,
    /// The pixel of that window at which the target begins.
    pub(crate) origin: Vec2,
    /// The runs before this one take no more sprites.
    pub(crate) first_free_run: usize,
    /// The first mesh sets it, so that a 2D game is built without that code.
    pub(crate) arrange_world: fn(&mut World, f32),
}

impl Sheet {
    pub(crate) fn new(pixels: UVec2, scale: f32) -> Self {
        let window = Window { size: pixels.as_vec2() / scale, scale };
        Self { pixels, window, origin: Vec2::ZERO, first_free_run: 0, arrange_world: |_, _| {} }
    }

    /// From logical pixels to the target's.
    pub(crate) fn transform(&self) -> Affine2 {
        Affine2::from_cols(Vec2::X * self.window.scale, Vec2::Y * self.window.scale, -self.origin)
    }
}

/// All that [`Canvas::scoped`] puts back.
pub(crate) type Settings = (Affine2, Filter, Option<Rect>, Brush);

impl<'a> Canvas<'a> {
    /// Empties `list` and starts a frame of `pixels`, of which `scale` make one logical pixel.
    pub fn new(
        list: &'a mut DrawList,
        assets: &'a dyn AssetLookup,
        pixels: UVec2,
        scale: f32,
    ) -> Self {
        list.clear();
        Self {
            list,
            assets,
            sheet: Sheet::new(pixels, scale),
            transform: Affine2::from_scale(Vec2::splat(scale)),
            filter: Filter::default(),
            clip: None,
            brush: Brush::PLAIN,
            seconds: 0.0,
            is_right_to_left: false,
            targets: 0,
            cache: OnceCell::new(),
            run_is_open: false,
            run_image: None,
            last_atlas: None,
            error: None,
        }
    }

    /// Keeps this frame's text and shapes in a cache that outlives it. Without one, each frame starts afresh.
    #[must_use]
    pub fn with_cache(self, cache: &CanvasCache) -> Self {
        Self { cache: cache.clone().into(), ..self }
    }

    /// Sets the seconds that a shader gets as its `time`. In a game, they are those of its clock.
    #[must_use]
    pub fn with_time(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Sets whether the player's language reads from right to left. In a game, that is done already.
    #[must_use]
    pub fn with_right_to_left(self, is_right_to_left: bool) -> Self {
        Self { is_right_to_left, ..self }
    }

    /// Whether the player's language reads from right to left, so that menus are mirrored.
    pub fn is_right_to_left(&self) -> bool {
        self.is_right_to_left
    }

    /// The frame's size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.sheet.window.size
    }

    /// The frame's size and scale factor.
    pub fn window(&self) -> Window {
        self.sheet.window
    }

    /// Sets what shows where nothing is drawn.
    pub fn background(&mut self, color: Color) {
        self.list.background = Some(color);
    }

    /// Sets the transform from the coordinates of later 2D calls to logical pixels.
    pub fn set_view(&mut self, view: Affine2) {
        self.close_run();
        self.transform = self.sheet.transform() * view;
    }

    /// Sets how later 2D calls sample their images. A frame starts with [`Filter::Nearest`].
    pub fn set_filter(&mut self, filter: Filter) {
        if self.filter != filter {
            self.close_run();
            self.filter = filter;
        }
    }

    /// Sets whether later sprites, frames and tiles use smaller copies of their images where they are
    /// drawn small, so that they do not shimmer. Neighbours in a sheet then bleed in, unless it is
    /// padded. It needs the host's `effects` feature.
    pub fn set_mipmaps(&mut self, mipmaps: bool) {
        self.close_run();
        self.brush.mipmaps = mipmaps;
    }

    /// Sets how later 2D calls meet what is behind them.
    pub fn set_blend(&mut self, mode: BlendMode) {
        self.close_run();
        self.brush.blending = mode.blending();
    }

    /// Has what `draw` draws meet what is behind it in this mode. It is [`scoped`](Self::scoped).
    pub fn blended<R>(&mut self, mode: BlendMode, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scoped(|canvas| {
            canvas.set_blend(mode);
            draw(canvas)
        })
    }

    /// Cuts later 2D calls off at the edges of an area, or stops doing so. The area is under the
    /// present view, and stays where it is when that changes. Under a turned view it becomes the
    /// upright rectangle around itself.
    pub fn set_clip(&mut self, area: Option<Rect>) {
        self.close_run();
        self.clip = area.map(|area| {
            let Rect { min, max } = area.transformed(self.transform);
            let pixel = |at: Vec2| (at + 0.5).as_uvec2().min(self.sheet.pixels).as_vec2();
            let is_real = area.min.cmplt(area.max).all();
            if is_real { Rect { min: pixel(min), max: pixel(max) } } else { Rect::default() }
        });
    }

    /// Lets `draw` change the view, clip, filter, blend mode and shader, and then puts them back.
    pub fn scoped<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.settings();
        let result = draw(self);
        self.restore(outer);
        result
    }

    /// Puts all of those back to what a frame starts with.
    pub fn reset(&mut self) {
        self.restore((self.sheet.transform(), Filter::default(), None, Brush::PLAIN));
    }

    /// Cuts what `draw` draws off at the edges of an area, as well as at the present clip.
    /// It is [`scoped`](Self::scoped).
    pub fn clipped<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scoped(|canvas| {
            let outer = canvas.visible();
            canvas.set_clip(Some(area));
            let Rect { min, max } = canvas.visible();
            let [min, max] = [min, max].map(|corner| corner.clamp(outer.min, outer.max));
            canvas.clip = Some(Rect { min, max });
            draw(canvas)
        })
    }

    /// Ends the frame. The list can be drawn even if something was left out.
    pub fn finish(mut self) -> Result<(), DrawError> {
        self.end_sheet();
        if let Some(cache) = self.cache.get() {
            cache.glyph_atlas.borrow_mut().end_frame(self.list);
            cache.typesetter.borrow_mut().end_frame();
        }
        self.error.map_or(Ok(()), Err)
    }

    pub(crate) fn end_sheet(&mut self) {
        self.close_run();
        let Sheet { arrange_world, pixels, .. } = self.sheet;
        arrange_world(&mut self.list.world, pixels.x as f32 / pixels.y as f32);
    }

    pub(crate) fn settings(&self) -> Settings {
        (self.transform, self.filter, self.clip, self.brush)
    }

    pub(crate) fn restore(&mut self, settings: Settings) {
        self.close_run();
        (self.transform, self.filter, self.clip, self.brush) = settings;
    }

    /// Finds an asset, or remembers why not.
    pub(crate) fn find<'r, T: Asset>(&mut self, asset: AssetRef<'r, T>) -> Option<&'r Arc<T>>
    where
        'a: 'r,
    {
        asset.get(self.assets).map_err(|error| self.fail(|| error.into())).ok()
    }

    /// Remembers why something was left out, if it is the first thing.
    #[cold]
    pub(crate) fn fail(&mut self, error: impl FnOnce() -> DrawError) {
        self.error.get_or_insert_with(error);
    }

    pub(crate) fn cache(&self) -> &CanvasCache {
        self.cache.get_or_init(CanvasCache::default)
    }

    /// How many of the target's pixels make a unit of the view, along its longer axis.
    pub(crate) fn magnification(&self) -> f32 {
        self.transform.matrix2.x_axis.length().max(self.transform.matrix2.y_axis.length())
    }

    /// The part of the target that can be drawn on, in its pixels.
    pub(crate) fn visible(&self) -> Rect {
        self.clip.unwrap_or(Rect::new(Vec2::ZERO, self.sheet.pixels.as_vec2()))
    }
}
