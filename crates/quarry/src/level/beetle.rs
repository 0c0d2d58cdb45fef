//! A beetle paces its ledge, and charges at a miner that it sees.

use std::sync::Arc;

use greenroom::{
    entities::{Component, Components, Transform},
    fsm::{Instance, Machine},
    physics::{Character, Collider, Targets},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{Level, MINERS, SOLIDS, enemy::Enemy, things::Lifetime};

pub(super) const SHEET: Handle<Atlas> = Handle::new("beetle.json");
pub(super) const BRAIN: Handle<Derived<Brain>> = Handle::new("beetle.json");

const SIGHT: f32 = 80.0;
const CHARGE_SPEED: f32 = 115.0;

/// Its fields are its object's properties.
#[derive(Serialize, Deserialize)]
pub(super) struct Beetle {
    speed: f32,
}

impl Component for Beetle {}

pub(super) struct Brain(Machine);

impl FromAsset for Brain {
    type Source = Atlas;

    fn from_asset(name: Name, sheet: &Arc<Atlas>) -> Result<Self> {
        let machine = Machine::builder(name)
            .clips(&sheet.clips)
            .flag("sees", false)
            .flag("blocked", false)
            .flag("at_edge", false)
            .state("walk", |it| it.clip("walk").to("alert", "sees && time > 0.3"))
            .state("alert", |it| it.clip("alert").to("charge", "time > 0.5"))
            .state("charge", |it| it.clip("charge").to("dazed", "blocked").to("walk", "at_edge"))
            .state("dazed", |it| it.clip("dazed").to("walk", "time > 1"));
        Ok(Self(machine.build()?))
    }
}

pub(super) fn components(beetle: Beetle) -> impl Components {
    let enemy = Enemy::new(SHEET, Collider::rect([12.0, 9.0]).offset([0.0, 3.5]));
    (beetle, enemy, Character::platformer().pass_characters().strength(0.0))
}

impl Beetle {
    fn speed(&self, mind: &Instance) -> f32 {
        match mind.state().map(Name::as_str) {
            Some("walk") => self.speed,
            Some("charge") => CHARGE_SPEED,
            _ => 0.0,
        }
    }
}

impl Level {
    pub(super) fn steer_beetles(&mut self, ctx: &mut Context) -> Result {
        let miners = self.miners();
        let beetles = self.world.query_mut::<(&Transform, &Beetle, &mut Enemy, &mut Character)>();
        let mut rammed = Vec::new();
        for (at, beetle, enemy, body) in beetles.without::<Lifetime>() {
            let (eye, ahead) = (at.position + vec2(0.0, 3.0), vec2(enemy.facing, 0.0));
            let look = |from, way, mask| {
                self.physics.cast_ray(from, from + way, Targets::SOLID.mask(mask))
            };
            let seen = look(eye, ahead * SIGHT, SOLIDS | MINERS)?.and_then(|it| it.other.entity());
            let floor = look(eye + ahead * 8.0, vec2(0.0, 12.0), SOLIDS)?;
            let wall = body.wall().filter(|wall| wall.normal.dot(ahead) < 0.0);
            let at_edge = body.is_on_ground() && floor.is_none() && wall.is_none();

            let changes = (ctx.asset(BRAIN)?.0.update(&mut enemy.mind))
                .set("sees", seen.is_some() && miners.contains(&seen))
                .set("blocked", wall.is_some())
                .set("at_edge", at_edge)
                .step(ctx.dt())?;
            rammed.extend(wall.filter(|_| changes.entered("dazed")));
            if enemy.mind.is_in("walk") && (at_edge || wall.is_some()) {
                enemy.facing = -enemy.facing;
            }
            body.velocity.x = enemy.facing * beetle.speed(&enemy.mind);
        }
        rammed.into_iter().try_for_each(|wall| self.break_rock(ctx, wall.other).map(drop))
    }
}
