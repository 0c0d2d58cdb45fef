//! Small translucent sprites of one texture, which drift and wrap round.

use crate::SIZE;

/// A sprite's width and height, and its texture's, in pixels.
pub const SIDE: u32 = 4;

/// The texture, as RGBA with straight alpha.
pub fn texture() -> Vec<u8> {
    (0..SIDE * SIDE).flat_map(|texel| [255, 60 + texel as u8 * 12, 40, 160]).collect()
}

/// A place and a speed, in 65,536ths of the way across.
#[derive(Clone, Copy)]
pub struct Drifter {
    start: [u16; 2],
    speed: [i16; 2],
}

impl Drifter {
    /// Its top left corner, in pixels from the window's.
    #[inline]
    pub fn at(self, frame: u32) -> [f32; 2] {
        [0, 1].map(|axis| {
            let way = self.speed[axis].wrapping_mul(frame as i16);
            let step = (SIZE[axis] - SIDE) as f32 / 65_536.0;
            f32::from(self.start[axis].wrapping_add_signed(way)) * step
        })
    }
}

pub fn swarm(count: u32) -> Vec<Drifter> {
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 48) as u16
    };
    let drifter = |_| Drifter {
        start: [random(), random()],
        speed: [random(), random()].map(|bits| bits as i16 / 256),
    };
    (0..count).map(drifter).collect()
}
