use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2};
use greenroom_abstractions::{Asset, AssetLookup, AssetRef};
use greenroom_media::{Color, DrawList, Filter, Name, SpriteRun, Sprites};

use crate::DrawError;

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
    /// Whether the last run takes more sprites of its image.
    pub(crate) run_is_open: bool,
    /// The name by which the open run's image was found, which saves the next look-up.
    pub(crate) run_image: Option<Name>,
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
            run_is_open: false,
            run_image: None,
            error: None,
        }
    }

    /// The frame's size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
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

    /// Ends the frame. The list can be drawn even if something was left out.
    pub fn finish(mut self) -> Result<(), DrawError> {
        self.close_run();
        self.arrange_world();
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
