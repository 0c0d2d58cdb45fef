use glam::{Mat4, UVec2, Vec3, Vec4};

/// A tile's width and height, in pixels.
pub(super) const SIDE: u32 = 16;

/// How many tiles cover a target, across and down.
pub(super) fn grid(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(SIDE))
}

/// Finds the lights that can reach each tile of the screen.
#[derive(Default)]
pub(super) struct Tiles {
    columns: Bands,
    rows: Bands,
    /// A tile and a light that reaches it.
    pairs: Vec<(u32, u32)>,
}

impl Tiles {
    /// Fills `lists` with where each tile's lights start, then where the last tile's end, then the
    /// lights' indices. A light with no sphere reaches every tile.
    pub(super) fn sort(
        &mut self,
        clip_from_world: Mat4,
        size: UVec2,
        spheres: impl Iterator<Item = Option<(Vec3, f32)>>,
        lists: &mut Vec<u32>,
    ) {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        self.columns.cut(x, w, size.x);
        self.rows.cut(-y, w, size.y);
        let grid = grid(size);

        self.pairs.clear();
        for (light, sphere) in (0..).zip(spheres) {
            let (center, radius) = sphere.unwrap_or((Vec3::ZERO, f32::INFINITY));
            self.columns.measure(center, radius);
            self.rows.measure(center, radius);
            for row in &self.rows.reached {
                // The distance to a tile's corner is at least this, however its sides lean.
                let within = |column: &&Reached| {
                    let lean = 1.0 + row.side.dot(column.side).abs();
                    row.gap * row.gap + column.gap * column.gap <= radius * radius * lean
                };
                let columns = self.columns.reached.iter().filter(within);
                self.pairs.extend(columns.map(|column| (row.band * grid.x + column.band, light)));
            }
        }

        // A counting sort. Each start begins as the list's end, and moves back as the list fills.
        let header = grid.element_product() as usize + 1;
        lists.clear();
        lists.resize(header + self.pairs.len(), 0);
        self.pairs.iter().for_each(|&(tile, _)| lists[tile as usize] += 1);
        let mut end = header as u32;
        for count in &mut lists[..header] {
            end += *count;
            *count = end;
        }
        for &(tile, light) in self.pairs.iter().rev() {
            lists[tile as usize] -= 1;
            let place = lists[tile as usize] as usize;
            lists[place] = light;
        }
    }
}

/// The view, cut into columns or into rows.
#[derive(Default)]
struct Bands {
    /// The planes between them, facing the later ones.
    planes: Vec<Vec4>,
    reached: Vec<Reached>,
}

struct Reached {
    band: u32,
    /// How far a sphere's centre is outside the band, and the normal of the side that it is past.
    gap: f32,
    side: Vec3,
}

impl Bands {
    fn cut(&mut self, axis: Vec4, w: Vec4, pixels: u32) {
        self.planes.clear();
        self.planes.extend((0..=pixels.div_ceil(SIDE)).map(|edge| {
            let plane = axis - w * (2.0 * (edge * SIDE) as f32 / pixels as f32 - 1.0);
            plane / plane.truncate().length()
        }));
    }

    fn measure(&mut self, center: Vec3, radius: f32) {
        self.reached.clear();
        for (band, &[start, end]) in (0..).zip(self.planes.array_windows()) {
            let [before, after] = [-start, end].map(|plane| plane.dot(center.extend(1.0)));
            let (gap, side) = if before > after { (before, start) } else { (after, end) };
            if gap <= radius {
                self.reached.push(Reached { band, gap: gap.max(0.0), side: side.truncate() });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec3};
    use greenroom_media::Camera;

    use super::*;

    #[test]
    fn a_light_is_listed_wherever_its_sphere_shows_and_hardly_further() {
        let (size, eye) = (uvec2(650, 360), vec3(0.0, 0.0, 5.0));
        let clip_from_world = Camera::looking_at(eye, Vec3::ZERO).clip_from_world(650.0 / 360.0);
        // In the middle, at a corner, beside the eye, and round the eye.
        for sphere @ (center, radius) in [
            (Vec3::ZERO, 1.0),
            (vec3(4.0, 2.0, 0.0), 1.5),
            (vec3(1.2, 0.0, 4.5), 1.0),
            (vec3(0.0, 0.0, 5.5), 1.0),
        ] {
            let mut lists = Vec::new();
            Tiles::default().sort(clip_from_world, size, [Some(sphere)].into_iter(), &mut lists);

            let (world_from_clip, grid) = (clip_from_world.inverse(), grid(size));
            let mut shows = vec![false; grid.element_product() as usize];
            for pixel in
                (0..size.element_product()).step_by(7).map(|i| uvec2(i % size.x, i / size.x))
            {
                let clip = (pixel.as_vec2() + 0.5) / size.as_vec2() * 2.0 - 1.0;
                let ray =
                    (world_from_clip.project_point3(vec3(clip.x, -clip.y, 0.9)) - eye).normalize();
                let nearest = eye + ray * ray.dot(center - eye).max(0.0);
                shows[(pixel.y / SIDE * grid.x + pixel.x / SIDE) as usize] |=
                    nearest.distance(center) < radius;
            }
            let listed: Vec<_> =
                (0..shows.len()).map(|tile| lists[tile + 1] > lists[tile]).collect();
            assert!(
                shows.iter().zip(&listed).all(|(&shows, &listed)| listed || !shows),
                "{sphere:?}"
            );
            let [shows, listed] =
                [shows, listed].map(|tiles| tiles.iter().filter(|&&it| it).count());
            assert!(shows > 0 && listed * 4 <= shows * 5, "{sphere:?}: {listed} for {shows}");
        }
    }
}
