//! 2D light. `greenroom_render::light2d` says how it is gathered.

mod lamp;
mod outline;
mod passes;
mod shadow;

use std::sync::Arc;

use glam::Vec2;
use greenroom_abstractions::{Asset, AssetLookup, AssetRef};
use greenroom_media::{Color, Image, Rect, TileMap};

pub use self::lamp::Lamp;
use self::outline::{Edge, Outline};
use crate::{Canvas, DrawError};

/// Takes the lamps and what casts their shadows, in any order. [`Canvas::lit`] lends one.
pub struct Lights<'a> {
    scene: Scene,
    assets: &'a dyn AssetLookup,
    error: Option<DrawError>,
}

/// All that lights one picture, in the coordinates of its view. It keeps its memory for the next.
#[derive(Default)]
struct Scene {
    lamps: Vec<Lamp>,
    edges: Vec<Edge>,
    /// Each map, with the index of a layer and where the map lies.
    walls: Vec<(Arc<TileMap>, usize, Vec2)>,
    /// Each image, and its normal map.
    normal_maps: Vec<[Arc<Image>; 2]>,
    outline: Outline,
    /// The edges of the walls near one lamp.
    near: Vec<Edge>,
}

impl Lights<'_> {
    /// Adds a lamp.
    pub fn lamp(&mut self, lamp: Lamp) {
        if lamp.is_finite() {
            self.scene.lamps.push(lamp);
        } else {
            self.error.get_or_insert_with(|| DrawError::not_finite("one of a lamp's numbers"));
        }
    }

    /// Has a polygon cast shadows. Two points make a thin wall.
    pub fn polygon(&mut self, corners: &[Vec2]) {
        if corners.iter().all(|corner| corner.is_finite()) {
            self.scene.edges.extend(outline::edges(corners));
        } else {
            self.error.get_or_insert_with(|| DrawError::not_finite("a shadow's corner"));
        }
    }

    /// Has a rectangle cast shadows.
    pub fn rect(&mut self, Rect { min, max }: Rect) {
        self.polygon(&[min, min.with_x(max.x), max, min.with_y(max.y)]);
    }

    /// Has a circle cast shadows.
    pub fn circle(&mut self, center: Vec2, radius: f32) {
        let corner = |index| Vec2::from_angle(index as f32 * std::f32::consts::TAU / 24.0);
        self.polygon(&std::array::from_fn::<_, 24, _>(|index| center + corner(index) * radius));
    }

    /// Has the tiles or the objects of a layer cast shadows, with the map's pixel (0, 0) at `position`.
    /// A tile casts those of its collision shapes, or else of its whole cell. A tile, shape or object
    /// casts none if its property `shadow` is false, or if it has none and is a `sensor`.
    pub fn walls<'r>(
        &mut self,
        map: impl Into<AssetRef<'r, TileMap>>,
        layer: &str,
        position: Vec2,
    ) {
        let map = map.into();
        let label = DrawError::label(&map);
        let Some(map) = self.find(map) else { return };
        match map.layers().iter().position(|it| it.name == layer) {
            Some(index) => self.scene.walls.push((map, index, position)),
            None => _ = self.error.get_or_insert_with(|| DrawError::no_layer(label, &map, layer)),
        }
    }

    /// Gives every sprite, frame and tile that is cut from an image the bumps of a normal map. That is
    /// laid out as the image is, with green for up. What is inside a group or a mask stays flat.
    pub fn normal_map<'r, 's>(
        &mut self,
        image: impl Into<AssetRef<'r, Image>>,
        normals: impl Into<AssetRef<'s, Image>>,
    ) {
        let pair = self.find(image.into()).zip(self.find(normals.into()));
        self.scene.normal_maps.extend(pair.map(<[_; 2]>::from));
    }

    fn find<T: Asset>(&mut self, asset: AssetRef<T>) -> Option<Arc<T>> {
        let found = asset.get(self.assets).cloned();
        found.map_err(|error| _ = self.error.get_or_insert(error.into())).ok()
    }
}

impl<'a> Canvas<'a> {
    /// Lights what `draw` draws, and what is behind it within the clip: each pixel is multiplied by
    /// the ambient light plus that of the lamps, up to twice white. What is drawn later, such as a
    /// menu, stays unlit. Lamps and shadows are under the present view. It needs the host's `effects`
    /// feature.
    ///
    /// ```
    /// # use glam::Vec2;
    /// # use greenroom_canvas::{Canvas, Handle, Lamp};
    /// # use greenroom_media::{Color, TileMap};
    /// # const CAVE: Handle<TileMap> = Handle::new("cave.tmx");
    /// # fn draw(canvas: &mut Canvas, torch: Vec2) {
    /// canvas.lit(Color::hex(0x202030), |canvas, lights| {
    ///     canvas.tile_map(CAVE, Vec2::ZERO);
    ///     lights.walls(CAVE, "walls", Vec2::ZERO);
    ///     lights.lamp(Lamp::point(torch, 96.0, Color::hex(0xFFB060)));
    /// });
    /// # }
    /// ```
    pub fn lit<R>(
        &mut self,
        ambient: Color,
        draw: impl FnOnce(&mut Self, &mut Lights<'a>) -> R,
    ) -> R {
        let pool = self.cache().part::<Vec<Scene>>();
        let scene = pool.borrow_mut().pop().unwrap_or_default();
        let (mut lights, first_run) =
            (Lights { scene, assets: self.assets, error: None }, self.seal_runs());
        let result = self.scoped(|canvas| draw(canvas, &mut lights));

        let Lights { mut scene, error, .. } = lights;
        self.error = self.error.take().or(error);
        self.illuminate(ambient, &mut scene, first_run);
        scene.lamps.clear();
        scene.edges.clear();
        scene.walls.clear();
        scene.normal_maps.clear();
        pool.borrow_mut().push(scene);
        result
    }
}
