//! Draws a level for one camera.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use greenroom::{canvas::MapStyle, entities::Entity, prelude::*};

use super::{
    Level, bat, beetle, effects,
    enemy::Enemy,
    miner::{Miner, SWING_SECONDS},
    things::{Lifetime, Picture},
};

const PROPS: Handle<Atlas> = Handle::new("props.json");
/// Each player's.
const MINERS: [Handle<Atlas>; 2] = [Handle::new("miner.json"), Handle::new("mate.json")];
pub(super) const SHEETS: [Handle<Atlas>; 5] =
    [PROPS, MINERS[0], MINERS[1], beetle::SHEET, bat::SHEET];

impl Level {
    pub(super) fn draw_world(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let map = self.edits.over(ctx.asset(self.map())?);
        match map.properties.color("ambient") {
            Some(ambient) => canvas.lit(ambient, |canvas, lights| {
                lights.walls(&map, "ground", Vec2::ZERO);
                self.add_lamps(ctx, lights)?;
                self.draw_things(ctx, canvas, &map)
            })?,
            None => self.draw_things(ctx, canvas, &map)?,
        }
        self.draw_glows(ctx, canvas);
        if ctx.shows_physics() {
            self.physics.draw(canvas);
        }
        Ok(())
    }

    fn draw_things(&self, ctx: &Context, canvas: &mut Canvas, map: &Arc<TileMap>) -> Result {
        canvas.tile_map(map, MapStyle::at(Vec2::ZERO).objects(false));
        self.draw_sconces_and_dust(ctx, canvas);

        let place = |entity| self.physics.drawn(&self.world, entity, ctx.between());
        for (entity, Picture { frame, count }) in self.world.query::<(Entity, &Picture)>() {
            let at = place(entity)?;
            for nth in 0..*count {
                let aside = vec2((2 * nth + 1) as f32 - *count as f32, 0.0) * 8.0;
                let sprite = Sprite::at(at.position + aside).centered().rotate(at.rotation);
                canvas.frame(PROPS, frame.as_str(), sprite);
            }
        }
        for (entity, enemy, beaten) in self.world.query::<(Entity, &Enemy, Option<&Lifetime>)>() {
            let sprite = Sprite::at(place(entity)?.position).centered();
            let sprite = sprite.flip(enemy.facing < 0.0, beaten.is_some());
            effects::flash(canvas, beaten);
            canvas.frame(enemy.sheet, enemy.mind.frame().unwrap_or(0), sprite);
        }
        for (entity, miner, hurt) in self.world.query::<(Entity, &Miner, Option<&Lifetime>)>() {
            effects::flash(canvas, hurt);
            draw_miner(canvas, miner, place(entity)?.position);
        }
        canvas.clear_shader();
        Ok(())
    }
}

fn draw_miner(canvas: &mut Canvas, miner: &Miner, at: Vec2) {
    let (is_flipped, pose) = (miner.facing < 0.0, &miner.pose);
    if pose.is_in("swing") {
        let swung = (pose.time() / SWING_SECONDS).min(1.0);
        let angle = swung * 1.9 - 1.5 + if miner.is_digging_down { FRAC_PI_2 } else { 0.0 };
        let head = Vec2::from_angle(angle) * vec2(10.0 * miner.facing, 10.0);
        let pick = Sprite::at(at + head).centered().flip(is_flipped, false);
        canvas.frame(PROPS, "pick", pick.rotate(angle * miner.facing));
    }
    let alpha = if miner.shield > 0.0 { 0.6 } else { 1.0 };
    let sprite = Sprite::at(at).centered().flip(is_flipped, false);
    let frame = pose.frame().unwrap_or(0);
    canvas.frame(MINERS[miner.player], frame, sprite.tint(Color::WHITE.with_alpha(alpha)));
}
