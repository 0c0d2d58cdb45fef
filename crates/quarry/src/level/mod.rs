//! One level in play. All of it is plain state, so a checkpoint is one call to `save`.

mod ambience;
mod bat;
mod beetle;
mod captions;
mod crew;
mod effects;
mod enemy;
mod meetings;
mod miner;
mod pick;
mod things;
mod view;

use greenroom::{
    entities::{Entities, Entity},
    media::TileEdits,
    physics::Physics,
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    look::{self, SCREEN},
    scenes::Pause,
    tally::{RUN_SLOT, Tally},
};

pub(crate) const MAPS: [Handle<TileMap>; 3] = [
    Handle::new("levels/rim.tmx"),
    Handle::new("levels/shaft.tmx"),
    Handle::new("levels/deep-cut.tmx"),
];

const PLAYERS: usize = 2;

/// The layers of collision. The map, crates and lifts are on the first, which is the default.
const SOLIDS: u32 = 1;
const MINERS: u32 = 2;
const ENEMIES: u32 = 4;
const CHIPS: u32 = 8;

pub(crate) fn plugin(game: Game) -> Game {
    things::register(game.physics())
        .component::<miner::Miner>()
        .component::<enemy::Enemy>()
        .component::<beetle::Beetle>()
        .component::<bat::Bat>()
        .scene(Level::first())
}

/// All that it takes to begin a level, or to begin it again.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Start {
    map: usize,
    tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Level {
    start: Start,
    tally: Tally,
    world: Entities,
    physics: Physics,
    edits: TileEdits,
    /// Each player's.
    cameras: [Camera2d; PLAYERS],
    sparks: Particles,
    /// Where a miner comes back: the start, or the last lantern that was lit.
    checkpoint: Option<Entity>,
}

impl Level {
    pub(crate) fn first() -> Self {
        Self::new(Start::default())
    }

    pub(crate) fn new(start: Start) -> Self {
        Self {
            start,
            tally: start.tally,
            world: Entities::new(),
            physics: Physics::new([0.0, 900.0]).meter(16.0),
            edits: TileEdits::default(),
            cameras: [(); PLAYERS].map(|()| Camera2d::new(SCREEN).lag(0.15).slack(vec2(8.0, 14.0))),
            sparks: Particles::default(),
            checkpoint: None,
        }
    }

    fn map(&self) -> Handle<TileMap> {
        MAPS[self.start.map]
    }
}

impl Scene for Level {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(self.map());
        setup.load(miner::MOVES);
        setup.load(beetle::BRAIN);
        setup.load(bat::BRAIN);
        view::SHEETS.into_iter().for_each(|sheet| setup.load(sheet));
        effects::load(setup);
        ambience::load(setup);
        Ok(())
    }

    /// The map's colliders are not saved. They follow the file, and the tiles that have been broken.
    fn rebuild(&mut self, ctx: &Context) -> Result {
        Ok(self.physics.set_map(&self.edits.over(ctx.asset(self.map())?))?)
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.spawn_things(ctx)?;
        self.muster(ctx)?;
        self.follow_crew(ctx)?;
        self.start_ambience(ctx)?;
        self.listen(ctx);
        ctx.save(RUN_SLOT);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("pause") || ctx.players().any(|player| ctx.is_unplugged(player)) {
            ctx.push(Pause::new(self.start))?;
        }
        // The world waits while the screen fades to the next scene.
        if ctx.switching().is_some() {
            return Ok(self.physics.step(&mut self.world, 0.0)?);
        }
        self.tally.seconds += ctx.dt();
        self.muster(ctx)?;
        self.steer_miners(ctx)?;
        self.steer_beetles(ctx)?;
        self.steer_bats(ctx)?;
        self.move_things(ctx)?;
        self.physics.step(&mut self.world, ctx.dt())?;
        self.meet(ctx)?;
        self.advance_particles(ctx)?;
        self.follow_crew(ctx)?;
        self.listen(ctx);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        look::clear(canvas, ctx.asset(self.map())?.background);
        for player in ctx.players() {
            canvas.set_camera(&self.cameras[player], ctx.between());
            self.draw_world(ctx, canvas)?;
        }
        self.draw_captions(ctx, canvas)
    }
}
