//! Guards from a Tiled map pace to and fro. Each carries a sword as a child, and leaves sparks.

use greenroom::{
    entities::{Changes, Component, Entities, Entity, Spawner, Transform},
    prelude::*,
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const GUARDS: Handle<TileMap> = Handle::new("guards.tmx");
const HERO: Handle<Atlas> = Handle::new("hero.json");
const SWORD: Handle<Image> = Handle::new("sword.png");

pub(crate) fn host() -> Host {
    Host::new(|| {
        let game = Game::new("Entities").start(Yard::default());
        game.component::<Guard>().component::<Sword>().component::<Spark>()
    })
}

/// Its fields are the properties of an object in the map, where `goal` points to another object.
#[derive(Serialize, Deserialize)]
struct Guard {
    speed: f32,
    goal: Vec2,
    trail: Color,
}

#[derive(Serialize, Deserialize)]
struct Sword;

#[derive(Serialize, Deserialize)]
struct Spark {
    color: Color,
    seconds: f32,
}

impl Component for Guard {}
impl Component for Sword {}
impl Component for Spark {}

#[derive(Default, Serialize, Deserialize)]
struct Yard {
    world: Entities,
}

impl Scene for Yard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(GUARDS);
        setup.load(HERO);
        setup.load(SWORD);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let spawner = Spawner::new().class::<Guard>("guard");
        for guard in
            spawner.spawn(&mut self.world, GUARDS.name(), ctx.asset(GUARDS)?)?.into_values()
        {
            self.world.spawn_child(guard, (Sword, Transform::at([14.0, 0.0])))?;
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        // A query borrows the entities, so spawns and despawns wait in here.
        let mut changes = Changes::new();

        for (at, guard) in self.world.query_mut::<(&mut Transform, &mut Guard)>() {
            at.position = at.position.move_towards(guard.goal, guard.speed * ctx.dt());
            if at.position == guard.goal {
                guard.goal.x = 240.0 - guard.goal.x;
            }
            // A guard that is flipped has its sword on the other side.
            at.scale.x = (guard.goal.x - at.position.x).signum();
            let foot = at.position + vec2(0.0, ctx.random().between(2.0, 10.0));
            changes.spawn((Transform::at(foot), Spark { color: guard.trail, seconds: 0.7 }));
        }
        for at in self.world.query_mut::<&mut Transform>().with::<Sword>() {
            at.rotation += 6.0 * ctx.dt();
        }
        for (entity, spark) in self.world.query_mut::<(Entity, &mut Spark)>() {
            spark.seconds -= ctx.dt();
            if spark.seconds <= 0.0 {
                changes.despawn(entity);
            }
        }
        self.world.apply(changes);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(Screen::pixel_art(240, 135));
        for (at, spark) in self.world.query::<(&Transform, &Spark)>() {
            canvas.circle(at.position, 3.0 * spark.seconds, spark.color);
        }
        for at in self.world.query::<&Transform>().with::<Guard>() {
            canvas.frame(
                HERO,
                18,
                Sprite::at(at.position).centered().flip(at.scale.x < 0.0, false),
            );
        }
        for sword in self.world.query::<Entity>().with::<Sword>() {
            let place = self.world.world_transform(sword)?;
            let angle = place.x_axis.to_angle();
            canvas.sprite(SWORD, Sprite::at(place.translation).centered().rotate(angle));
        }
        Ok(())
    }
}
