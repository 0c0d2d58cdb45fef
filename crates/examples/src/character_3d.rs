//! A hero climbs stairs, under a camera that stays out of the walls. Enter jumps, and a drag looks.

use std::sync::Arc;

use greenroom::{
    entities::{Entities, Entity},
    media::{Node, Placement, Primitive},
    physics3d::{Character, Collider, FollowCamera, Physics, Targets, Transform3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

const LEVEL: Handle<Model3d> = Handle::new("level");

pub(crate) fn game() -> Game {
    let mut world = Entities::new();
    world.spawn((Transform3d::IDENTITY, Collider::mesh(LEVEL, "*")));
    // The offset puts the hero's origin at its feet, where a model has it.
    let capsule = Collider::capsule(0.3, 1.6).offset([0.0, 0.8, 0.0]);
    let hero = world.spawn((Transform3d::at([0.0, 0.0, 1.0]), Character::new(), capsule));
    let camera = FollowCamera::new(5.0).yaw(0.6).lag(0.1);
    let court = Court { world, physics: Physics::new([0.0, -20.0, 0.0]), hero, camera };

    let steps =
        (1..=6).map(|it| ([0.0, 0.1 * it as f32, -0.4 * it as f32], [3.0, 0.2 * it as f32, 0.4]));
    let floors = [([0.0, -0.5, 0.0], [16.0, 1.0, 16.0]), ([0.0, 0.6, -4.1], [6.0, 1.2, 3.0])];
    let walls = [([-4.0, 2.0, -1.0], [0.5, 4.0, 10.0]), ([0.0, 2.0, -6.0], [8.5, 4.0, 0.8])];
    let level = boxes(steps.chain(floors).chain(walls), 0x8890A0);
    let figure = [([0.0, 0.8, 0.0], [0.4, 1.6, 0.3]), ([0.0, 1.35, 0.2], [0.15, 0.15, 0.2])];
    let props = Props { level, figure: boxes(figure, 0xF2B84B) };
    Game::new("Character").physics3d().utility(props).start(court)
}

/// A model of boxes, by their middles and sizes. A game would load its models.
fn boxes(boxes: impl IntoIterator<Item = ([f32; 3], [f32; 3])>, color: u32) -> Arc<Model3d> {
    let material = Material::new(Color::hex(color)).into();
    let cube = Primitive { mesh: Mesh::cube().into(), material };
    let nodes = boxes.into_iter().map(|(middle, size)| {
        let mut node = Node::default();
        node.placement = Placement::Parts(size.into(), Quat::IDENTITY, middle.into());
        node.primitives = [cube.clone()].into();
        node
    });
    Model3d::new(nodes.collect(), Vec::new()).into()
}

struct Props {
    level: Arc<Model3d>,
    figure: Arc<Model3d>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Court {
    world: Entities,
    physics: Physics,
    hero: Entity,
    camera: FollowCamera,
}

impl Scene for Court {
    fn rebuild(&mut self, ctx: &Context) -> Result {
        Ok(self.physics.set_model(LEVEL, &ctx.utility::<Props>()?.level)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().held("click") {
            self.camera.turn(ctx.input().pointer_motion() * 0.005);
        }
        let way = self.camera.heading(ctx.input().direction());
        let (at, hero) = self.world.fetch_mut::<(&mut Transform3d, &mut Character)>(self.hero)?;
        at.turn_towards(way, 12.0 * ctx.dt());
        hero.walk(way * 4.0);
        if hero.is_on_ground() && ctx.input().pressed("confirm") {
            hero.velocity.y = 7.0;
        }
        self.physics.step(&mut self.world, ctx.dt())?;

        let head = self.world.get::<Transform3d>(self.hero)?.position + Vec3::Y * 1.3;
        Ok(self.camera.follow(&self.physics, head, Targets::SOLID.except(self.hero), ctx.dt())?)
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let (Props { level, figure }, camera) = (ctx.utility()?, self.camera.camera(ctx.between()));
        canvas.background(Color::hex(0x303650));
        canvas.camera(camera);
        canvas.light(Light::sun(vec3(-0.7, -1.0, -0.3), Color::WHITE, 2.5));
        canvas.model(level, Affine3A::IDENTITY);
        canvas.model(figure, self.physics.drawn(&self.world, self.hero, ctx.between())?);
        if ctx.shows_physics() {
            self.physics.draw(canvas, &camera);
        }
        Ok(())
    }
}
