use std::sync::Arc;

use glam::{Affine2, BVec2, UVec2, Vec2, ivec2, vec2};
use greenroom_canvas::{DrawError, MapStyle};
use greenroom_media::{
    Cell, Cells, ClipFrame, DrawList, Grid, Layer, LayerContent, Orientation, Rect, SpriteInstance,
    Sprites, Stagger, TileMap, TileSheet, Tileset,
};

use crate::{VIEW, drawn, image, record, sprites};

const SQUARE: Orientation = Orientation::Orthogonal { leftward: false, upward: false };

/// Tiles 1 to 4 are of one image and 5 to 8 of another. Tiles 4 and 8 are animated.
fn map(orientation: Orientation, tile: [u32; 2], layers: Vec<Layer>) -> Arc<TileMap> {
    let tileset = |first_number| {
        let image = image([tile[0] * 4, tile[1]]);
        let sheet = Some(TileSheet { image, tile_size: tile.into(), margin: 0, spacing: 0 });
        let mut tileset = Tileset { first_number, sheet, ..Tileset::default() };
        let frames = [3, 0].map(|index| ClipFrame { index, seconds: 0.5 });
        tileset.tiles.entry(3).or_default().animation.frames = frames.into();
        tileset
    };
    let grid = Grid { orientation, size: UVec2::ONE, cell_size: UVec2::splat(8), endless: true };
    Arc::new(TileMap::new(grid, vec![tileset(1), tileset(5)], layers))
}

pub(crate) fn small_map() -> Arc<TileMap> {
    map(SQUARE, [8, 8], vec![field("ground", 4)])
}

/// A square of mixed tiles, centred on cell (0, 0).
fn field(name: &str, side: i32) -> Layer {
    let mut cells = Cells::default();
    let span = -side / 2..side - side / 2;
    for y in span.clone() {
        let cell = |x: i32| Cell(1 + (x * x * 7 + y * 13 + x * y).rem_euclid(11) as u32 % 8);
        cells.set_row([span.start, y], &span.clone().map(cell).collect::<Vec<_>>());
    }
    Layer::new(name, LayerContent::Tiles(cells))
}

#[test]
fn every_tile_in_view_is_drawn_once_and_over_the_right_neighbours() {
    let stagger = |columns| Stagger { columns, even: columns };
    for (orientation, direction) in [
        (SQUARE, vec2(1.0, 1.0)),
        (Orientation::Orthogonal { leftward: true, upward: false }, vec2(-1.0, 1.0)),
        (Orientation::Orthogonal { leftward: false, upward: true }, vec2(1.0, -1.0)),
        (Orientation::Isometric, Vec2::ONE),
        (Orientation::Staggered(stagger(false)), Vec2::ONE),
        (Orientation::Hexagonal { stagger: stagger(true), side: 4 }, Vec2::ONE),
    ] {
        let (map, size) = (map(orientation, [20, 14], vec![field("a", 24)]), vec2(20.0, 14.0));
        let at = vec2(45.0, 30.0);
        let view = Rect::new(Vec2::ZERO, VIEW.as_vec2());
        let in_view = |corner: &Vec2| Rect::new(*corner, size).overlaps(view);
        let list = drawn(|canvas| canvas.tile_map(&map, at));
        let mut found: Vec<_> = sprites(&list).iter().map(|it| it.origin).filter(in_view).collect();

        let order =
            |corner: &Vec2| ((corner.y * direction.y) as i32, (corner.x * direction.x) as i32);
        for (index, front) in found.iter().enumerate() {
            let covers = |back: &&Vec2| (**back - front).abs().cmplt(size).all();
            assert!(found[..index].iter().filter(covers).all(|back| order(back) < order(front)));
        }
        let cells = (0..24 * 24).map(|index| ivec2(index % 24, index / 24) - 12);
        let corners = cells.map(|cell| at + map.grid().cell_area(cell).min - vec2(0.0, 6.0));
        let mut expected: Vec<_> = corners.filter(in_view).collect();
        expected.sort_by_key(order);
        found.sort_by_key(order);
        assert_eq!(found, expected, "{orientation:?}");
    }
}

#[test]
fn a_large_map_records_what_a_small_one_does() {
    let [small, large] = [128, 512].map(|side| {
        let map = map(SQUARE, [8, 8], vec![field("a", side)]);
        drawn(|canvas| canvas.tile_map(&map, vec2(100.0, 100.0)))
    });
    assert_eq!(sprites(&small), sprites(&large));
    assert_eq!(sprites(&large).len(), 4 * 32 * 32);
}

#[test]
fn a_steady_frame_allocates_nothing_and_reuses_its_chunks() {
    let map = map(SQUARE, [8, 8], vec![field("a", 128)]);
    let first = drawn(|canvas| canvas.tile_map(&map, Vec2::ZERO));
    let mut list = first.clone();
    let style = MapStyle::at(vec2(-3.3, -0.7)).time(0.6).layer("a");
    let memory = allocation_counter::measure(|| {
        record(&mut list, |canvas| canvas.tile_map(&map, style)).unwrap();
    });
    assert_eq!(memory.count_total, 0);

    let retained = |list: &DrawList| -> Vec<*const [SpriteInstance]> {
        let chunks = list.runs.iter().filter_map(|run| match &run.sprites {
            Sprites::Retained(sprites) => Some(Arc::as_ptr(sprites)),
            _ => None,
        });
        chunks.collect()
    };
    assert_eq!((retained(&list).len(), retained(&list)), (4, retained(&first)));
    assert!(!list.sprites.is_empty() && list.sprites.iter().all(|it| it.source[0] == 0));
    assert!(first.sprites.iter().all(|it| it.source[0] == 24));
}

#[test]
fn a_layer_is_chosen_by_its_name_or_its_groups() {
    let (mut inner, mut hidden) = (field("inner", 2), field("hidden", 3));
    (inner.group, hidden.group, hidden.visible) = (Some(1), Some(1), false);
    let group = Layer::new("group", LayerContent::Group);
    let map = map(SQUARE, [8, 8], vec![field("alone", 1), group, inner, hidden]);
    let all = MapStyle::at(vec2(50.0, 50.0));
    let count = |style: MapStyle| sprites(&drawn(|canvas| canvas.tile_map(&map, style))).len();
    assert_eq!([all, all.layer("alone"), all.layer("group")].map(count), [5, 1, 4]);

    let outcome = record(&mut DrawList::default(), |canvas| canvas.tile_map(&map, all.layer("x")));
    assert!(matches!(outcome, Err(DrawError::NoLayer { .. })));
}

#[test]
fn a_distant_backdrop_scrolls_slowly_and_repeats_across_the_view() {
    let content =
        LayerContent::Image { image: Some(image([200, 50])), repeat: BVec2::new(true, false) };
    let mut sky = Layer::new("sky", content);
    sky.parallax = vec2(0.25, 1.0);
    let map = map(SQUARE, [8, 8], vec![sky]);
    let lefts = |style: MapStyle| {
        let list = drawn(|canvas| {
            canvas.set_view(Affine2::from_translation(vec2(160.0 - 1000.0, 0.0)));
            canvas.tile_map(&map, style);
        });
        sprites(&list).iter().map(|sprite| sprite.origin.x).collect::<Vec<_>>()
    };
    assert_eq!(lefts(MapStyle::at(Vec2::ZERO)), [-90.0, 110.0, 310.0]);
    assert_eq!(lefts(MapStyle::at(Vec2::ZERO).parallax(false)), [-40.0, 160.0]);
}
