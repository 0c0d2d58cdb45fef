//! The map, the tiles that change, and the light.

use greenroom::{canvas::MapStyle, prelude::*};

use super::{corner, middle};
use crate::{
    level::{Level, TILE},
    look::{GOLD, INK, RED},
    rules::{Board, Ground, Rules, Spikes},
};

pub(super) const PROPS: Handle<Atlas> = Handle::new("props.json");
const GLOW: Handle<Image> = Handle::new("glow.png");

pub(super) fn setup<S: Scene>(setup: &mut Setup<S>) {
    setup.load(PROPS);
    setup.load(GLOW);
}

pub(super) fn draw(ctx: &Context, canvas: &mut Canvas, level: &Level, board: &Board) -> Result {
    let (room, rules) = (&level.room, ctx.utility::<Rules>()?);
    let style = MapStyle::at(Vec2::ZERO).objects(false).time(ctx.clock().seconds());
    canvas.tile_map(&level.map, style);

    for at in room.cells() {
        let is_below_pit = board.ground(room, at - IVec2::Y) == Ground::Pit;
        match board.ground(room, at) {
            Ground::Pit if is_below_pit => canvas.frame(PROPS, "pit", corner(at)),
            Ground::Pit => canvas.frame(PROPS, "ledge", corner(at)),
            Ground::Door if board.is_door_open(room) => canvas.frame(PROPS, "door_open", corner(at)),
            Ground::Door => canvas.frame(PROPS, "door_shut", corner(at)),
            Ground::Spikes(spikes) => draw_spikes(canvas, corner(at), spikes, board.turns),
            Ground::Floor | Ground::Wall | Ground::Cracked => {}
        }
        if board.has_footing(room, at) && rules.attacker(room, board, at).is_some() {
            canvas.frame(PROPS, "danger", corner(at));
        }
    }
    Ok(())
}

/// Spikes show their count as a row of lamps.
fn draw_spikes(canvas: &mut Canvas, corner: Vec2, spikes: Spikes, turns: u32) {
    let (frame, lit) = match spikes.last - spikes.count(turns) {
        0 => ("spikes_up", RED),
        1 => ("spikes_ready", GOLD),
        _ => ("spikes_down", GOLD),
    };
    canvas.frame(PROPS, frame, corner);

    let left = ((TILE + 1.0 - 3.0 * spikes.last as f32) / 2.0).floor();
    for lamp in 0..spikes.last {
        let area = Rect::new(corner + vec2(left + 3.0 * lamp as f32, 12.0), Vec2::splat(2.0));
        canvas.rect(area, if lamp < spikes.count(turns) { lit } else { INK });
    }
}

/// Light comes from an open door, and from each tile that is `lit` in the tileset.
pub(super) fn draw_light(ctx: &Context, canvas: &mut Canvas, level: &Level, board: &Board) {
    let Level { room, map, .. } = level;
    for at in room.cells() {
        let is_torch = map.tile_at("ground", at).and_then(|tile| tile.properties().bool("lit"));
        if is_torch == Some(true) || (room.ground(at) == Ground::Door && board.is_door_open(room)) {
            let time = ctx.clock().seconds() + f64::from(at.x);
            let flicker = 0.85 + 0.08 * ((time * 7.0).sin() + (time * 11.3).sin()) as f32;
            let glow = Sprite::at(middle(at) + vec2(0.0, 3.0)).centered();
            canvas.sprite(GLOW, glow.tint(Color::WHITE.with_alpha(flicker)));
        }
    }
}
