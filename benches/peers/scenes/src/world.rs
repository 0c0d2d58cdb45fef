//! The 3D scenes: unit cubes or foxes under a sun, or cubes under lamps. Nothing else lights them.

use crate::Scene;

pub type Place = [f32; 3];

/// The camera looks at the origin.
pub const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_4;
pub const NEAR: f32 = 1.0;
pub const FAR: f32 = 1000.0;

/// Of every surface, in sRGB.
pub const COLOR: [f32; 3] = [0.8, 0.7, 0.6];
pub const ROUGHNESS: f32 = 0.7;

pub const SUN_DIRECTION: Place = [-0.4, -1.0, -0.6];
/// Intensities are in glTF's units, at an exposure of 1.
pub const SUN_INTENSITY: f32 = 3.0;

pub const FLOOR_SIDE: f32 = 40.0;
pub const LAMPS: u32 = 256;
pub const LAMP_RANGE: f32 = 3.0;
pub const LAMP_INTENSITY: f32 = 3.0;

pub fn eye(scene: Scene) -> Place {
    match scene {
        Scene::Cubes => [0.0, 185.0, 185.0],
        Scene::Foxes => [0.0, 44.0, 50.0],
        _ => [0.0, 23.0, 23.0],
    }
}

/// The centres of the cubes.
pub fn cubes(scene: Scene) -> impl Iterator<Item = Place> {
    let (side, spacing) = match scene {
        Scene::Cubes => (100, 2.0),
        Scene::Lights => (10, 4.0),
        _ => (0, 0.0),
    };
    (0..side * side).map(move |index| {
        let [x, z] = on_grid(index, side, spacing);
        [x, 0.5, z]
    })
}

/// Each lamp circles its place in a grid.
pub fn lamp(index: u32, frame: u32) -> Place {
    let [x, z] = on_grid(index, LAMPS.isqrt(), 2.4);
    let (sin, cos) = (index as f32 + frame as f32 / 10.0).sin_cos();
    [x + cos / 2.0, 1.5, z + sin / 2.0]
}

/// In sRGB.
pub fn lamp_color(index: u32) -> [f32; 3] {
    [[1.0, 0.5, 0.5], [0.5, 1.0, 0.5], [0.5, 0.5, 1.0]][index as usize % 3]
}

pub(crate) fn on_grid(index: u32, side: u32, spacing: f32) -> [f32; 2] {
    [index % side, index / side].map(|step| (step as f32 - (side - 1) as f32 / 2.0) * spacing)
}
