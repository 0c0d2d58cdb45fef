//! Cuts polygons into triangles.

use earcut::Earcut;
use glam::Vec3;

/// The unit vector out of the side from which the corners run counter-clockwise, or zero.
pub(super) fn normal(corners: &[Vec3]) -> Vec3 {
    // In `f32`, the cross products of a tiny or a huge polygon would be out of range.
    let edges = || corners.iter().map(|&corner| corner - corners[0]);
    let size = edges().map(|edge| edge.abs().max_element()).fold(0.0, f32::max);
    let areas = edges().zip(edges().skip(1)).map(|(a, b)| (a / size).cross(b / size));
    areas.sum::<Vec3>().normalize_or_zero()
}

/// Keeps its memory from one polygon to the next.
#[derive(Default)]
pub(super) struct Cutter {
    earcut: Earcut<f64>,
    indices: Vec<usize>,
}

impl Cutter {
    /// The indices of triangles that cover the polygon, and wind as it does.
    pub(super) fn cut(&mut self, corners: &[Vec3], normal: Vec3) -> &[usize] {
        let count = corners.len();
        let turns_left = |at: usize| {
            let [a, b, c] = [at, at + 1, at + 2].map(|at| corners[at % count]);
            (b - a).normalize_or_zero().cross((c - b).normalize_or_zero()).dot(normal) >= 0.0
        };
        self.indices.clear();
        // A bent quad's shape depends on its diagonal, and other readers take the first corner's.
        if count == 3 || normal == Vec3::ZERO || (count == 4 && (0..count).all(turns_left)) {
            self.indices.extend((2..count).flat_map(|at| [0, at - 1, at]));
            return &self.indices;
        }

        // Dropping the axis that it faces flattens it with no rounding.
        let axis = normal.abs().max_position();
        let (x, y) = ((axis + 1) % 3, (axis + 2) % 3);
        let (x, y) = if normal[axis] > 0.0 { (x, y) } else { (y, x) };
        let flat = |corner: &Vec3| [f64::from(corner[x]), f64::from(corner[y])];
        self.earcut.earcut(corners.iter().map(flat), &[], &mut self.indices);
        for triangle in self.indices.as_chunks_mut::<3>().0 {
            let [[ax, ay], [bx, by], [cx, cy]] = triangle.map(|at| flat(&corners[at]));
            if (bx - ax) * (cy - ay) < (by - ay) * (cx - ax) {
                triangle.swap(1, 2);
            }
        }
        &self.indices
    }
}
