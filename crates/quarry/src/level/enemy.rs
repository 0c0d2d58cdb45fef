//! What beetles and bats share.

use greenroom::{
    entities::{Component, Entity},
    fsm::Instance,
    physics::{Character, Collider},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{ENEMIES, Level, MINERS, SOLIDS, things::Lifetime};
use crate::sounds::BEAT;

/// For so long, one who is knocked out goes on falling.
pub(super) const KNOCKED_OUT_SECONDS: f32 = 0.9;

#[derive(Serialize, Deserialize)]
pub(super) struct Enemy {
    pub(super) sheet: Handle<Atlas>,
    pub(super) mind: Instance,
    /// To the right is 1, and to the left -1.
    pub(super) facing: f32,
}

impl Component for Enemy {}

impl Enemy {
    pub(super) fn new(sheet: Handle<Atlas>, shape: Collider) -> (Self, Collider) {
        let enemy = Self { sheet, mind: Instance::default(), facing: -1.0 };
        (enemy, shape.layers(ENEMIES).mask(SOLIDS | MINERS))
    }
}

impl Level {
    /// Knocks an entity out, if it is an enemy that is still standing.
    pub(super) fn beat(&mut self, ctx: &mut Context, entity: Entity) -> Result<bool> {
        if !self.is_dangerous(entity) {
            return Ok(false);
        }
        self.knock_out(entity)?;
        self.sparks.play(self.world.world_position(entity)?);
        ctx.play(BEAT).map(|()| true)
    }

    pub(super) fn is_dangerous(&self, entity: Entity) -> bool {
        self.world.has::<Enemy>(entity) && !self.world.has::<Lifetime>(entity)
    }

    /// Has a character hop, fall through everything, and be gone.
    pub(super) fn knock_out(&mut self, entity: Entity) -> Result {
        let (body, shape) = self.world.fetch_mut::<(&mut Character, &mut Collider)>(entity)?;
        (*body, shape.layers) = (Character::platformer(), 0);
        body.velocity.y = -200.0;
        Ok(self.world.insert(entity, Lifetime(KNOCKED_OUT_SECONDS))?)
    }
}
