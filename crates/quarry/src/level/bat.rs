//! A bat hangs from the roof, chases a miner who comes near, and flies home.

use std::sync::Arc;

use greenroom::{
    entities::{Component, Components, Transform},
    fsm::Machine,
    media::MapObject,
    physics::{Character, Collider},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{Level, PLAYERS, enemy::Enemy, things::Lifetime};

pub(super) const SHEET: Handle<Atlas> = Handle::new("bat.json");
pub(super) const BRAIN: Handle<Derived<Brain>> = Handle::new("bat.json");

const SPEED: f32 = 55.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Bat {
    /// How near a miner must come. It is its object's property.
    range: f32,
    #[serde(default)]
    home: Vec2,
}

impl Component for Bat {}

pub(super) struct Brain(Machine);

impl FromAsset for Brain {
    type Source = Atlas;

    fn from_asset(name: Name, sheet: &Arc<Atlas>) -> Result<Self> {
        let machine = Machine::builder(name)
            .clips(&sheet.clips)
            .flag("hears", false)
            .flag("at_home", true)
            .state("hang", |it| it.clip("hang").to("chase", "hears && time > 0.8"))
            .state("chase", |it| it.clip("fly").to("return", "time > 2.5"))
            .state("return", |it| it.clip("fly").to("hang", "at_home").to("chase", "time > 5"));
        Ok(Self(machine.build()?))
    }
}

pub(super) fn components(bat: Bat, object: &MapObject) -> impl Components + use<> {
    let enemy = Enemy::new(SHEET, Collider::circle(4.5));
    let body = Character::top_down().pass_characters().strength(0.0);
    (Bat { home: object.center(), ..bat }, enemy, body)
}

impl Level {
    pub(super) fn steer_bats(&mut self, ctx: &Context) -> Result {
        let miners: [_; PLAYERS] = std::array::from_fn(|nth| Some(self.crew().nth(nth)?.1));
        let bats = self.world.query_mut::<(&Transform, &Bat, &mut Enemy, &mut Character)>();
        for (&Transform { position, .. }, bat, enemy, body) in bats.without::<Lifetime>() {
            let distance = |to: &Vec2| position.distance(*to);
            let prey = miners.iter().flatten().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            (ctx.asset(BRAIN)?.0.update(&mut enemy.mind))
                .set("hears", prey.is_some_and(|prey| distance(prey) < bat.range))
                .set("at_home", distance(&bat.home) < 2.0)
                .step(ctx.dt())?
                .run(&mut ());

            let goal = *prey.filter(|_| enemy.mind.is_in("chase")).unwrap_or(&bat.home);
            let wish = ((goal - position) * 4.0).clamp_length_max(SPEED);
            body.velocity = body.velocity.lerp(wish, 6.0 * ctx.dt());
            enemy.facing = wish.x.signum();
        }
        Ok(())
    }
}
