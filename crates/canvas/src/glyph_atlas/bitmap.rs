use glam::{IVec2, UVec2, Vec2, ivec2};

pub(crate) struct Bitmap {
    pub(crate) size: UVec2,
    pub(crate) coverage: Vec<u8>,
    /// Empty if it is white.
    pub(crate) colors: Vec<[u8; 3]>,
    /// From the pen to the top left corner.
    pub(crate) corner: Vec2,
    /// How much it has to be enlarged, if it was made smaller to fit a page.
    pub(crate) zoom: f32,
}

impl Bitmap {
    /// From how much of each pixel is covered, given where its middle is from the bitmap's.
    pub(crate) fn from_fn(size: UVec2, covered: impl Fn(Vec2) -> f32) -> Self {
        let places = (0..size.element_product()).map(|it| UVec2::new(it % size.x, it / size.x));
        let places = places.map(|at| at.as_vec2() + 0.5 - size.as_vec2() / 2.0);
        let coverage = places.map(|at| (covered(at) * 255.0).round() as u8).collect();
        Self { size, coverage, colors: Vec::new(), corner: Vec2::ZERO, zoom: 1.0 }
    }

    /// Makes each pixel solid if it has this much coverage, and else clear.
    pub(crate) fn harden(&mut self, least: u8) {
        self.coverage.iter_mut().for_each(|it| *it = if *it >= least { 255 } else { 0 });
    }

    /// Its shape in white, grown by `spread` pixels all round.
    pub(crate) fn silhouette(&self, spread: f32) -> Self {
        let (margin, inner) = (spread.ceil() as i32, self.size.as_ivec2());
        let size = inner + 2 * margin;
        let mut coverage = vec![0; size.element_product() as usize];
        let own = |at: IVec2| {
            let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(inner).all();
            if is_inside { self.coverage[(at.y * inner.x + at.x) as usize] } else { 0 }
        };
        for at in (0..inner.element_product()).map(|it| ivec2(it % inner.x, it / inner.x)) {
            let covered = own(at);
            // Each pixel at the edge stamps a disc. One that is surrounded would add nothing.
            let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let is_edge = covered > 0 && sides.iter().any(|&side| own(at + side) < 255);
            let reach = if is_edge { margin } else { 0 };
            let radius = if covered > 0 { spread + f32::from(covered) / 255.0 } else { 0.0 };
            for y in -reach..=reach {
                for x in -reach..=reach {
                    let alpha = (radius - ((x * x + y * y) as f32).sqrt()) * 255.0 + 0.5;
                    let to = at + margin + ivec2(x, y);
                    let pixel = &mut coverage[(to.y * size.x + to.x) as usize];
                    *pixel = (alpha as u8).max(*pixel);
                }
            }
        }
        let corner = self.corner - margin as f32;
        Self { size: size.as_uvec2(), coverage, colors: Vec::new(), corner, zoom: self.zoom }
    }
}
