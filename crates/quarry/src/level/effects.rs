//! Light, particles and the flash of a hit. None of it changes what happens.

use greenroom::{
    canvas::Lights,
    entities::{Component, Entity, Transform},
    physics::Character,
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{
    Level,
    enemy::KNOCKED_OUT_SECONDS,
    miner::Miner,
    things::{Lifetime, Picture},
};

const FLASH: Handle<Shader> = Handle::new("effects/flash.glsl");
const SPARKS: Handle<Emitter> = Handle::new("effects/sparks.particles");
const DUST: Handle<Emitter> = Handle::new("effects/dust.particles");
const FLAME: Handle<Emitter> = Handle::new("effects/flame.particles");

const FIRE: Color = Color::hex(0xFFB868);
const HELMET: Color = Color::hex(0xFFF4D8);
const FLASH_SECONDS: f32 = 0.3;

#[derive(Serialize, Deserialize)]
pub(super) struct Torch;

impl Component for Torch {}

pub(super) fn load(setup: &mut Setup<Level>) {
    setup.load(FLASH);
    [SPARKS, DUST, FLAME].into_iter().for_each(|emitter| setup.load(emitter));
}

/// Has the next sprites flash white, if theirs has just been knocked out.
pub(super) fn flash(canvas: &mut Canvas, left: Option<&Lifetime>) {
    let since = left.map_or(FLASH_SECONDS, |left| KNOCKED_OUT_SECONDS - left.0);
    canvas.set_shader(FLASH).set("amount", (1.0 - since / FLASH_SECONDS).max(0.0));
}

impl Level {
    pub(super) fn advance_particles(&mut self, ctx: &Context) -> Result {
        for (at, body, miner) in self.world.query_mut::<(&Transform, &Character, &mut Miner)>() {
            if body.is_on_ground() && body.velocity.x.abs() > 40.0 {
                miner.dust.emit(at.position + vec2(0.0, 7.0));
            }
            miner.dust.advance(ctx.asset(DUST)?, ctx.dt());
        }
        self.sparks.advance(ctx.asset(SPARKS)?, ctx.dt());
        Ok(())
    }

    pub(super) fn add_lamps(&self, ctx: &Context, lights: &mut Lights) -> Result {
        for (at, seconds) in self.torches(ctx) {
            let flicker = ((seconds * 11.0).sin() + (seconds * 17.0).sin()) as f32;
            lights.lamp(Lamp::point(at, 100.0 + flicker * 2.0, FIRE).intensity(1.5));
        }
        for (at, Picture { frame, .. }) in self.world.query::<(&Transform, &Picture)>() {
            match frame.as_str() {
                "lantern_lit" => lights.lamp(Lamp::point(at.position, 80.0, FIRE)),
                "gem" => lights.lamp(Lamp::point(at.position, 16.0, HELMET).without_shadows()),
                _ => {}
            }
        }
        for (entity, miner) in self.world.query::<(Entity, &Miner)>().without::<Lifetime>() {
            let head =
                self.physics.drawn(&self.world, entity, ctx.between())?.position - Vec2::Y * 3.0;
            lights.lamp(Lamp::point(head, 28.0, HELMET).intensity(0.6).without_shadows());
            lights.lamp(Lamp::point(head, 130.0, HELMET).cone(vec2(miner.facing, 0.1), 0.5));
        }
        Ok(())
    }

    pub(super) fn draw_sconces_and_dust(&self, ctx: &Context, canvas: &mut Canvas) {
        for (at, _) in self.torches(ctx) {
            canvas.rect(Rect::new(at + vec2(-1.0, 1.0), vec2(2.0, 8.0)), Color::hex(0x7A4838));
        }
        for miner in self.world.query::<&Miner>() {
            canvas.particles(DUST, &miner.dust, ctx.between());
        }
    }

    /// What gives off light of its own, and so is drawn after the dark.
    pub(super) fn draw_glows(&self, ctx: &Context, canvas: &mut Canvas) {
        let Rect { min, max } = canvas.view_area();
        let near = Rect { min: min - 16.0, max: max + 16.0 };
        for (at, seconds) in self.torches(ctx).filter(|torch| near.contains(torch.0)) {
            canvas.emitter(FLAME, at, seconds);
        }
        canvas.particles(SPARKS, &self.sparks, ctx.between());
    }

    /// Each torch's place, and a time of its own.
    fn torches(&self, ctx: &Context) -> impl Iterator<Item = (Vec2, f64)> {
        let (torches, seconds) =
            (self.world.query::<&Transform>().with::<Torch>(), ctx.clock().seconds());
        torches.map(move |at| (at.position, seconds + f64::from(at.position.x)))
    }
}
