//! What both sides simulate: crates and balls that lie in heaps on a tile map, among sensors.

use std::ops::Range;

pub const BODIES: usize = 2000;
pub const SIZE: [i32; 2] = [200, 40];
pub const TILE: f32 = 16.0;
pub const BOTTOM: f32 = SIZE[1] as f32 * TILE;
pub const GRAVITY: f32 = 900.0;
pub const METER: f32 = 32.0;
pub const DT: f32 = 1.0 / 60.0;
/// Half of a crate's side, and the radius of a ball or a sensor.
pub const RADIUS: f32 = 6.0;

pub trait Simulation {
    fn kick(&mut self, body: usize, impulse: [f32; 2]);
    /// Steps, leaves each body's place where a game would draw it from, and counts the sensors' overlaps.
    fn step(&mut self) -> usize;
    /// Each body's y, and whether it is asleep.
    fn bodies(&self) -> impl Iterator<Item = (f32, bool)>;
}

/// The solid tiles, as columns and rows: a floor, two walls and some ledges.
pub fn blocks() -> impl Iterator<Item = [Range<i32>; 2]> {
    let [width, height] = SIZE;
    let frame = [[0..width, height - 2..height], [0..1, 0..height], [width - 1..width, 0..height]];
    let ledge = |nth: i32| [6 + nth * 12..12 + nth * 12, 24 + nth % 3 * 3..25 + nth % 3 * 3];
    frame.into_iter().chain((0..16).map(ledge))
}

/// Each body's place, and whether it is a ball.
pub fn bodies() -> impl Iterator<Item = ([f32; 2], bool)> {
    let place = |nth: usize| [40.0 + (nth % 200) as f32 * 15.5, 200.0 + (nth / 200) as f32 * 15.0];
    (0..BODIES).map(move |nth| (place(nth), nth % 3 == 0))
}

pub fn sensors() -> impl Iterator<Item = [f32; 2]> {
    (0..50).map(|nth| [60.0 + nth as f32 * 62.0, 540.0])
}

/// Each body is kicked once in 50 ticks, which keeps them all awake.
pub fn kicks(tick: usize) -> impl Iterator<Item = (usize, [f32; 2])> {
    let impulse = move |body: usize| [((body + tick / 50) % 5) as f32 * 3000.0 - 6000.0, -20_000.0];
    (tick % 50..BODIES).step_by(50).map(move |body| (body, impulse(body)))
}
