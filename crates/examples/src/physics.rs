//! A hero runs over a slope and pushes crates, under a swinging lamp. Enter jumps.

use greenroom::{
    entities::{Entities, Entity, Transform},
    physics::{Body, Character, Collider, Joint, Physics},
    prelude::*,
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const GROUND: [(f32, f32); 6] =
    [(8.0, 8.0), (8.0, 120.0), (130.0, 120.0), (190.0, 95.0), (232.0, 95.0), (232.0, 8.0)];

pub(crate) fn host() -> Host {
    let yard = || Yard { world: Entities::new(), physics: Physics::new([0.0, 600.0]) };
    Host::new(move || Game::new("Physics").physics().start(yard()))
}

#[derive(Serialize, Deserialize)]
struct Yard {
    world: Entities,
    physics: Physics,
}

impl Scene for Yard {
    fn enter(&mut self, _: &mut Context) -> Result {
        let world = &mut self.world;
        world.spawn((Transform::IDENTITY, Collider::chain(GROUND.map(Vec2::from))));
        world.spawn((
            Transform::at([30.0, 60.0]),
            Character::platformer(),
            Collider::capsule([10.0, 20.0]),
        ));
        for at in [[70.0, 110.0], [88.0, 110.0], [79.0, 80.0], [165.0, 60.0]] {
            world.spawn((Transform::at(at), Body::dynamic(), Collider::rect([14.0, 14.0])));
        }
        let hook = world.spawn((Transform::at([120.0, 12.0]), Body::fixed()));
        let lamp =
            world.spawn((Transform::at([160.0, 20.0]), Body::dynamic(), Collider::circle(6.0)));
        world.spawn(Joint::rope(hook, lamp, 42.0));
        world.spawn((Transform::at([212.0, 80.0]), Collider::circle(5.0).sensor()));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for hero in self.world.query_mut::<&mut Character>() {
            hero.velocity.x = ctx.input().axis("left", "right") * 80.0;
            if hero.is_on_ground() && ctx.input().pressed("confirm") {
                hero.velocity.y = -220.0;
            }
        }
        self.physics.step(&mut self.world, ctx.dt())?;

        // The sensor is a coin, which is gone once the hero has touched it.
        let coins = self
            .physics
            .began()
            .filter(|it| it.is_sensor && self.world.has::<Character>(it.entity));
        let coins: Vec<Entity> = coins.filter_map(|contact| contact.other.entity()).collect();
        coins.into_iter().for_each(|coin| _ = self.world.despawn(coin));
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::pixel_art(240, 135));
        // A game draws its sprites at these places, which lie between two ticks.
        for hero in self.world.query::<Entity>().with::<Character>() {
            let at = self.physics.drawn(&self.world, hero, ctx.between())?.position;
            canvas.circle(at - vec2(0.0, 4.0), 3.0, Color::hex(0xF2B84B));
        }
        self.physics.draw(canvas);
        Ok(())
    }
}
