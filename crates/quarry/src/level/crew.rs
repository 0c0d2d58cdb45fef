//! Keeps a miner in the level for each player, and a camera on each.

use greenroom::{
    entities::{Entity, Transform},
    miette,
    physics::Character,
    prelude::*,
};

use super::{
    Level, PLAYERS,
    miner::{self, Miner},
    things::Lifetime,
};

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

    /// Each player's miner, hurt or not.
    pub(super) fn miners(&self) -> [Option<Entity>; PLAYERS] {
        std::array::from_fn(|player| {
            let mut miners = self.world.query::<(Entity, &Miner)>();
            miners.find(|(_, miner)| miner.player == player).map(|(entity, _)| entity)
        })
    }

    /// Spawns a miner for each player who has none, and despawns those whose players have left.
    pub(super) fn muster(&mut self, ctx: &Context) -> Result {
        for (player, miner) in self.miners().into_iter().enumerate() {
            match (miner, ctx.has_joined(player)) {
                (Some(miner), false) => _ = self.world.despawn(miner),
                (None, true) => self.spawn_miner(player)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn spawn_miner(&mut self, player: usize) -> Result {
        // One who has company waits until that stands somewhere safe.
        let at = match self.crew().next() {
            Some((mate, _)) if !self.is_standing(mate) => return Ok(()),
            Some((_, beside_mate)) => beside_mate,
            None => self.checkpoint()?,
        };
        self.world.spawn(miner::components(player, at));
        self.cameras[player].look_at(at);
        Ok(())
    }

    /// Splits the screen between the players, and has each camera follow its miner.
    pub(super) fn follow_crew(&mut self, ctx: &Context) -> Result {
        let (bounds, miners) = (ctx.asset(self.map())?.grid().bounds(), self.miners());
        for (pane, player) in ctx.players().enumerate() {
            // One who is waiting to come in watches the other.
            let miner = self.crew().find(|it| miners[player].is_none_or(|own| own == it.0));
            let camera = &mut self.cameras[player];
            if let Some((_, at)) = miner {
                // There is more to see above a miner than below.
                camera.follow(at - vec2(0.0, 20.0));
            }
            camera.set_viewport(Viewport::split(pane, ctx.players().count()));
            camera.set_bounds(Some(bounds));
            camera.advance(ctx.dt());
        }
        Ok(())
    }

    fn is_standing(&self, miner: Entity) -> bool {
        self.world.get(miner).is_ok_and(Character::is_on_ground)
    }
}
