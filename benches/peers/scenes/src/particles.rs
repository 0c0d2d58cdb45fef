//! Frames of the sprites' atlas that are born all over the window, and fly, turn and change colour.

pub const COUNT: u32 = 100_000;

/// It is so long that none dies in a run. macroquad-particles follows the real clock, and would draw
/// fewer on a slow device.
pub const LIFE: f32 = 100.0;
/// In pixels a second, and so slow that they stay in view.
pub const SPEED: f32 = 0.05;
pub const GRAVITY: f32 = 0.001;
/// The most, in radians a second.
pub const SPIN: f32 = 2.0;
/// At the start, the middle and the end of a life.
pub const COLORS: [[f32; 3]; 3] = [[1.0, 1.0, 0.5], [1.0, 0.5, 0.5], [0.5, 0.5, 1.0]];
