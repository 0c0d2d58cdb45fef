//! Keeps a miner in the level for each player, and all of them in view.

use greenroom::{
    entities::{Entity, Transform},
    miette,
    physics::Character,
    prelude::*,
};

use super::{
    Level,
    miner::{self, Miner},
    things::Lifetime,
};
use crate::look::SIZE;

impl Level {
    /// The miners who are not hurt, and where they are.
    pub(super) fn crew(&self) -> impl Iterator<Item = (Entity, Vec2)> {
        let miners = self.world.query::<(Entity, &Transform)>().with::<Miner>();
        miners.without::<Lifetime>().map(|(miner, at)| (miner, at.position))
    }

    pub(super) fn checkpoint(&self) -> Result<Vec2> {
        let checkpoint = self.checkpoint.ok_or_else(|| miette!("the level has not begun"))?;
        Ok(self.world.world_position(checkpoint)?)
    }

    /// Spawns a miner for each player who has none, and despawns those whose players have left.
    pub(super) fn muster(&mut self, ctx: &Context) -> Result {
        let miners = self.world.query::<(Entity, &Miner)>();
        let miners = Vec::from_iter(miners.map(|(entity, miner)| (entity, miner.player)));
        for &(entity, _) in miners.iter().filter(|it| !ctx.has_joined(it.1)) {
            self.world.despawn(entity);
        }
        for player in ctx.players().filter(|&player| miners.iter().all(|it| it.1 != player)) {
            // One who has company waits until that stands somewhere safe.
            let at = match self.crew().next() {
                Some((mate, _)) if !self.is_standing(mate) => continue,
                Some((_, beside_mate)) => beside_mate,
                None => self.checkpoint()?,
            };
            self.world.spawn(miner::components(player, at));
        }
        Ok(())
    }

    /// Centres the view on the crew. One who would be out of it is brought to the one ahead.
    pub(super) fn follow_crew(&mut self, ctx: &Context) -> Result {
        if let Some((leader, ahead)) = self.crew().max_by(|a, b| a.1.x.total_cmp(&b.1.x)) {
            let is_lost = |&(_, at): &(Entity, Vec2)| (at - ahead).abs().cmpgt(SIZE - 24.0).any();
            let lost = self.crew().find(is_lost).filter(|_| self.is_standing(leader));
            if let Some((miner, _)) = lost {
                self.world.get_mut::<Transform>(miner)?.position = ahead;
            }
            let crew = Rect::around(self.crew().map(|(_, at)| at));
            // There is more to see above a miner than below, unless the other is down there.
            self.camera.follow(crew.center() - vec2(0.0, (20.0 - crew.size().y / 4.0).max(0.0)));
        }
        self.camera.set_bounds(Some(ctx.asset(self.map())?.grid().bounds()));
        self.camera.advance(ctx.dt());
        Ok(())
    }

    fn is_standing(&self, miner: Entity) -> bool {
        self.world.get(miner).is_ok_and(Character::is_on_ground)
    }
}
