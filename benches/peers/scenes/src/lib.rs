//! What every engine draws, and how it is timed. Each engine's program takes one [`Task`] and
//! prints one [`Measured`], both as JSON.

pub mod foxes;
pub mod particles;
pub mod sprites;
mod stopwatch;
pub mod world;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
pub use stopwatch::{Measured, Stopwatch};

/// The window, in pixels. Its background is black.
pub const SIZE: [u32; 2] = [1280, 720];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scene {
    /// This many moving sprites.
    Sprites(u32),
    /// A scrolling map with this many tiles along each side.
    Tiles(u32),
    Particles,
    Cubes,
    Lights,
    Foxes,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub scene: Scene,
    /// Which of the engine's ways to draw it.
    pub setting: String,
    /// Whether to draw into a texture of the window's size, and show nothing.
    pub is_offscreen: bool,
    /// How many frames come before the timed ones.
    pub warm_up: u32,
    pub frames: u32,
    /// Where the last frame goes, as a PNG.
    pub screenshot: PathBuf,
}

impl Task {
    pub fn from_args() -> Self {
        let json = std::env::args().nth(1).expect("`cargo xtask bench --peers` passes a task");
        serde_json::from_str(&json).expect("the argument is a task")
    }

    /// Scenes stop moving here, so that every engine's screenshot shows the same moment.
    pub fn last_frame(&self) -> u32 {
        self.warm_up + self.frames - 1
    }
}
