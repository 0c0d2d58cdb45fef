//! What real games have around their rules, and what a search must not be fooled by.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Dressing {
    seconds: f32,
    frame: u8,
    moves: u32,
    luck: u64,
    camera: Vec2,
    sparks: Vec<(Vec2, u8)>,
}

impl Dressing {
    pub(super) fn advance(&mut self, ctx: &mut Context, hero: Vec2, has_moved: bool) {
        self.seconds += ctx.dt();
        self.frame = (self.seconds * 12.0) as u8 % 6;
        self.camera += (hero - self.camera) * 0.1;
        self.sparks.iter_mut().for_each(|(at, age)| (at.y, *age) = (at.y - 0.3, *age + 1));
        self.sparks.retain(|&(_, age)| age < 9);
        if has_moved {
            self.moves += 1;
            self.luck = self.luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            self.sparks.push((hero + ctx.random().unit(), 0));
        }
    }
}

/// The way that the player has just asked to go.
pub(super) fn step(ctx: &Context) -> Option<IVec2> {
    let ways = [("left", -IVec2::X), ("right", IVec2::X), ("up", -IVec2::Y), ("down", IVec2::Y)];
    ways.into_iter().find(|&(action, _)| ctx.input().repeated(action)).map(|(_, way)| way)
}

pub(super) fn tile(map: &[&str], at: IVec2) -> u8 {
    *map.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize)).unwrap_or(&b'#')
}
