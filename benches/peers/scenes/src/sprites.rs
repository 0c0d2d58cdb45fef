//! Small translucent frames of one atlas, each with a tint, which drift, turn and wrap round.

use std::f32::consts::TAU;

use crate::SIZE;

/// A sprite's width and height, and its frame's, in pixels.
pub const SIDE: u32 = 4;
/// The atlas's width and height.
pub const ATLAS_SIDE: u32 = 32;
pub const FRAMES: u32 = (ATLAS_SIDE / SIDE).pow(2);

/// The atlas, as RGBA with straight alpha.
pub fn atlas() -> Vec<u8> {
    (0..ATLAS_SIDE.pow(2)).flat_map(|texel| [255, 60 + (texel % 17) as u8 * 11, 40, 160]).collect()
}

/// The top left corner of a frame in the atlas.
#[inline]
pub fn corner(frame: u32) -> [u32; 2] {
    [frame % (ATLAS_SIDE / SIDE) * SIDE, frame / (ATLAS_SIDE / SIDE) * SIDE]
}

#[derive(Clone, Copy)]
pub struct Drifter {
    /// Its place and its angle, and their speeds, in 65,536ths of the way across or round.
    start: [u16; 3],
    speed: [i16; 3],
    pub frame: u16,
    /// Opaque.
    pub tint: [u8; 4],
}

impl Drifter {
    /// Its middle, in pixels from the window's top left.
    #[inline]
    pub fn at(self, frame: u32) -> [f32; 2] {
        [0, 1].map(|axis| self.share(axis, frame) * (SIZE[axis] - SIDE) as f32 + SIDE as f32 / 2.0)
    }

    /// How far it is turned clockwise, in radians.
    #[inline]
    pub fn angle(self, frame: u32) -> f32 {
        self.share(2, frame) * TAU
    }

    #[inline]
    fn share(self, axis: usize, frame: u32) -> f32 {
        let way = self.speed[axis].wrapping_mul(frame as i16);
        f32::from(self.start[axis].wrapping_add_signed(way)) / 65_536.0
    }
}

pub fn swarm(count: u32) -> Vec<Drifter> {
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 48) as u16
    };
    let drifter = |_| Drifter {
        start: [random(), random(), random()],
        speed: [random(), random(), random()].map(|bits| bits as i16 / 256),
        frame: random() % FRAMES as u16,
        tint: [random(), random(), random(), 255].map(|bits| bits as u8 | 0x80),
    };
    (0..count).map(drifter).collect()
}
