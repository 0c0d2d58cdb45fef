//! Lays a frame's shadow maps out in one atlas, and finds what casts into each.

mod spot;
mod sun;

use std::ops::Range;

use glam::{Mat4, UVec2};

use crate::{Bounds, Light, World};

/// One view from a light, in a square of the atlas that all of a frame's shadows share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShadowMap {
    /// The light, in [`World::lights`].
    pub light: usize,
    /// Which of the sun's cascades it is, from the nearest, if the sun has more than one map.
    pub cascade: Option<usize>,
    /// From the world to OpenGL's clip space, as the light sees it. Cascades agree in depth.
    pub clip_from_world: Mat4,
    /// The width of a texel in the world. For a spot light, that is one unit away from it.
    pub texel: f32,
    /// The square's corner, in texels from the atlas's lower left.
    pub corner: UVec2,
    /// The square's width and height, in texels.
    pub side: u32,
    /// What is drawn into it, in [`World::casters`].
    pub casters: Range<usize>,
}

impl ShadowMap {
    /// The atlas's width and height, in texels.
    pub const ATLAS_SIDE: u32 = 2048;
    /// Where each cascade ends, as a share of the shadow distance.
    pub const CASCADE_ENDS: [f32; 3] = [0.14, 0.37, 1.0];
    /// The last share of a cascade, over which it gives way to the next, or to no shadow.
    pub const FADE: f32 = 0.15;
    /// The most spot lights that cast shadows in one view.
    pub const MAX_SPOTS: usize = 4;
}

/// One copy of a mesh, as shadows see it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    /// In the world.
    pub(super) bounds: Bounds,
    pub(super) is_visible: bool,
    pub(super) casts: bool,
}

/// Fits shadow maps, in memory that it reuses from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct ShadowFitter {
    /// The spot lights that ask for shadows, which are not yet among the world's lights.
    pub(super) spots: Vec<Light>,
    /// The subjects that cast into each map in turn, by their index.
    pub(super) chosen: Vec<usize>,
    /// Each subject's box, as the sun sees it.
    from_sun: Vec<Bounds>,
}

impl ShadowFitter {
    /// Makes the world's shadow maps, whose `casters` are for now ranges of [`chosen`](Self::chosen).
    pub(super) fn fit(
        &mut self,
        world: &mut World,
        aspect: f32,
        subjects: impl Iterator<Item = Subject> + Clone,
    ) {
        self.chosen.clear();
        self.fit_spots(world, subjects.clone());
        let spots = world.shadows.len();
        self.fit_sun(world, aspect, subjects);

        // Cascades leave a quarter of the atlas free, and a single map a column.
        let has_cascades = world.shadows.iter().any(|map| map.cascade.is_some());
        for (index, map) in (0..).zip(&mut world.shadows[..spots]) {
            let cell = if has_cascades { [2 + index % 2, 2 + index / 2] } else { [3, index] };
            map.corner = UVec2::from(cell) * map.side;
        }
    }

    /// Adds to `chosen` the subjects that `shades` picks, and says where they are.
    fn choose(
        chosen: &mut Vec<usize>,
        subjects: impl Iterator<Item = Subject>,
        mut shades: impl FnMut(usize, Bounds) -> bool,
    ) -> Range<usize> {
        let start = chosen.len();
        let casting = subjects.enumerate().filter(|(at, it)| it.casts && shades(*at, it.bounds));
        chosen.extend(casting.map(|(index, _)| index));
        start..chosen.len()
    }
}
