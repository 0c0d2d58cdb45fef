//! Follows `route.txt` at the keys or by touch, as a player would.

use std::path::Path;

use greenroom::prelude::*;
use greenroom_host::InputEvent;
use greenroom_tests::write_png;
use serde_json::Value;

use crate::rig::{Player, miner, position, with};

/// A phone that is held upright, and where its controls are.
pub(crate) const PHONE: Vec2 = vec2(390.0, 844.0);
const STICK: Vec2 = vec2(78.0, 766.0);
const BUTTONS: [(Key, Vec2); 2] = [(Key::Space, vec2(335.0, 756.0)), (Key::F, vec2(253.0, 789.0))];

const TILE: f32 = 16.0;
/// No step takes longer than this many ticks.
const PATIENCE: u32 = 1200;

pub(crate) struct Pilot<'a> {
    player: &'a mut Player,
    held: Vec<Key>,
    level: Value,
    is_peaceful: bool,
    uses_thumbs: bool,
}

impl<'a> Pilot<'a> {
    pub(crate) fn new(player: &'a mut Player) -> Self {
        Self {
            level: player.level(),
            player,
            held: Vec::new(),
            is_peaceful: false,
            uses_thumbs: false,
        }
    }

    /// One who touches the [`PHONE`] where another would press a key.
    pub(crate) fn with_thumbs(player: &'a mut Player) -> Self {
        player.0.input(InputEvent::Touched(0, STICK));
        Self { uses_thumbs: true, ..Self::new(player) }
    }

    pub(crate) fn follow(&mut self, route: &str) {
        let steps =
            route.lines().filter(|line| !line.starts_with('#')).flat_map(|it| it.split(','));
        for step in steps.map(str::trim).filter(|step| !step.is_empty()) {
            let (verb, number) = step.split_once(' ').unwrap_or((step, "0"));
            let number: f32 = number.parse().expect("a step has a number");
            if !self.step(verb, number) {
                let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quarry-route.png");
                write_png(&picture, &self.player.0.screenshot().expect("there is a frame"));
                panic!("`{step}` has failed at {}: see {}", self.at() / TILE, picture.display());
            }
        }
        self.tick(&[], None);
    }

    fn step(&mut self, verb: &str, number: f32) -> bool {
        let x = (number + 0.5) * TILE;
        match verb {
            "run" => {
                self.until(&[], Some(x), |it| (it.at().x - x).abs() < 3.0 && it.is_on_ground())
            }
            "jump" => {
                self.tick(&[Key::Space], Some(x));
                self.until(&[Key::Space], Some(x), Self::is_on_ground) && self.tick(&[], Some(x))
            }
            "peace" => !std::mem::replace(&mut self.is_peaceful, true),
            "dig" => self.tap(&[Key::F], 16),
            "dig_down" => self.tap(&[Key::S, Key::F], 20),
            "drop" => {
                self.tap(&[Key::S, Key::Space], 2) && self.until(&[], None, Self::is_on_ground)
            }
            "wait" => (0..number as u32).all(|_| self.tick(&[], None)),
            "lift_x" => self.until(&[], None, |it| it.lifts().any(|at| (at.x - x).abs() < 1.0)),
            "lift_y" => self.until(&[], None, |it| it.lifts().any(|at| (at.y - x).abs() < 8.0)),
            "exit" => {
                let map = self.level["start"]["map"].clone();
                self.until(&[], Some(x), |it| it.level["start"]["map"] != map)
            }
            _ => panic!("`{verb}` is no step"),
        }
    }

    fn tap(&mut self, keys: &[Key], ticks: u32) -> bool {
        self.tick(&[], None) && self.tick(keys, None) && (0..ticks).all(|_| self.tick(&[], None))
    }

    fn until(&mut self, keys: &[Key], goal: Option<f32>, is_done: impl Fn(&Self) -> bool) -> bool {
        (0..PATIENCE).map_while(|_| self.tick(keys, goal).then(|| is_done(self))).any(|done| done)
    }

    /// Holds these keys, heads for a goal, and swings at whatever comes near. Fails on a mishap.
    fn tick(&mut self, keys: &[Key], goal: Option<f32>) -> bool {
        let (mut keys, at) = (keys.to_vec(), self.at());
        let speed =
            miner(&self.level, 0).and_then(|it| it["physics.character"]["velocity"][0].as_f64());
        let mut way = goal.map_or(0.0, |goal| goal - at.x - speed.unwrap_or(0.0) as f32 * 0.07);
        let enemies = with(&self.level, "enemy").filter(|it| it.get("lifetime").is_none());
        let near =
            enemies.map(|it| position(it) - at).find(|to| to.abs().cmplt(vec2(27.0, 26.0)).all());
        if let Some(enemy) = near.filter(|_| !self.is_peaceful && !self.held.contains(&Key::F)) {
            keys.push(Key::F);
            way = enemy.x.signum() * TILE;
        }
        keys.extend((way.abs() > 1.5).then_some(if way > 0.0 { Key::D } else { Key::A }));

        if self.uses_thumbs {
            self.touch(&keys)
        } else {
            self.press(&keys)
        }
        self.player.wait(1);
        (self.held, self.level) = (keys, self.player.level());
        self.level["tally"]["mishaps"].as_u64().is_none_or(|mishaps| mishaps == 0)
    }

    fn press(&mut self, keys: &[Key]) {
        let released = self.held.iter().filter(|key| !keys.contains(key));
        released.for_each(|&key| self.player.0.input(InputEvent::Released(key.into())));
        let pressed = keys.iter().filter(|key| !self.held.contains(key));
        pressed.for_each(|&key| self.player.0.input(InputEvent::Pressed(key.into())));
    }

    fn touch(&mut self, keys: &[Key]) {
        let [left, right, down] = [Key::A, Key::D, Key::S].map(|it| f32::from(keys.contains(&it)));
        self.player.0.input(InputEvent::Touched(0, STICK + vec2(right - left, down) * 60.0));
        for (finger, (key, at)) in (1..).zip(BUTTONS) {
            match (self.held.contains(&key), keys.contains(&key)) {
                (false, true) => self.player.0.input(InputEvent::Touched(finger, at)),
                (true, false) => self.player.0.input(InputEvent::Lifted(finger)),
                _ => {}
            }
        }
    }

    fn at(&self) -> Vec2 {
        miner(&self.level, 0).map_or(Vec2::ZERO, position)
    }

    fn is_on_ground(&self) -> bool {
        miner(&self.level, 0).is_some_and(|it| it["physics.character"]["ground"].is_object())
    }

    fn lifts(&self) -> impl Iterator<Item = Vec2> {
        with(&self.level, "lift").map(position)
    }
}
