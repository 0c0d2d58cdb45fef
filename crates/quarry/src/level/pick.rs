//! What a swing of the pick hits.

use greenroom::{
    entities::{Entity, Transform},
    physics::{Body, Collidable, Collider, Shape, Targets},
    prelude::*,
};

use super::{
    CHIPS, ENEMIES, Level, SOLIDS,
    miner::Miner,
    things::{Lifetime, Picture},
};
use crate::sounds::ROCK;

/// Only the first tick of a swing breaks rock and knocks crates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blow {
    Full,
    Glancing,
}

impl Level {
    pub(super) fn swing(&mut self, ctx: &mut Context, miner: Entity, blow: Blow) -> Result {
        let (at, &Miner { player, facing, is_digging_down, .. }) =
            self.world.fetch::<(&Transform, &Miner)>(miner)?;
        let (reach, size) = match is_digging_down {
            true => (vec2(0.0, 11.0), vec2(10.0, 10.0)),
            false => (vec2(12.0 * facing, -4.0), vec2(16.0, 20.0)),
        };
        let within = |size, mask| {
            let targets = Targets::SOLID.mask(mask);
            self.physics.overlapping(&Shape::Rect(size), at.position + reach, targets)
        };
        // The taller box also finds an enemy further down a slope.
        let mut hits = within(size + vec2(0.0, 16.0), ENEMIES)?;
        if blow == Blow::Full {
            hits.extend(within(size, SOLIDS)?);
        }
        for hit in hits {
            let has_hit = match hit.entity() {
                Some(entity) if let Ok(body) = self.world.get_mut::<Body>(entity) => {
                    body.apply_impulse(vec2(8000.0 * facing, -12000.0));
                    false
                }
                Some(entity) => self.beat(ctx, entity)?,
                None => self.break_rock(ctx, hit)?,
            };
            if has_hit {
                ctx.rumble_for(player, Rumble::new(0.4, 0.08))?;
            }
        }
        Ok(())
    }

    /// Breaks what was hit, if it is a cracked tile.
    pub(super) fn break_rock(&mut self, ctx: &mut Context, hit: Collidable) -> Result<bool> {
        let Collidable::Tile { layer, cell } = hit else { return Ok(false) };
        let file = ctx.asset(self.map())?;
        let mut map = self.edits.edit(file);
        if map.tile_at(layer.as_str(), cell).is_none_or(|tile| tile.class() != "cracked") {
            return Ok(false);
        }
        map.clear(layer.as_str(), cell)?;
        self.physics.set_map(&map)?;

        let middle = map.grid().cell_area(cell).center();
        for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
            let random = ctx.random();
            let throw = vec2(corner.x * random.between(10.0, 70.0), random.between(-150.0, -40.0));
            self.world.spawn((
                Transform::at(middle + corner * 4.0),
                Body::dynamic().velocity(throw).spin(corner.x * 9.0),
                Collider::rect([4.0, 3.0]).bounce(0.4).layers(CHIPS).mask(SOLIDS),
                Picture::of("chip"),
                Lifetime(random.between(0.6, 1.2)),
            ));
        }
        self.sparks.play(middle);
        let near = self.cameras.iter_mut().filter(|it| it.view(ctx.window()).contains(middle));
        near.for_each(|camera| camera.shake(2.0, 0.15));
        ctx.play(ROCK).map(|()| true)
    }
}
