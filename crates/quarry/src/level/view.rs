//! Draws a level.

use std::f32::consts::FRAC_PI_2;

use greenroom::{canvas::MapStyle, entities::Entity, prelude::*};

use super::{
    Level, bat, beetle,
    enemy::Enemy,
    miner::{Miner, SWING_SECONDS},
    things::{Lifetime, Picture, Sign},
};
use crate::look::{self, BONE, INK, SCREEN, SIZE};

const PROPS: Handle<Atlas> = Handle::new("props.json");
/// Each player's.
const MINERS: [Handle<Atlas>; 2] = [Handle::new("miner.json"), Handle::new("mate.json")];
pub(super) const SHEETS: [Handle<Atlas>; 5] =
    [PROPS, MINERS[0], MINERS[1], beetle::SHEET, bat::SHEET];

impl Level {
    pub(super) fn draw_world(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let map = self.edits.over(ctx.asset(self.map())?);
        look::clear(canvas, map.background);
        canvas.set_camera(&self.camera, ctx.between());
        canvas.tile_map(&map, MapStyle::at(Vec2::ZERO).objects(false));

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
            canvas.frame(enemy.sheet, enemy.mind.frame().unwrap_or(0), sprite);
        }
        for (entity, miner) in self.world.query::<(Entity, &Miner)>() {
            draw_miner(canvas, miner, place(entity)?.position);
        }
        if ctx.shows_physics() {
            self.physics.draw(canvas);
        }
        Ok(())
    }

    pub(super) fn draw_captions(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(SCREEN);
        let title = ctx.asset(self.map())?.properties.text("title").unwrap_or_default();
        caption(canvas, &format!("{title}: {}", self.tally), vec2(0.0, 0.0));
        if ctx.players().count() == 1 {
            caption(canvas, "To join, press 2 or Start", vec2(1.0, 0.0));
        }
        let sign = self.physics.contacts().iter().find_map(|contact| {
            let reader = self.world.get::<Miner>(contact.entity).ok()?;
            Some((reader.player, self.world.get::<Sign>(contact.other.entity()?).ok()?))
        });
        if let Some((player, Sign { text })) = sign {
            let mut text = text.clone();
            for action in ["left", "right", "down", "jump", "dig"] {
                let label = ctx.player(player)?.prompt(action).map(|button| ctx.label(button));
                text = text.replace(&format!("{{{action}}}"), &label.unwrap_or_default());
            }
            caption(canvas, &text, vec2(0.5, 1.0));
        }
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

/// Text on a dark strip. `corner` goes from 0 to 1 across the screen.
fn caption(canvas: &mut Canvas, text: &str, corner: Vec2) {
    let (style, padding) = (TextStyle::at(Vec2::ZERO).size(7.0).color(BONE), vec2(3.0, 1.0));
    let size = canvas.measure_text(text, style) + 2.0 * padding;
    let at = 3.0 + (SIZE - 6.0 - size) * corner;
    canvas.rect(Rect::new(at, size), INK.with_alpha(0.7));
    canvas.text(text, style.moved_to(at + padding));
}
