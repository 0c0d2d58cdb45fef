use std::{cell::OnceCell, sync::Arc};

use glam::{Affine2, UVec2, Vec2};
use greenroom_abstractions::{Asset, AssetLookup, AssetRef};
use greenroom_media::{Color, DrawList, Filter, Image, Rect, SpriteRun, Sprites, World};

use crate::{CanvasCache, DrawError, Window, sprite::ImageKey};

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
    pub(crate) pixels: UVec2,
    scale: f32,
    /// From 2D coordinates to the target's pixels.
    pub(crate) transform: Affine2,
    pub(crate) filter: Filter,
    /// In the target's pixels.
    clip: Option<Rect>,
    cache: OnceCell<CanvasCache>,
    /// Whether the last run takes more sprites of its image.
    pub(crate) run_is_open: bool,
    /// How the last sprite named the open run's image, which saves the next one all other checks.
    pub(crate) run_image: Option<ImageKey>,
    /// The first mesh sets it, so that a 2D game is built without that code.
    pub(crate) arrange_world: fn(&mut World, f32),
    error: Option<DrawError>,
}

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
            pixels,
            scale,
            transform: Affine2::from_scale(Vec2::splat(scale)),
            filter: Filter::default(),
            clip: None,
            cache: OnceCell::new(),
            run_is_open: false,
            run_image: None,
            arrange_world: |_, _| {},
            error: None,
        }
    }

    /// Keeps this frame's text and shapes in a cache that outlives it. Without one, each frame starts afresh.
    #[must_use]
    pub fn with_cache(self, cache: &CanvasCache) -> Self {
        Self { cache: cache.clone().into(), ..self }
    }

    /// The frame's size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }

    /// The frame's size and scale factor.
    pub fn window(&self) -> Window {
        Window { size: self.size(), scale: self.scale }
    }

    /// Sets what shows where nothing is drawn.
    pub fn background(&mut self, color: Color) {
        self.list.background = Some(color);
    }

    /// Sets the transform from the coordinates of later 2D calls to logical pixels.
    pub fn set_view(&mut self, view: Affine2) {
        self.close_run();
        self.transform = Affine2::from_scale(Vec2::splat(self.scale)) * view;
    }

    /// Sets how later 2D calls sample their images. A frame starts with [`Filter::Nearest`].
    pub fn set_filter(&mut self, filter: Filter) {
        if self.filter != filter {
            self.close_run();
            self.filter = filter;
        }
    }

    /// Cuts later 2D calls off at the edges of an area, or stops doing so. The area is under the
    /// present view, and stays where it is when that changes. Under a turned view it becomes the
    /// upright rectangle around itself.
    pub fn set_clip(&mut self, area: Option<Rect>) {
        self.close_run();
        self.clip = area.map(|area| {
            let Rect { min, max } = area.transformed(self.transform);
            let pixel = |at: Vec2| (at + 0.5).as_uvec2().min(self.pixels).as_vec2();
            let is_real = area.min.cmplt(area.max).all();
            if is_real { Rect { min: pixel(min), max: pixel(max) } } else { Rect::default() }
        });
    }

    /// Lets `draw` change the view, the filter and the clip, and then puts them back.
    pub fn scoped<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = (self.transform, self.filter, self.clip);
        let result = draw(self);
        self.close_run();
        (self.transform, self.filter, self.clip) = outer;
        result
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
        self.close_run();
        (self.arrange_world)(&mut self.list.world, self.pixels.x as f32 / self.pixels.y as f32);
        if let Some(cache) = self.cache.get() {
            cache.glyph_atlas.borrow_mut().end_frame(&mut self.list.runs);
        }
        self.error.map_or(Ok(()), Err)
    }

    /// Finds an asset, or remembers why not.
    pub(crate) fn find<'r, T: Asset>(&mut self, asset: AssetRef<'r, T>) -> Option<&'r Arc<T>>
    where
        'a: 'r,
    {
        asset.get(self.assets).map_err(|error| self.fail(|| error.into())).ok()
    }

    /// Remembers why something was left out, if it is the first thing.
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
        self.clip.unwrap_or(Rect::new(Vec2::ZERO, self.pixels.as_vec2()))
    }

    /// A run under the present view, filter and clip.
    pub(crate) fn new_run(&self, image: &Arc<Image>, sprites: Sprites) -> SpriteRun {
        let mut run = SpriteRun::new(image.clone(), sprites);
        (run.filter, run.transform, run.clip) = (self.filter, self.transform, self.clip);
        run
    }

    /// Makes the next sprites belong to a run of this image.
    pub(crate) fn open_run(&mut self, image: &Arc<Image>) {
        self.open_run_with(image, self.filter, self.transform);
    }

    pub(crate) fn open_run_with(&mut self, image: &Arc<Image>, filter: Filter, transform: Affine2) {
        let suits = |run: &SpriteRun| {
            Arc::ptr_eq(&run.image, image) && run.filter == filter && run.transform == transform
        };
        if self.run_is_open && self.list.runs.last().is_some_and(suits) {
            return;
        }
        self.close_run();
        let start = self.list.sprites.len() as u32;
        let mut run = self.new_run(image, Sprites::Frame(start..start));
        (run.filter, run.transform) = (filter, transform);
        self.list.runs.push(run);
        self.run_is_open = true;
    }

    pub(crate) fn close_run(&mut self) {
        self.run_image = None;
        if std::mem::take(&mut self.run_is_open)
            && let Some(SpriteRun { sprites: Sprites::Frame(range), .. }) =
                self.list.runs.last_mut()
        {
            range.end = self.list.sprites.len() as u32;
        }
    }
}
