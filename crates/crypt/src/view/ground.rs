//! The map, the tiles that change, and the light.

use greenroom::{canvas::MapStyle, prelude::*};

use super::{corner, middle};
use crate::{
    level::{Level, TILE},
    look::{GOLD, RED, SLATE},
    rules::{Board, Ground, Room, Rules},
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
        if let Some(frame) = prop(room, board, at) {
            canvas.frame(PROPS, frame, corner(at));
        }
        if board.has_footing(room, at) && rules.attacker(room, board, at).is_some() {
            canvas.frame(PROPS, "danger", corner(at));
        }
    }
    Ok(())
}

/// The frame that covers a tile of the map.
fn prop(room: &Room, board: &Board, at: IVec2) -> Option<&'static str> {
    Some(match board.ground(room, at) {
        Ground::Pit if board.ground(room, at - IVec2::Y) == Ground::Pit => "pit",
        Ground::Pit => "ledge",
        Ground::Door if board.is_door_open(room) => "door_open",
        Ground::Door => "door_shut",
        Ground::Spikes(spikes) if spikes.strike(board.turns) => "spikes_up",
        Ground::Spikes(spikes) if spikes.strike(board.turns + 1) => "spikes_ready",
        Ground::Spikes(_) => "spikes_down",
        Ground::Floor | Ground::Wall | Ground::Cracked => return None,
    })
}

/// Spikes show their count as a row of lamps, which is drawn over whoever stands on them.
pub(super) fn draw_counts(canvas: &mut Canvas, room: &Room, board: &Board) {
    for at in room.cells() {
        let Ground::Spikes(spikes) = room.ground(at) else { continue };
        let lit = if spikes.strike(board.turns) { RED } else { GOLD };
        let first = corner(at) + vec2(((TILE - 3.0 * spikes.last as f32) / 2.0).ceil(), 11.0);
        for lamp in 0..spikes.last {
            let area = Rect::new(first + Vec2::X * 3.0 * lamp as f32, Vec2::splat(2.0));
            canvas.rect(area, if lamp < spikes.count(board.turns) { lit } else { SLATE });
        }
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
