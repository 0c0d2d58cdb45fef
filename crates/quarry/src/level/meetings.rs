//! What comes of the things that a miner touches.

use greenroom::{
    entities::{Entity, Transform},
    physics::{Character, Collidable},
    prelude::*,
};

use super::{
    Level, MAPS, Start,
    miner::Miner,
    things::{Picture, Touchable},
};
use crate::{
    scenes::{Ending, fade_to},
    sounds::{GEM, HURT, LANTERN},
    tally::RUN_SLOT,
};

const BOUNCE_SPEED: f32 = 300.0;

impl Level {
    pub(super) fn meet(&mut self, ctx: &mut Context) -> Result {
        for miner in self.miners().into_iter().flatten() {
            let Some((_, at)) = self.crew().find(|it| it.0 == miner) else { continue };
            let mut is_hurt = at.y > self.abyss(ctx)?;
            for index in 0..self.physics.contacts_of(miner).len() {
                match self.physics.contacts_of(miner)[index].other {
                    Collidable::Entity(enemy) if self.is_dangerous(enemy) => {
                        is_hurt |= !self.stomp(ctx, miner, enemy)?
                            && self.world.get::<Miner>(miner)?.shield <= 0.0;
                    }
                    Collidable::Entity(thing) => self.touch(ctx, thing)?,
                    Collidable::Tile { layer, cell } => {
                        let tile = ctx.asset(self.map())?.tile_at(layer.as_str(), cell);
                        is_hurt |= tile.is_some_and(|tile| tile.class() == "spikes");
                    }
                    Collidable::Object(_) => {}
                }
            }
            if is_hurt {
                self.hurt(ctx, miner)?;
            }
        }
        Ok(())
    }

    /// Says whether the miner came down on the enemy.
    fn stomp(&mut self, ctx: &mut Context, miner: Entity, enemy: Entity) -> Result<bool> {
        let head = self.world.get::<Transform>(enemy)?.position.y;
        let (at, body) = self.world.fetch_mut::<(&Transform, &mut Character)>(miner)?;
        if body.velocity.y <= 0.0 || at.position.y > head - 2.0 {
            return Ok(false);
        }
        body.velocity.y = -BOUNCE_SPEED;
        self.beat(ctx, enemy)
    }

    fn touch(&mut self, ctx: &mut Context, thing: Entity) -> Result {
        match self.world.get::<Touchable>(thing).ok() {
            Some(Touchable::Gem) => {
                self.world.despawn(thing);
                self.tally.gems += 1;
                ctx.play(GEM)
            }
            Some(Touchable::Lantern) => {
                self.world.remove::<Touchable>(thing);
                self.world.insert(thing, Picture::of("lantern_lit"))?;
                self.checkpoint = Some(thing);
                ctx.save(RUN_SLOT);
                ctx.play(LANTERN)
            }
            Some(Touchable::Cart) => match (self.start.map + 1, self.tally) {
                (map, tally) if map < MAPS.len() => fade_to(ctx, Self::new(Start { map, tally })),
                (_, tally) => fade_to(ctx, Ending::new(tally)),
            },
            Some(Touchable::Start) | None => Ok(()),
        }
    }

    fn hurt(&mut self, ctx: &mut Context, entity: Entity) -> Result {
        self.knock_out(entity)?;
        let miner = self.world.get_mut::<Miner>(entity)?;
        miner.is_hurt = true;
        self.tally.mishaps += 1;
        self.cameras[miner.player].shake(4.0, 0.3);
        ctx.rumble_for(miner.player, Rumble::new(1.0, 0.3))?;
        ctx.play(HURT)
    }
}
