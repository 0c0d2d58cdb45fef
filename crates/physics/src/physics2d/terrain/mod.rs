//! A map's colliders. They are made from the map, and are not state.

mod chunks;
mod load;
mod outline;
mod patch;
mod properties;
mod tiles;

use glam::Vec2;
use greenroom_media::{MapRevision, Rect};

use self::{
    chunks::{Chunks, Contents, MARGIN},
    outline::JOIN,
    tiles::TileLayer,
};
pub(crate) use self::{
    outline::{Edge, is_seam},
    patch::Patch,
};
use crate::physics2d::{
    Collidable,
    geometry::{Face, Hull, UP, grown, nearest_on},
    surface::Surface,
};

#[derive(Clone, Default)]
pub(crate) struct Terrain {
    revision: Option<MapRevision>,
    /// For each of the map's layers, if it is a tile layer that may collide.
    layers: Vec<Option<TileLayer>>,
    objects: Vec<Patch>,
    chunks: Chunks,
    has_sensors: bool,
}

impl Terrain {
    pub(crate) fn has_sensors(&self) -> bool {
        self.has_sensors
    }

    /// The edges that reach into an area.
    pub(crate) fn edges(&self, area: Rect) -> impl Iterator<Item = &Edge> {
        let edges = self.contents(grown(area, JOIN)).flat_map(|(_, contents)| &contents.edges);
        edges.filter(move |edge| grown(edge.face.bounds(), 0.01).overlaps(area))
    }

    /// The patches that reach into an area, each once.
    pub(crate) fn patches(&self, area: Rect) -> impl Iterator<Item = &Patch> {
        let area = grown(area, 0.01);
        self.contents(area).flat_map(move |(chunk, contents)| {
            contents.patches.iter().filter(move |patch| {
                patch.bounds.overlaps(area) && chunk.contains(patch.bounds.min.max(area.min))
            })
        })
    }

    /// The tiles or objects that make up a stretch of an edge. A stretch of no length has one too.
    pub(crate) fn owners(&self, edge: Edge, span: [Vec2; 2]) -> impl Iterator<Item = Collidable> {
        // The ends are drawn in, so that a neighbour which only shares a corner is left out.
        let (Face { from, to, normal }, inset) = (edge.face, 0.05);
        let (along, length) = (normal.perp(), from.distance(to));
        let [a, b] = span.map(|end| (end - from).dot(along).min(length - inset).max(inset));
        let (low, high, middle) = (a.min(b) + inset, a.max(b) - inset, a.midpoint(b));
        let stretch = Hull::new([low.min(middle), high.max(middle)].map(|it| along * it), 0.0);
        let near = self.patches(grown(stretch.shifted(from).bounds(), inset));
        near.filter(move |patch| {
            patch.surface == edge.surface && stretch.gap(from, &patch.hull).distance < 0.03
        })
        .map(|patch| patch.owner)
    }

    /// Whether the outline passes through a point, and faces that way there.
    pub(crate) fn is_exposed(&self, point: Vec2, normal: Vec2) -> bool {
        let mut near = self.edges(grown(Rect::around([point]), JOIN)).map(|edge| edge.face);
        near.any(|it| {
            it.normal.dot(normal) > 0.05 && nearest_on(it.from, it.to, point).distance(point) < JOIN
        })
    }

    /// Whether a contact with an end of this edge is an artefact, for something of this surface.
    pub(crate) fn is_seam(&self, edge: &Face, normal: Vec2, surface: &Surface) -> bool {
        let corner = if (edge.to - edge.from).dot(normal) > 0.0 { edge.to } else { edge.from };
        let near = self.edges(grown(Rect::around([corner]), JOIN));
        let is_below = |it: &Edge| !it.surface.is_one_way || it.face.normal.dot(edge.normal) > 0.0;
        let met = near.filter(|it| it.surface.meets(surface) && is_below(it));
        is_seam(corner, normal, met.map(|it| it.face))
    }

    /// The shortest move that takes a point out of solid ground, if it is in any. The outline alone
    /// would let it fall through.
    pub(crate) fn way_out(&self, point: Vec2, surface: &Surface) -> Option<Vec2> {
        let (spot, stops) =
            (Rect::around([point]), |it: &Surface| it.is_solid() && it.meets(surface));
        self.patches(spot).find(|patch| stops(&patch.surface) && patch.hull.contains(point))?;
        let way = |&Edge { face, .. }: &Edge| {
            let inset = face.normal.perp() * JOIN.min(face.from.distance(face.to) / 2.0);
            let way = nearest_on(face.from + inset, face.to - inset, point) - point;
            // Below the ground there is seldom anything to land on.
            let cost = way.length() * if face.normal.dot(UP) < -0.5 { 3.0 } else { 1.0 };
            (cost, way + face.normal * JOIN)
        };
        [0.5, 1.0, 2.0, 4.0].into_iter().find_map(|chunks| {
            let near = self.edges(grown(spot, self.chunks.size().max_element() * chunks));
            let exits = near.filter(|edge| stops(&edge.surface) && edge.face.height(point) <= 0.0);
            Some(exits.map(way).min_by(|a, b| a.0.total_cmp(&b.0))?.1)
        })
    }

    fn contents(&self, area: Rect) -> impl Iterator<Item = (Rect, &Contents)> {
        let chunks = self.chunks.near(area);
        chunks.map(|(area, chunk)| {
            (area, &**chunk.contents.get_or_init(|| self.build(area, &chunk.objects).into()))
        })
    }

    fn build(&self, area: Rect, objects: &[usize]) -> Contents {
        let mut patches = Vec::new();
        for layer in self.layers.iter().flatten() {
            layer.gather(grown(area, MARGIN), &mut patches);
        }
        patches.extend(objects.iter().map(|&index| self.objects[index].clone()));
        Contents { edges: outline::outline(&patches, area), patches }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use greenroom_media::{
        Cell, Cells, Color, Grid, Image, Layer, LayerContent, Property, TileEdits, TileMap, Tileset,
    };

    use super::*;

    #[test]
    fn a_floor_is_merged_and_an_edit_makes_only_the_chunks_around_it_anew() {
        let sheet = Arc::new(Image::from_fn([16, 16], |_| Color::WHITE).unwrap());
        let tiles = Tileset { first_number: 1, ..Tileset::from_sheet("rock", sheet, [16, 16]) };
        let mut cells = Cells::default();
        cells.set_row([0, 4], &[Cell(1); 800]);
        let mut ground = Layer::new("ground", LayerContent::Tiles(cells));
        ground.properties.0.insert("solid".into(), Property::Bool(true));
        let grid = Grid::orthogonal([800, 8], [16, 16]);
        let file = Arc::new(TileMap::new(grid, vec![tiles], vec![ground]));

        let (mut terrain, mut edits, all) =
            (Arc::<Terrain>::default(), TileEdits::default(), file.extent());
        let unmade = |terrain: &Terrain| {
            terrain.chunks.near(all).filter(|(_, chunk)| chunk.contents.get().is_none()).count()
        };
        terrain.follow(&file).unwrap();
        assert_eq!(unmade(&terrain), terrain.chunks.near(all).count());
        // A top and a bottom in each of 100 chunks, and the two ends.
        assert_eq!((terrain.edges(all).count(), unmade(&terrain)), (202, 0));

        edits.edit(&file).clear("ground", [403, 4]).unwrap();
        assert!(terrain.follow(&edits.over(&file)).unwrap());
        assert!((1..=8).contains(&unmade(&terrain)), "{}", unmade(&terrain));
        assert_eq!(terrain.edges(all).count(), 206);
        assert!(!terrain.follow(&edits.over(&file)).unwrap());

        // A restored simulation shares what is still good, and leaves the other's as it was.
        let (mut same, mut earlier) = <(Arc<Terrain>, Arc<Terrain>)>::default();
        assert!(same.follow(&edits.over(&file)).unwrap() && Arc::ptr_eq(&same, &terrain));
        assert!(earlier.follow(&file).unwrap() && (1..=8).contains(&unmade(&earlier)));
        assert_eq!([&earlier, &terrain].map(|it| it.edges(all).count()), [202, 206]);
    }
}
