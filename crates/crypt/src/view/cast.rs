//! The hero, the sword and the skeletons.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ground::PROPS,
    middle,
    puppet::{Actor, Puppet},
};
use crate::rules::{Board, Direction, Event, Fate, Hero, Make, Room};

const HERO: Handle<Derived<Puppet>> = Handle::new("hero.json");
const WOODEN: Handle<Derived<Puppet>> = Handle::new("wooden.json");
const IRON: Handle<Derived<Puppet>> = Handle::new("iron.json");
const SWORD: Handle<Image> = Handle::new("sword.png");

/// How long a step or a turn is seen to take. The rules do not wait for it.
const MOVE_SECONDS: f32 = 0.12;
/// The sword turns about this point of its picture, which is behind its hilt.
const SWORD_PIVOT: Vec2 = vec2(-2.0 / 21.0, 0.5);
/// How far askew it lies when the hero has fallen, in radians.
const DROPPED: f32 = 0.6;

const FLOOR: i32 = 0;
const STANDING: i32 = 1;

pub(super) fn setup<S: Scene>(setup: &mut Setup<S>) {
    [HERO, WOODEN, IRON].into_iter().for_each(|puppet| setup.load(puppet));
    setup.load(SWORD);
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cast {
    hero: Actor,
    place: Tween<Vec2>,
    /// Where the sword points.
    aim: Tween<Vec2>,
    /// How far a thrust or a bump has the hero out of place.
    lunge: Tween<Vec2>,
    /// The hero fades away in the doorway.
    opacity: Tween<f32>,
    skeletons: Vec<(IVec2, Actor)>,
}

impl Default for Cast {
    fn default() -> Self {
        Self::new(Hero { at: IVec2::ZERO, facing: Direction::Up })
    }
}

impl Cast {
    pub(super) fn new(hero: Hero) -> Self {
        Self {
            hero: Actor::new(HERO),
            place: Tween::still(middle(hero.at)).ease(Ease::OutQuad),
            aim: Tween::still(hero.facing.offset().as_vec2()),
            lunge: Tween::still(Vec2::ZERO),
            opacity: Tween::still(1.0).ease(Ease::InQuad),
            skeletons: Vec::new(),
        }
    }

    pub(super) fn hero_place(&self) -> Vec2 {
        self.place.value()
    }

    pub(super) fn follow(&mut self, ctx: &Context, room: &Room, board: &Board) -> Result {
        let (hero, has_left) = (board.hero, board.fate == Some(Fate::Escaped));
        self.hero.animate(ctx, hero.facing, board.fate.is_some() && !has_left)?;
        self.place.head_for(middle(hero.at), MOVE_SECONDS);
        self.aim.head_for(hero.facing.offset().as_vec2(), MOVE_SECONDS);
        self.opacity.head_for(if has_left { 0.0 } else { 1.0 }, 0.3);
        self.opacity.advance(ctx.dt());
        for tween in [&mut self.place, &mut self.aim, &mut self.lunge] {
            tween.advance(ctx.dt());
        }

        // An edit of the room may have added, moved or changed some.
        self.skeletons.resize_with(room.skeletons.len(), || (IVec2::ZERO, Actor::new(IRON)));
        for (skeleton, (at, actor)) in room.skeletons.iter().zip(&mut self.skeletons) {
            let (puppet, facing) = match skeleton.make {
                Make::Wooden => (WOODEN, Direction::toward(hero.at - skeleton.at)),
                Make::Iron => (IRON, Direction::Down),
            };
            (*at, actor.puppet) = (skeleton.at, puppet);
            actor.animate(ctx, facing, board.slain.contains(at))?;
        }
        Ok(())
    }

    pub(super) fn react(&mut self, ctx: &Context, hero: Hero, event: Event) -> Result {
        let lunge = |toward: IVec2, pixels: f32| {
            let reach = (toward - hero.at).as_vec2().normalize_or_zero() * pixels;
            Tween::new(reach, Vec2::ZERO, 0.2).ease(Ease::InQuad)
        };
        match event {
            Event::Stepped => self.hero.fire(ctx, "step")?,
            Event::Bumped(at) => self.lunge = lunge(at, 2.0),
            Event::Slew(at) => {
                self.lunge = lunge(at, 9.0);
                self.hero.fire(ctx, "strike")?;
            }
            Event::Ended(Fate::StruckFrom(from)) => {
                if let Some((_, attacker)) = self.skeletons.iter_mut().find(|(at, _)| *at == from) {
                    attacker.fire(ctx, "strike")?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let between = ctx.between();
        let (place, aim) = (self.place.at(between) + self.lunge.at(between), self.aim.at(between));
        let tint = Color::WHITE.with_alpha(self.opacity.at(between));
        let skeletons = self.skeletons.iter().map(|(at, it)| (it, middle(*at), Color::WHITE));

        canvas.sorted(|layers| {
            for (actor, place, tint) in skeletons.chain([(&self.hero, place, tint)]) {
                let sprite = Sprite::at(place).tint(tint);
                layers.on(FLOOR).frame(PROPS, "shadow", sprite.centered());
                let layer = if actor.is_fallen() { FLOOR } else { STANDING };
                actor.draw(ctx, layers.at(layer, place.y), sprite)?;
            }
            // It is held low, and goes behind the hero when it points up.
            let sword = Sprite::at(place + Vec2::Y * aim.x.abs() * 1.5).anchor(SWORD_PIVOT);
            let angle = aim.to_angle() + if self.hero.is_fallen() { DROPPED } else { 0.0 };
            let in_hand = layers.at(STANDING, place.y + aim.y + 0.5);
            in_hand.sprite(SWORD, sword.rotate(angle).tint(tint));
            Ok(())
        })
    }
}
