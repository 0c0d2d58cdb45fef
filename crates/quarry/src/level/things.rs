//! What a map's objects become, and the things that move without a mind of their own.

use greenroom::{
    entities::{Changes, Component, Entity, Spawner, Transform},
    media::MapObject,
    miette,
    physics::{Body, Collider},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{Level, MINERS, bat, beetle, effects::Torch};

/// A frame of `props.json`, so many times in a row.
#[derive(Serialize, Deserialize)]
pub(super) struct Picture {
    pub(super) frame: Name,
    pub(super) count: u32,
}

/// What happens to a miner who touches it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Touchable {
    Start,
    Gem,
    Lantern,
    Cart,
}

/// In its text, `{jump}` stands for that action's button.
#[derive(Serialize, Deserialize)]
pub(super) struct Sign {
    pub(super) text: String,
}

/// Goes to each point of its path in turn, and rests there.
#[derive(Serialize, Deserialize)]
struct Lift {
    speed: f32,
    path: Vec<Vec2>,
    rest: f32,
}

#[derive(Deserialize)]
struct LiftProperties {
    speed: f32,
}

/// A crate that falls off the map comes back to here.
#[derive(Serialize, Deserialize)]
struct Home(Vec2);

/// The seconds until it is despawned.
#[derive(Serialize, Deserialize)]
pub(super) struct Lifetime(pub(super) f32);

impl Component for Picture {}
impl Component for Touchable {}
impl Component for Sign {}
impl Component for Lift {}
impl Component for Home {}
impl Component for Lifetime {}

pub(super) fn register(game: Game) -> Game {
    let game = game.component::<Picture>().component::<Touchable>().component::<Sign>();
    game.component::<Lift>().component::<Home>().component::<Lifetime>().component::<Torch>()
}

impl Picture {
    pub(super) fn of(frame: &'static str) -> Self {
        Self { frame: Name::new(frame), count: 1 }
    }
}

fn sensor(size: [f32; 2]) -> Collider {
    Collider::rect(size).sensor().mask(MINERS)
}

fn lift(LiftProperties { speed }: LiftProperties, path: &MapObject) -> (Lift, Picture, Collider) {
    let lift = Lift { speed, path: path.points().collect(), rest: 0.0 };
    (lift, Picture { count: 3, ..Picture::of("deck") }, Collider::rect([48.0, 6.0]).one_way())
}

impl Level {
    pub(super) fn spawn_things(&mut self, ctx: &Context) -> Result {
        use Touchable::*;
        let (name, map) = (self.map().name(), ctx.asset(self.map())?);
        let crate_shape = Collider::rect([15.0, 15.0]).density(0.4);
        Spawner::new()
            .class_with("start", |(), _| Start)
            .class_with("gem", |(), _| (Gem, Picture::of("gem"), sensor([12.0, 12.0])))
            .class_with("lantern", |(), _| (Lantern, Picture::of("lantern"), sensor([8.0, 96.0])))
            .class_with("cart", |(), _| (Cart, Picture::of("cart"), sensor([12.0, 16.0])))
            .class_with("sign", |sign: Sign, _| (sign, Picture::of("sign"), sensor([64.0, 64.0])))
            .class_with("crate", |(), object| {
                (Picture::of("crate"), Home(object.center()), Body::dynamic(), crate_shape.clone())
            })
            .class_with("lift", |properties, path| (lift(properties, path), Body::kinematic()))
            .class_with("beetle", |beetle, _| beetle::components(beetle))
            .class_with("bat", bat::components)
            .class_with("torch", |(), _| Torch)
            .spawn(&mut self.world, name, map)?;

        let all = |kind| self.world.query::<(Entity, &Touchable)>().filter(move |it| *it.1 == kind);
        let (start, _) = all(Start).next().ok_or_else(|| miette!("`{name}` has no `start`"))?;
        self.tally.all_gems += all(Gem).count() as u32;
        self.checkpoint = Some(start);
        Ok(())
    }

    pub(super) fn move_things(&mut self, ctx: &Context) -> Result {
        for (at, body, lift) in self.world.query_mut::<(&Transform, &mut Body, &mut Lift)>() {
            lift.rest -= ctx.dt();
            match lift.path.first() {
                Some(&goal) if at.position.distance(goal) <= lift.speed * ctx.dt() => {
                    body.move_to(goal);
                    lift.path.rotate_left(1);
                    lift.rest = 0.6;
                }
                Some(&goal) if lift.rest <= 0.0 && body.velocity == Vec2::ZERO => {
                    body.velocity = (goal - at.position).normalize() * lift.speed;
                }
                _ => {}
            }
        }
        let abyss = self.abyss(ctx)?;
        for (at, body, home) in self.world.query_mut::<(&mut Transform, &mut Body, &Home)>() {
            if at.position.y > abyss {
                (*at, *body) = (Transform::at(home.0 - vec2(0.0, 32.0)), Body::dynamic());
            }
        }
        let mut changes = Changes::new();
        for (entity, Lifetime(seconds)) in self.world.query_mut::<(Entity, &mut Lifetime)>() {
            *seconds -= ctx.dt();
            if *seconds <= 0.0 {
                changes.despawn(entity);
            }
        }
        self.world.apply(changes);
        Ok(())
    }

    /// Whatever is below this has fallen off the map.
    pub(super) fn abyss(&self, ctx: &Context) -> Result<f32> {
        Ok(ctx.asset(self.map())?.grid().bounds().max.y + 16.0)
    }
}
