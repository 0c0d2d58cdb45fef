//! A map's text objects.

use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, vec2};
use greenroom_canvas::{Align, MapStyle, TextStyle};
use greenroom_media::{
    Cell, Color, Grid, Layer, LayerContent, MapObject, MapTextStyle, ObjectShape, Orientation,
    Sprites, TileMap, Tileset,
};

use crate::{drawn, image, sprites};

const WORDS: &str = "Mind the gap";
const BOX: Vec2 = vec2(70.0, 80.0);

fn object(shape: ObjectShape, transform: Affine2) -> MapObject {
    MapObject {
        id: 0,
        name: String::new(),
        class: String::new(),
        properties: <_>::default(),
        template: None,
        shape,
        position: transform.translation,
        size: BOX,
        rotation: 0.0,
        transform,
        visible: true,
        opacity: 1.0,
    }
}

fn sign(transform: Affine2) -> MapObject {
    object(ObjectShape::Text(WORDS.into()), transform)
}

fn map(layer: Layer) -> Arc<TileMap> {
    let orientation = Orientation::Orthogonal { leftward: false, upward: false };
    let grid = Grid { orientation, size: UVec2::ONE, cell_size: UVec2::splat(8), endless: false };
    Arc::new(TileMap::new(grid, vec![Tileset::from_sheet("", image([8, 8]), [8, 8])], vec![layer]))
}

#[test]
fn text_is_set_in_its_box_and_turned_with_it() {
    let place = Affine2::from_angle_translation(0.5, vec2(100.0, 20.0));
    let mut look = MapTextStyle::default();
    (look.size, look.color, look.align, look.wrap) = (20.0, Color::WHITE, vec2(1.0, 0.5), true);
    let mut layer =
        Layer::new("", LayerContent::Objects(vec![MapObject { opacity: 0.5, ..sign(place) }]));
    (layer.offset, layer.tint) = (vec2(16.0, 8.0), Color::rgba(1.0, 0.0, 0.0, 0.5));
    layer.text_styles.insert(0, look);
    let map = map(layer);

    let expected = sprites(&drawn(|canvas| {
        let style = TextStyle::at(vec2(0.0, 40.0)).anchor(vec2(0.0, 0.5)).size(20.0).wrap(BOX.x);
        canvas.set_view(place);
        canvas.text(WORDS, style.align(Align::Right).color(Color::rgba(1.0, 0.0, 0.0, 0.25)));
    }));
    let found = sprites(&drawn(|canvas| canvas.tile_map(&map, Vec2::ZERO)));
    assert_eq!((found.len(), expected.len()), (10, 10));
    for (found, expected) in found.iter().zip(&expected) {
        assert!(found.origin.abs_diff_eq(expected.origin, 0.01), "{found:?} {expected:?}");
        assert_eq!((found.tint, found.source), (expected.tint, expected.source));
    }
}

#[test]
fn text_keeps_its_place_among_tile_objects() {
    let tile = || object(ObjectShape::Tile(Cell(1)), Affine2::IDENTITY);
    let map =
        map(Layer::new("", LayerContent::Objects(vec![tile(), sign(Affine2::IDENTITY), tile()])));
    let list = drawn(|canvas| canvas.tile_map(&map, Vec2::ZERO));
    let mut are_tiles: Vec<_> =
        list.runs.iter().map(|run| matches!(run.sprites, Sprites::Retained(_))).collect();
    are_tiles.dedup();
    assert_eq!(are_tiles, [true, false, true]);
}

#[test]
fn text_that_is_hidden_far_away_or_switched_off_is_left_out() {
    let count = |object, style: MapStyle| {
        let map = map(Layer::new("", LayerContent::Objects(vec![object])));
        sprites(&drawn(|canvas| canvas.tile_map(&map, style))).len()
    };
    let (shown, style) = (sign(Affine2::IDENTITY), MapStyle::at(Vec2::ZERO));
    assert_eq!(count(shown.clone(), style), 10);
    assert_eq!(count(shown.clone(), style.text(false)), 0);
    assert_eq!(count(shown.clone(), MapStyle::at(Vec2::splat(9000.0))), 0);
    assert_eq!(count(MapObject { visible: false, ..shown.clone() }, style), 0);
    // The box is out of view, but the words run past its edge.
    assert!(count(shown, MapStyle::at(vec2(-BOX.x - 2.0, 0.0))) > 0);
}
