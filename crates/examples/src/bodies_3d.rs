//! A ball on a rope swings into some crates. A click knocks away what is under the pointer.

use std::sync::Arc;

use greenroom::{
    entities::{Entities, Entity},
    physics3d::{Body, Collider, Joint, Physics, Shape, Targets, Transform3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    let props = Props {
        cube: Mesh::cube().into(),
        ball: Mesh::sphere().into(),
        paint: Material::new(Color::WHITE).into(),
    };
    let physics = Physics::new([0.0, -9.81, 0.0]);
    let yard = Yard { world: Entities::new(), physics, pointed: None };
    Game::new("Bodies").physics3d().utility(props).start(yard)
}

struct Props {
    cube: Arc<Mesh>,
    ball: Arc<Mesh>,
    paint: Arc<Material>,
}

impl Utility for Props {}

fn camera() -> Camera {
    Camera::looking_at(vec3(2.0, 3.5, 7.0), vec3(0.0, 1.4, 0.0))
}

#[derive(Serialize, Deserialize)]
struct Yard {
    world: Entities,
    physics: Physics,
    pointed: Option<Entity>,
}

impl Scene for Yard {
    fn enter(&mut self, _: &mut Context) -> Result {
        // A transform's scale only stretches what is drawn.
        let block = |at: Vec3, size| (Transform3d::at(at).with_scale(size), Collider::cuboid(size));
        self.world.spawn(block(vec3(0.0, -0.25, 0.0), vec3(12.0, 0.5, 8.0)));
        for (row, column) in (0..4).flat_map(|row| (row..4).map(move |column| (row, column))) {
            let at = vec3(column as f32 - row as f32 / 2.0, row as f32 + 0.5, 0.0) * 0.62;
            self.world.spawn((Body::dynamic(), block(at, Vec3::splat(0.6))));
        }
        let hook = self.world.spawn((Transform3d::at([-0.5, 4.0, 0.0]), Body::fixed()));
        let ball = (Transform3d::at([-3.2, 3.5, 0.3]), Body::dynamic(), Collider::ball(0.5));
        let ball = self.world.spawn(ball);
        self.world.spawn(Joint::rope(hook, ball, 2.8));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.pointed = None;
        if let Some(ray) = ctx.pointer_ray(&camera())
            && let Some(hit) = self.physics.pick(ray, Targets::SOLID)?
            && let Ok((at, body)) = self.world.fetch_mut::<(&Transform3d, &mut Body)>(hit.other)
        {
            self.pointed = Some(hit.other);
            if ctx.input().pressed("click") {
                body.apply_impulse_at(ray.direction, hit.point - at.position);
            }
        }
        Ok(self.physics.step(&mut self.world, ctx.dt())?)
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.camera(camera());
        canvas.light(Light::sun(vec3(0.6, -1.0, -0.5), Color::WHITE, 2.5));
        let Props { cube, ball, paint } = ctx.utility()?;
        for (entity, collider) in self.world.query::<(Entity, &Collider)>() {
            let mesh = if let Shape::Ball(_) = collider.shape { ball } else { cube };
            let color = match self.world.has::<Body>(entity) {
                true if self.pointed == Some(entity) => Color::hex(0xF2B84B),
                true => Color::hex(0xD04648),
                false => Color::hex(0x8890A0),
            };
            let place = self.physics.drawn(&self.world, entity, ctx.between())?;
            canvas.tinted_mesh(mesh, paint, place, color);
        }
        if ctx.shows_physics() {
            self.physics.draw(canvas, &camera());
        }
        Ok(())
    }
}
