//! Splinters, rubble, and the flash of a tile that was in the way.

use std::f32::consts::TAU;

use greenroom::{Random, prelude::*};
use serde::{Deserialize, Serialize};

use super::{corner, middle};
use crate::{
    level::TILE,
    look::{BONE, GOLD, RED, WOOD},
    rules::{Event, Fate, Hero},
};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Effects {
    specks: Vec<(Tween<Vec2>, Color)>,
    obstacle: IVec2,
    flash: Tween<f32>,
}

impl Effects {
    pub(super) fn react(&mut self, random: &mut Random, hero: Hero, event: Event) {
        match event {
            Event::Bumped(at) => (self.obstacle, self.flash) = (at, Tween::new(0.6, 0.0, 0.4)),
            Event::Slew(at) => self.scatter(random, at, BONE),
            Event::Crumbled(at) => self.scatter(random, at, WOOD),
            Event::Ended(Fate::Escaped) => self.scatter(random, hero.at, GOLD),
            Event::Ended(_) => self.scatter(random, hero.at, RED),
            _ => {}
        }
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.flash.advance(dt);
        self.specks.retain_mut(|(flight, _)| !flight.advance(dt));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, between: f32) {
        let obstacle = Rect::new(corner(self.obstacle), Vec2::splat(TILE));
        canvas.rect(obstacle, RED.with_alpha(self.flash.at(between)));
        for (flight, color) in &self.specks {
            canvas.rect(Rect::new(flight.at(between).round(), Vec2::ONE), *color);
        }
    }

    fn scatter(&mut self, random: &mut Random, from: IVec2, color: Color) {
        for _ in 0..20 {
            let way = Vec2::from_angle(random.between(0.0, TAU)) * random.between(5.0, 18.0);
            let flight = Tween::new(middle(from), middle(from) + way, random.between(0.25, 0.55));
            self.specks.push((flight.ease(Ease::OutCubic), color));
        }
    }
}
