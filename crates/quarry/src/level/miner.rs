//! How a miner runs, jumps and swings the pick.

use std::sync::Arc;

use greenroom::{
    Input,
    entities::{Component, Components, Transform},
    fsm::{Instance, Machine},
    math::FloatExt,
    media::Playback,
    physics::{Character, Collider},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{CHIPS, Level, MINERS, pick::Blow};
use crate::sounds::{JUMP, SWING};

pub(super) const MOVES: Handle<Derived<Moves>> = Handle::new("miner.json");

const RUN_SPEED: f32 = 100.0;
const JUMP_SPEED: f32 = 275.0;
const MAX_FALL_SPEED: f32 = 360.0;
/// A jump counts if it is pressed this many seconds before landing, or after leaving a ledge.
const GRACE: f32 = 0.1;
/// For so long, a swing hits enemies.
pub(super) const SWING_SECONDS: f32 = 0.15;

#[derive(Serialize, Deserialize)]
pub(super) struct Miner {
    pub(super) player: usize,
    pub(super) pose: Instance,
    /// To the right is 1, and to the left -1.
    pub(super) facing: f32,
    pub(super) is_digging_down: bool,
    pub(super) is_hurt: bool,
    /// The seconds for which enemies do no harm yet.
    pub(super) shield: f32,
    pub(super) dust: Particles,
    since_ground: f32,
    since_jump_press: f32,
}

impl Component for Miner {}

pub(super) struct Moves(Machine);

impl FromAsset for Moves {
    type Source = Atlas;

    fn from_asset(name: Name, sheet: &Arc<Atlas>) -> Result<Self> {
        let machine = Machine::builder(name)
            .clips(&sheet.clips)
            .flag("grounded", true)
            .flag("rising", false)
            .flag("running", false)
            .flag("hurt", false)
            .trigger("dig")
            .state("free", |free| {
                free.state("idle", |idle| idle.clip("idle"))
                    .state("run", |run| run.clip("run"))
                    .state("jump", |jump| jump.clip("jump"))
                    .state("fall", |fall| fall.clip("fall"))
                    .any_to("jump", "!grounded && rising")
                    .any_to("fall", "!grounded")
                    .any_to("run", "running")
                    .any_to("idle", "")
                    .to("swing", "dig")
            })
            .state("swing", |it| it.clip("swing").playback(Playback::Once).to("free", "finished"))
            .state("hurt", |hurt| hurt.clip("hurt"))
            .any_to("hurt", "hurt");
        Ok(Self(machine.build()?))
    }
}

pub(super) fn components(player: usize, at: Vec2) -> impl Components {
    let miner = Miner {
        player,
        pose: Instance::default(),
        facing: 1.0,
        is_digging_down: false,
        is_hurt: false,
        shield: 1.0,
        dust: Particles::with_seed(player as u64),
        since_ground: GRACE,
        since_jump_press: GRACE,
    };
    let shape = Collider::rect([10.0, 14.0]).offset([0.0, 1.0]).layers(MINERS).mask(!CHIPS);
    (miner, Transform::at(at), Character::platformer().pass_characters(), shape)
}

impl Miner {
    /// Says whether it jumps.
    fn steer(&mut self, input: &Input, body: &mut Character, dt: f32) -> bool {
        let run = input.axis("left", "right");
        let grip = if body.is_on_ground() { 16.0 } else { 10.0 };
        body.velocity.x = body.velocity.x.lerp(run * RUN_SPEED, grip * dt);
        body.velocity.y = body.velocity.y.min(MAX_FALL_SPEED);
        self.facing = if run == 0.0 { self.facing } else { run.signum() };
        // Letting go of the button cuts a jump short.
        body.gravity_scale = if body.velocity.y < 0.0 && !input.held("jump") { 2.5 } else { 1.0 };

        self.since_ground = if body.is_on_ground() { 0.0 } else { self.since_ground + dt };
        self.since_jump_press =
            if input.pressed("jump") { 0.0 } else { self.since_jump_press + dt };
        if self.since_ground >= GRACE || self.since_jump_press >= GRACE {
            return false;
        }
        (self.since_ground, self.since_jump_press) = (GRACE, GRACE);
        if input.held("down") {
            body.drop_through();
            return false;
        }
        body.velocity.y = -JUMP_SPEED;
        true
    }
}

impl Level {
    pub(super) fn steer_miners(&mut self, ctx: &mut Context) -> Result {
        for entity in self.miners().into_iter().flatten() {
            let (miner, body) = self.world.fetch_mut::<(&mut Miner, &mut Character)>(entity)?;
            let (input, dt) = (ctx.player(miner.player)?, ctx.dt());
            let jumps = !miner.is_hurt && miner.steer(input, body, dt);
            miner.shield -= dt;

            let changes = (ctx.asset(MOVES)?.0.update(&mut miner.pose))
                .set("grounded", body.is_on_ground())
                .set("rising", body.velocity.y < 0.0)
                .set("running", body.velocity.x.abs() > 10.0)
                .set("hurt", miner.is_hurt)
                .fire_if("dig", input.pressed("dig"))
                .step(dt)?;
            let begins_swing = changes.entered("swing");
            if begins_swing {
                miner.is_digging_down = input.held("down");
                ctx.play(SWING)?;
            }
            if jumps {
                ctx.play(JUMP)?;
            }
            if miner.pose.is_in("swing") && miner.pose.time() < SWING_SECONDS {
                self.swing(ctx, entity, if begins_swing { Blow::Full } else { Blow::Glancing })?;
            }
        }
        Ok(())
    }
}
