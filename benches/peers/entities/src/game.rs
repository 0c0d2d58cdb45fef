//! What both sides do: 100,000 entities of four sorts, of which three move.

use glam::{Vec2, vec2};
use greenroom_entities::{Component, Components, Transform};
use serde::{Deserialize, Serialize};

const ENTITIES: usize = 100_000;
const REPLACED_EACH_TICK: usize = ENTITIES / 100;
const DT: f32 = 1.0 / 60.0;

#[derive(Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

#[derive(Serialize, Deserialize)]
pub struct Sprite {
    frame: u16,
    flipped: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Health {
    current: u32,
    most: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Lifetime {
    seconds: f32,
}

#[derive(Serialize, Deserialize)]
pub enum Mood {
    Idle,
    Chasing { target: Vec2 },
}

impl Component for Velocity {}
impl Component for Sprite {}
impl Component for Health {}
impl Component for Lifetime {}
impl Component for Mood {}

pub trait Store: Default {
    type Id: Copy;
    fn spawn(&mut self, components: impl Components + hecs::DynamicBundle) -> Self::Id;
    fn despawn(&mut self, id: Self::Id);
    fn move_all(&mut self, dt: f32);
    fn capture(&mut self) -> &[u8];
    #[cfg(test)]
    fn position(&self, id: Self::Id) -> Vec2;
}

pub struct Game<S: Store> {
    pub store: S,
    pub ids: Vec<S::Id>,
    random: u64,
}

impl<S: Store> Game<S> {
    pub fn new() -> Self {
        let mut game = Self { store: S::default(), ids: Vec::new(), random: 1 };
        game.ids = (0..ENTITIES).map(|_| game.spawn()).collect();
        game
    }

    pub fn tick(&mut self) {
        self.store.move_all(DT);
        for _ in 0..REPLACED_EACH_TICK {
            let chosen = self.below(ENTITIES as u32) as usize;
            self.store.despawn(self.ids[chosen]);
            self.ids[chosen] = self.spawn();
        }
    }

    fn spawn(&mut self) -> S::Id {
        let (sort, number) = (self.below(4), self.below(1000));
        let place = vec2(number as f32, (number % 37) as f32);
        let (at, velocity) = (Transform::at(place), Velocity(place.perp() / 10.0));
        let sprite = Sprite { frame: number as u16 % 64, flipped: number % 2 == 0 };
        match sort {
            0 => self.store.spawn((at, sprite)),
            1 => self.store.spawn((at, velocity, Lifetime { seconds: 2.0 })),
            2 => self.store.spawn((at, velocity, sprite, Lifetime { seconds: 5.0 })),
            _ => {
                let mood =
                    if number % 3 == 0 { Mood::Chasing { target: place } } else { Mood::Idle };
                let health = Health { current: number % 100, most: 100 };
                self.store.spawn((at, velocity, sprite, health, mood))
            }
        }
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * u64::from(limit)) >> 32) as u32
    }
}
