//! A herd of skinned models under the sun of [`world`](crate::world), each at its own time in one
//! clip. A fox is six tubes of four joints each: 24 joints, 330 vertices and 600 triangles.

use std::f32::consts::{PI, TAU};

use crate::world::{self, Place};

pub const COUNT: u32 = 1000;
pub const JOINTS: usize = LIMBS.len() * CHAIN;
/// The clip's length, in seconds.
pub const DURATION: f32 = 1.0;

const KEYS: usize = 25;
/// The joints, the rings of vertices, and the vertices in each ring of a limb.
const CHAIN: usize = 4;
const RINGS: usize = 11;
const SIDES: usize = 5;

/// A tube that runs from `start`, parallel to the plane of x and y.
struct Limb {
    parent: Option<usize>,
    start: Place,
    reach: [f32; 2],
    radius: f32,
    /// How far each of its joints turns, in radians.
    swing: f32,
}

/// The trunk from the hips to the nose, the tail, and the legs.
const LIMBS: [Limb; 6] = [
    Limb { parent: None, start: [-0.5, 0.8, 0.0], reach: [1.4, 0.1], radius: 0.27, swing: 0.15 },
    Limb { parent: Some(0), start: [-0.4, 0.8, 0.0], reach: [-0.8, 0.1], radius: 0.16, swing: 0.4 },
    leg(0, -0.3, -0.17),
    leg(0, -0.3, 0.17),
    leg(2, 0.4, -0.17),
    leg(2, 0.4, 0.17),
];

const fn leg(parent: usize, x: f32, z: f32) -> Limb {
    Limb { parent: Some(parent), start: [x, 0.8, z], reach: [0.0, -0.8], radius: 0.1, swing: 0.45 }
}

pub struct Vertex {
    pub position: Place,
    pub normal: Place,
    pub joints: [u16; 4],
    /// None is 0.
    pub weights: [f32; 4],
}

/// It comes after its parent, and is not turned at rest.
pub struct Joint {
    pub parent: Option<usize>,
    /// Where it rests in the model, and within its parent.
    pub place: Place,
    pub offset: Place,
}

pub fn vertices() -> Vec<Vertex> {
    let vertex = |index: usize| {
        let (number, ring, side) = (index / SIDES / RINGS, index / SIDES % RINGS, index % SIDES);
        let (limb, share) = (&LIMBS[number], ring as f32 / (RINGS - 1) as f32);
        let [x, y] = limb.reach.map(|it| it / limb.reach[0].hypot(limb.reach[1]));
        let (sin, cos) = (side as f32 / SIDES as f32 * TAU).sin_cos();
        let normal = [-y * cos, x * cos, sin];
        let radius = limb.radius * (0.01 + share * (PI - 0.02)).sin().sqrt();
        let middle = limb.at(share);
        let pulls: [f32; 4] =
            std::array::from_fn(|it| (-(share * CHAIN as f32 - 0.5 - it as f32).abs() * 2.0).exp());
        Vertex {
            position: std::array::from_fn(|axis| middle[axis] + normal[axis] * radius),
            normal,
            joints: std::array::from_fn(|it| (number * CHAIN + it) as u16),
            weights: pulls.map(|pull| pull / pulls.iter().sum::<f32>()),
        }
    };
    (0..LIMBS.len() * RINGS * SIDES).map(vertex).collect()
}

pub fn indices() -> Vec<u32> {
    let rings = (0..LIMBS.len() * RINGS).filter(|ring| ring % RINGS != RINGS - 1);
    let quad = |ring: usize, side: usize| {
        let [one, next] = [side, (side + 1) % SIDES].map(|side| ring * SIDES + side);
        [one, next, next + SIDES, one, next + SIDES, one + SIDES].map(|index| index as u32)
    };
    rings.flat_map(|ring| (0..SIDES).flat_map(move |side| quad(ring, side))).collect()
}

pub fn joint(index: usize) -> Joint {
    let place_of = |index: usize| LIMBS[index / CHAIN].at((index % CHAIN) as f32 / CHAIN as f32);
    let parent =
        if index.is_multiple_of(CHAIN) { LIMBS[index / CHAIN].parent } else { Some(index - 1) };
    let (place, origin) = (place_of(index), parent.map_or([0.0; 3], place_of));
    Joint { parent, place, offset: std::array::from_fn(|axis| place[axis] - origin[axis]) }
}

/// The times of a joint's keys, and its turns about z.
pub fn keys(joint: usize) -> impl Iterator<Item = (f32, f32)> {
    let (swing, lag) =
        (LIMBS[joint / CHAIN].swing, (joint / CHAIN * 2) as f32 + joint as f32 / 4.0);
    let shares = (0..KEYS).map(|key| key as f32 / (KEYS - 1) as f32);
    shares.map(move |share| (share * DURATION, swing * (share * TAU - lag).sin()))
}

pub fn place(fox: u32) -> Place {
    let [x, z] = world::on_grid(fox, 32, 1.0);
    [x * 2.2, 0.0, z * 1.5]
}

/// How far a fox is into the clip.
pub fn time(fox: u32, frame: u32) -> f32 {
    (fox as f32 * 0.618_034 + frame as f32 / 60.0) % DURATION
}

impl Limb {
    fn at(&self, share: f32) -> Place {
        let [x, y, z] = self.start;
        [x + self.reach[0] * share, y + self.reach[1] * share, z]
    }
}
