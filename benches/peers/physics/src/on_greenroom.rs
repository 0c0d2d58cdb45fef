use std::sync::Arc;

use greenroom_media::{
    Cell, Cells, Color, Grid, Image, Layer, LayerContent, Property, TileMap, Tileset,
};
use greenroom_physics::physics2d::{
    Body, Collider, Physics,
    entities::{Entities, Entity, Transform},
};

use crate::yard::{self, DT, GRAVITY, METER, RADIUS, SIZE, Simulation};

pub struct OnGreenroom {
    world: Entities,
    physics: Physics,
    bodies: Vec<Entity>,
}

impl OnGreenroom {
    pub fn new() -> Self {
        let (mut world, mut physics) = (Entities::new(), Physics::new([0.0, GRAVITY]).meter(METER));
        physics.set_map(&map()).expect("the map can collide");
        for at in yard::sensors() {
            world.spawn((Transform::at(at), Collider::circle(RADIUS).sensor()));
        }
        let bodies = yard::bodies().map(|(at, is_ball)| {
            let shape =
                if is_ball { Collider::circle(RADIUS) } else { Collider::rect([2.0 * RADIUS; 2]) };
            world.spawn((Transform::at(at), Body::dynamic(), shape))
        });
        Self { bodies: bodies.collect(), world, physics }
    }
}

fn map() -> TileMap {
    let sheet = Image::from_fn([16, 16], |_| Color::WHITE).expect("the size is valid");
    let tiles =
        Tileset { first_number: 1, ..Tileset::from_sheet("rock", Arc::new(sheet), [16, 16]) };
    let mut cells = Cells::default();
    for [columns, rows] in yard::blocks() {
        rows.for_each(|y| columns.clone().for_each(|x| cells.set([x, y], Cell(1))));
    }
    let mut ground = Layer::new("ground", LayerContent::Tiles(cells));
    ground.properties.0.insert("solid".into(), Property::Bool(true));
    TileMap::new(Grid::orthogonal(SIZE.map(|it| it as u32), [16, 16]), vec![tiles], vec![ground])
}

impl Simulation for OnGreenroom {
    fn kick(&mut self, body: usize, impulse: [f32; 2]) {
        let body = self.world.get_mut::<Body>(self.bodies[body]).expect("it is a body");
        body.apply_impulse(impulse.into());
    }

    fn step(&mut self) -> usize {
        self.physics.step(&mut self.world, DT).expect("nothing is wrong");
        self.physics.contacts().len() / 2
    }

    fn bodies(&self) -> impl Iterator<Item = (f32, bool)> {
        self.world
            .query::<(&Transform, &Body)>()
            .map(|(at, body)| (at.position.y, body.is_asleep()))
    }
}
