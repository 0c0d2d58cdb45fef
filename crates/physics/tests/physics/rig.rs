#![expect(clippy::unwrap_used, reason = "a failure here fails the test")]

use std::sync::Arc;

use glam::{Affine2, Vec2, ivec2, vec2};
use greenroom_entities::{Components, Entities, Entity, Transform};
use greenroom_media::{
    Cell, Cells, Color, Grid, Image, Layer, LayerContent, MapObject, ObjectShape, Properties,
    Property, TileMap, Tileset,
};
use greenroom_physics::physics2d::{Body, Character, Collider, Physics};
use serde::{Deserialize, Serialize};

pub(crate) const DT: f32 = 1.0 / 60.0;
/// A block, two slopes, a one-way plank and a sensor.
const LEGEND: &str = r"#/\=~";

pub(crate) fn flag(name: &str) -> Properties {
    Properties([(name.into(), Property::Bool(true))].into())
}

pub(crate) fn object(id: u32, shape: ObjectShape, position: Vec2, size: Vec2) -> MapObject {
    MapObject {
        id,
        name: String::new(),
        class: String::new(),
        properties: Properties::default(),
        template: None,
        shape,
        position,
        size,
        rotation: 0.0,
        transform: Affine2::from_translation(position),
        visible: true,
        opacity: 1.0,
    }
}

/// A map of 16 px tiles, with the solid layers `ground` and `shapes`.
pub(crate) fn map(rows: &[impl AsRef<str>], objects: Vec<MapObject>) -> Arc<TileMap> {
    let sheet = Arc::new(Image::from_fn([80, 16], |_| Color::WHITE).unwrap());
    let mut tiles = Tileset::from_sheet("tiles", sheet, [16, 16]).with_class(0, "block");
    tiles.first_number = 1;
    for (id, top) in [(1, 16.0), (2, 0.0)] {
        let slope = ObjectShape::Polygon(vec![vec2(0.0, 16.0), vec2(top, 0.0), vec2(16.0, 16.0)]);
        tiles.tiles.entry(id).or_default().shapes = vec![object(1, slope, Vec2::ZERO, Vec2::ZERO)];
    }
    tiles.tiles.entry(3).or_default().properties = flag("one_way");
    tiles.tiles.entry(4).or_default().properties = flag("sensor");

    let mut cells = Cells::default();
    for (y, row) in (0..).zip(rows) {
        for (x, sign) in (0..).zip(row.as_ref().chars()) {
            cells.set(ivec2(x, y), Cell(LEGEND.find(sign).map_or(0, |id| id as u32 + 1)));
        }
    }
    let contents =
        [("ground", LayerContent::Tiles(cells)), ("shapes", LayerContent::Objects(objects))];
    let layers = contents.map(|(name, content)| {
        let mut layer = Layer::new(name, content);
        layer.properties = flag("solid");
        layer
    });
    let size = [rows[0].as_ref().len() as u32, rows.len() as u32];
    Arc::new(TileMap::new(Grid::orthogonal(size, [16, 16]), vec![tiles], layers.into()))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sim {
    pub(crate) world: Entities,
    pub(crate) physics: Physics,
}

impl Sim {
    pub(crate) fn new(gravity: f32) -> Self {
        Self { world: Entities::new(), physics: Physics::new([0.0, gravity]) }
    }

    pub(crate) fn on(rows: &[impl AsRef<str>]) -> Self {
        let mut sim = Self::new(900.0);
        sim.physics.set_map(&map(rows, Vec::new())).unwrap();
        sim
    }

    /// With a floor at y = 100, from x = -1000 to 1000.
    pub(crate) fn with_floor() -> Self {
        let mut sim = Self::new(900.0);
        sim.add([0.0, 110.0], Collider::rect([2000.0, 20.0]));
        sim
    }

    pub(crate) fn add(&mut self, at: [f32; 2], components: impl Components) -> Entity {
        self.world.spawn((Transform::at(at), components))
    }

    /// 14 by 14.
    pub(crate) fn add_crate(&mut self, at: [f32; 2]) -> Entity {
        self.add(at, (Body::dynamic(), Collider::rect([14.0, 14.0])))
    }

    /// 10 by 14.
    pub(crate) fn add_hero(&mut self, at: [f32; 2]) -> Entity {
        self.add(at, (Character::platformer(), Collider::rect([10.0, 14.0])))
    }

    #[track_caller]
    pub(crate) fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.physics.step(&mut self.world, DT).unwrap();
        }
    }

    pub(crate) fn walk(&mut self, hero: Entity, speed: f32, ticks: u32) {
        for _ in 0..ticks {
            self.hero(hero).velocity.x = speed;
            self.step(1);
        }
    }

    pub(crate) fn at(&self, entity: Entity) -> Vec2 {
        self.world.world_position(entity).unwrap()
    }

    pub(crate) fn body(&mut self, entity: Entity) -> &mut Body {
        self.world.get_mut(entity).unwrap()
    }

    pub(crate) fn hero(&mut self, entity: Entity) -> &mut Character {
        self.world.get_mut(entity).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, entity: Entity, expected: [f32; 2], tolerance: f32) {
        let at = self.at(entity);
        assert!(at.distance(expected.into()) <= tolerance, "{at} is not {expected:?}");
    }
}
