//! rapier at its best: each block of tiles is one box, and nothing is checked.

use rapier2d::{pipeline::PhysicsWorld, prelude::*};

use crate::yard::{self, DT, GRAVITY, METER, RADIUS, Simulation, TILE};

pub struct OnRapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    places: Vec<(Vector, f32)>,
}

impl OnRapier {
    pub fn new() -> Self {
        let mut world = PhysicsWorld::default();
        world.gravity = Vector::new(0.0, GRAVITY);
        (world.integration_parameters.dt, world.integration_parameters.length_unit) = (DT, METER);
        for [columns, rows] in yard::blocks() {
            let half = Vector::new(columns.len() as f32, rows.len() as f32) * TILE / 2.0;
            let corner = Vector::new(columns.start as f32, rows.start as f32) * TILE;
            let block = ColliderBuilder::cuboid(half.x, half.y).translation(corner + half);
            world.insert_collider(block, None);
        }
        for at in yard::sensors() {
            let sensor = ColliderBuilder::ball(RADIUS).translation(at.into()).sensor(true);
            world.insert_collider(sensor, None);
        }
        let bodies = yard::bodies().map(|(at, is_ball)| {
            let body = world.insert_body(RigidBodyBuilder::dynamic().translation(at.into()));
            let shape = match is_ball {
                true => ColliderBuilder::ball(RADIUS),
                false => ColliderBuilder::cuboid(RADIUS, RADIUS),
            };
            world.insert_collider(shape, Some(body));
            body
        });
        Self { bodies: bodies.collect(), world, places: Vec::new() }
    }
}

impl Simulation for OnRapier {
    fn kick(&mut self, body: usize, impulse: [f32; 2]) {
        self.world.bodies[self.bodies[body]].apply_impulse(impulse.into(), true);
    }

    fn step(&mut self) -> usize {
        self.world.step();
        let bodies = self.bodies.iter().map(|&body| &self.world.bodies[body]);
        self.places.clear();
        self.places.extend(bodies.map(|body| (body.translation(), body.rotation().angle())));
        self.world.narrow_phase.intersection_pairs().filter(|pair| pair.2).count()
    }

    fn bodies(&self) -> impl Iterator<Item = (f32, bool)> {
        let bodies = self.bodies.iter().zip(&self.places);
        bodies.map(|(&body, (at, _))| (at.y, self.world.bodies[body].is_sleeping()))
    }
}
