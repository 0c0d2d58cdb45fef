use std::sync::Arc;

use greenroom_media::{Grid, Rect, Side, TileMap, TileWorld, WorldLevel, glam::vec2};

fn level(name: &str, x: f32, y: f32, depth: i32) -> WorldLevel {
    let map = TileMap::blank(Grid::orthogonal([1, 1], [10, 10]), [], ["ground"]);
    let mut level = WorldLevel::new(name, Rect::new(vec2(x, y), vec2(10.0, 10.0)), Arc::new(map));
    level.depth = depth;
    level
}

#[test]
fn a_neighbour_touches_or_overlaps() {
    for (x, y, depth, expected) in [
        (3.0, -10.0, 0, Some(Side::North)),
        (10.0, -10.0, 0, Some(Side::NorthEast)),
        (10.0, 9.0, 0, Some(Side::East)),
        (10.0, 10.0, 0, Some(Side::SouthEast)),
        (0.0, 10.0, 0, Some(Side::South)),
        (-10.0, 10.0, 0, Some(Side::SouthWest)),
        (-10.0, 0.0, 0, Some(Side::West)),
        (-10.0, -10.0, 0, Some(Side::NorthWest)),
        (9.0, 9.0, 0, Some(Side::Overlapping)),
        (0.0, 0.0, 1, Some(Side::Above)),
        (5.0, 0.0, -1, Some(Side::Below)),
        (11.0, 0.0, 0, None),
        (10.0, 0.0, 1, None),
        (0.0, 0.0, 2, None),
    ] {
        let world = TileWorld::new(vec![level("here", 0.0, 0.0, 0), level("there", x, y, depth)]);
        let side = world.neighbours(&world.levels[0]).next().map(|(side, _)| side);
        assert_eq!(side, expected, "at {x}, {y}, {depth}");
    }
}

#[test]
fn walking_stays_on_a_storey_and_in_a_world() {
    let mut elsewhere = level("elsewhere", 5.0, 0.0, 0);
    elsewhere.world = "Other".into();
    let (loft, next) = (level("loft", 5.0, 0.0, 1), level("next", 5.0, 0.0, 0));
    let world = TileWorld::new(vec![elsewhere, loft, next, level("here", 0.0, 0.0, 0)]);
    let at = |x| world.level_at(&world.levels[3], vec2(x, 1.0)).map(|level| &*level.name);
    assert_eq!([9.0, 10.0, 15.0].map(at), [Some("here"), Some("next"), None]);
}
