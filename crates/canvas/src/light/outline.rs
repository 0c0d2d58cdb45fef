//! The edges that cast shadows. Each runs clockwise round what it belongs to.

use glam::{Affine2, IVec2, Vec2, ivec2};
use greenroom_media::{Layer, MapObject, ObjectShape, Properties, Rect, TileMap};

/// Straight edges are compared in this many parts of a pixel.
const STEPS: f32 = 16.0;
/// How many cells of a map one lamp may reach.
pub(super) const MAX_CELLS: f32 = 65_536.0;

pub(super) type Edge = [Vec2; 2];

/// Joins the outlines of a map's tiles, so that a wall has no edges inside it.
#[derive(Default)]
pub(super) struct Outline {
    /// The ends of the straight edges: whether it is upright, its line, its place along that, and by
    /// how much the number of edges that run forwards changes there.
    ends: Vec<(bool, i32, i32, i32)>,
    corners: Vec<Vec2>,
}

/// The edges of a closed shape, turned to run clockwise.
pub(super) fn edges(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let area: f32 = edges.clone().map(|(&a, &b)| (a - corners[0]).perp_dot(b - a)).sum();
    edges.filter(|(a, b)| a != b).map(move |(&a, &b)| if area < 0.0 { [b, a] } else { [a, b] })
}

impl Outline {
    /// Adds the edges of a layer's walls within an area, both in the map's pixels. Says whether the
    /// area was small enough.
    pub(super) fn of_layer(
        &mut self,
        map: &TileMap,
        layer: &Layer,
        area: Rect,
        to: &mut Vec<Edge>,
    ) -> bool {
        for object in layer.objects().iter().filter(|it| it.area().overlaps(area)) {
            self.add_object(object, Affine2::IDENTITY, to);
        }
        let Rect { min, max } = Rect::new(area.min - layer.offset, area.size());
        let grid = map.grid();
        let [a, b, c, d] =
            [min, min.with_x(max.x), max, min.with_y(max.y)].map(|it| grid.cell_at(it));
        let first = a.min(b).min(c.min(d)).saturating_sub(IVec2::ONE);
        let last = a.max(b).max(c.max(d)).saturating_add(IVec2::ONE);
        let fits = (last.as_vec2() - first.as_vec2()).element_product() <= MAX_CELLS;

        if let Some(cells) = layer.cells().filter(|_| fits) {
            for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)))
            {
                let tile = cells.get(at).and_then(|cell| map.tile(cell));
                let Some(tile) = tile.filter(|tile| casts(tile.properties())) else { continue };
                let corner = grid.cell_area(at).min + layer.offset;
                for shape in tile.shapes() {
                    self.add_object(
                        shape,
                        Affine2::from_translation(corner) * tile.to_cell(grid),
                        to,
                    );
                }
                if tile.shapes().is_empty() {
                    self.add(&grid.cell_outline().map(|point| point + corner), to);
                }
            }
        }
        self.join(to);
        fits || layer.cells().is_none()
    }

    fn add_object(&mut self, object: &MapObject, place: Affine2, to: &mut Vec<Edge>) {
        const SIDES: u32 = 16;
        if !casts(&object.properties) {
            return;
        }
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        if let ObjectShape::Ellipse | ObjectShape::Capsule = object.shape {
            let half = object.size / 2.0;
            let is_round = object.shape == ObjectShape::Ellipse;
            let radius = if is_round { half } else { Vec2::splat(half.min_element()) };
            let around =
                |side| Vec2::from_angle((side as f32 + 0.5) * std::f32::consts::TAU / SIDES as f32);
            let own = (0..SIDES)
                .map(around)
                .map(|way| half + way.signum() * (half - radius) + way * radius);
            corners.extend(own.map(|point| object.transform.transform_point2(point)));
        } else {
            corners.extend(object.points());
        }
        corners.iter_mut().for_each(|corner| *corner = place.transform_point2(*corner));
        match object.shape {
            ObjectShape::Polyline(_) => {
                to.extend(corners.array_windows().flat_map(|&[a, b]| [[a, b], [b, a]]));
            }
            ObjectShape::Point | ObjectShape::Text(_) => {}
            _ => self.add(&corners, to),
        }
        self.corners = corners;
    }

    fn add(&mut self, corners: &[Vec2], to: &mut Vec<Edge>) {
        for edge in edges(corners) {
            let [a, b] = edge.map(|end| (end * STEPS).round().as_ivec2());
            if a.x == b.x {
                self.ends.extend([(true, a.x, a.y, 1), (true, a.x, b.y, -1)]);
            } else if a.y == b.y {
                self.ends.extend([(false, a.y, a.x, 1), (false, a.y, b.x, -1)]);
            } else {
                to.push(edge);
            }
        }
    }

    /// Edges that run opposite ways cancel, and those that follow one another become one.
    fn join(&mut self, to: &mut Vec<Edge>) {
        self.ends.sort_unstable();
        let (mut forwards, mut start) = (0_i32, Vec2::ZERO);
        for ends in self.ends.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let (is_upright, line, place, _) = ends[0];
            let here = if is_upright { ivec2(line, place) } else { ivec2(place, line) };
            let (here, before) = (here.as_vec2() / STEPS, forwards.signum());
            forwards += ends.iter().map(|end| end.3).sum::<i32>();
            if forwards.signum() != before {
                to.extend((before != 0).then_some(if before > 0 {
                    [start, here]
                } else {
                    [here, start]
                }));
                start = here;
            }
        }
        self.ends.clear();
    }
}

fn casts(properties: &Properties) -> bool {
    properties.bool("shadow").unwrap_or(properties.bool("sensor") != Some(true))
}
