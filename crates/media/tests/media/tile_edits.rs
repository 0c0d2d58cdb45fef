use std::{collections::BTreeMap, sync::Arc};

use greenroom_media::{
    Cell, Cells, Color, Grid, Image, Layer, LayerContent, Orientation, Rect, SpriteInstance,
    Stagger, TileBatch, TileEdits, TileError, TileMap, Tileset,
    glam::{IVec2, UVec2, Vec2, ivec2},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::json;

fn tileset(name: &str, tiles: [u32; 2], side: u32) -> Tileset {
    let image = Image::from_fn(UVec2::from(tiles) * side, |_| Color::WHITE).expect("it is valid");
    Tileset::from_sheet(name, Arc::new(image), [side, side])
}

fn cave() -> Tileset {
    tileset("cave", [4, 2], 8).with_class(0, "rock").with_class(5, "moss")
}

fn blank(side: u32, tilesets: Vec<Tileset>, layers: &[&str]) -> Arc<TileMap> {
    let grid = Grid::orthogonal([side, side], [8, 8]);
    Arc::new(TileMap::blank(grid, tilesets, layers.iter().copied()))
}

/// The same grid and tilesets, with these cells on the one layer `walls`.
fn with_cells(map: &TileMap, grid: Grid, cells: Cells) -> Arc<TileMap> {
    let layer = Layer::new("walls", LayerContent::Tiles(cells));
    Arc::new(TileMap::new(grid, map.tilesets().to_vec(), vec![layer]))
}

/// A square of rock. Tiles 9 and 10 overhang their cells.
fn solid(side: u32) -> Arc<TileMap> {
    let map = blank(side, vec![cave(), tileset("trees", [2, 1], 20)], &[]);
    let mut cells = Cells::default();
    (0..side as i32).for_each(|y| cells.set_row([0, y], &vec![Cell(1); side as usize]));
    with_cells(&map, *map.grid(), cells)
}

fn restored(edits: &TileEdits) -> TileEdits {
    serde_json::from_value(json!(edits)).expect("it reads what it wrote")
}

fn batches(map: &TileMap) -> Vec<Arc<[SpriteInstance]>> {
    let all = map.batches(0, Rect::new(Vec2::splat(-1e4), Vec2::splat(2e4)));
    let still = |batch: &TileBatch| match batch {
        TileBatch::Still(_, sprites) => sprites.clone(),
        TileBatch::Animated(_) => unreachable!("no tile is animated"),
    };
    all.map(still).collect()
}

#[test]
fn only_the_chunks_and_blocks_with_edits_are_new_also_after_a_restore() {
    let (file, mut edits) = (solid(128), TileEdits::default());
    assert!(Arc::ptr_eq(&edits.over(&file), &file));
    edits.edit(&file).clear("walls", [100, 3]).unwrap();
    let (drawn, revision) = (batches(&edits.over(&file)), edits.over(&file).revision());
    let earlier = restored(&edits);
    let new_chunks = |map: &TileMap| {
        batches(map).iter().zip(&drawn).filter(|(now, then)| !Arc::ptr_eq(now, then)).count()
    };

    edits.edit(&file).set("walls", [40, 70], "moss").unwrap();
    assert_eq!((drawn.len(), new_chunks(&edits.over(&file))), (16, 1));
    assert_eq!(edits.over(&file).changes_since(&revision), Some(vec![(0, ivec2(2, 4))]));

    assert_eq!(new_chunks(&earlier.over(&file)), 1);
    assert_eq!(earlier.over(&file).changes_since(&revision), Some(vec![]));
    assert_eq!(file.changes_since(&revision), Some(vec![(0, ivec2(6, 0))]));
    assert_eq!(edits.over(&solid(128)).changes_since(&revision), None);
}

#[test]
fn a_tile_that_is_set_back_is_no_edit() {
    let (file, mut edits) = (solid(4), TileEdits::default());
    let mut map = edits.edit(&file);
    map.clear("walls", [1, 1]).unwrap();
    map.set("walls", [1, 1], "rock").unwrap();
    map.clear("walls", [i32::MIN, i32::MAX]).unwrap();
    assert!(edits.is_empty());
    assert_eq!(json!(edits), json!({}));
}

#[test]
fn edits_outlast_new_layers_new_tilesets_and_a_wider_sheet() {
    let (old, mut edits) = (blank(8, vec![cave()], &["walls"]), TileEdits::default());
    let moss = old.find_tile("moss").unwrap().cell.flipped(true, false);
    edits.edit(&old).set("walls", [2, 3], moss).unwrap();

    let tilesets = vec![tileset("sea", [3, 3], 8), tileset("cave", [6, 2], 8)];
    let new = blank(8, tilesets, &["sky", "walls"]);
    let map = edits.over(&new);
    let tile = map.tile_at("walls", [2, 3]).unwrap();
    assert_eq!((&*tile.tileset.name, tile.id, tile.cell.flip_x()), ("cave", 7, true));
    assert!(map.tile_at("sky", [2, 3]).is_none() && edits.misfits(&new).is_empty());
}

#[test]
fn an_edit_that_does_not_fit_is_kept_and_listed_but_not_shown() {
    let (old, mut edits) = (blank(8, vec![cave()], &["walls"]), TileEdits::default());
    edits.edit(&old).set("walls", [6, 6], "moss").unwrap();
    let sea = || tileset("sea", [4, 2], 8);
    for (new, why) in [
        (blank(8, vec![cave()], &["rocks"]), "no tile layer `walls`"),
        (blank(8, vec![sea()], &["walls"]), "no tileset `cave`"),
        (blank(8, vec![cave(), cave()], &["walls"]), "several tilesets called `cave`"),
        (blank(8, vec![tileset("cave", [4, 1], 8), sea()], &["walls"]), "column 1 and row 1"),
        (blank(8, vec![tileset("cave", [1, 8], 8)], &["walls"]), "column 1 and row 1"),
        (blank(6, vec![cave()], &["walls"]), "[6, 6] is outside"),
    ] {
        assert_eq!(edits.over(&new).layers()[0].cells(), Some(&Cells::default()), "{why}");
        let [("walls", error)] = &edits.misfits(&new)[..] else { panic!("{why} is not listed") };
        assert!(error.to_string().contains(why), "{error}");
    }
    assert_eq!(restored(&edits).over(&old).tile_at("walls", [6, 6]).unwrap().class(), "moss");
}

#[test]
fn an_edit_that_fails_says_why_and_changes_nothing() {
    use TileError::*;
    let (file, mut edits) = (solid(4), TileEdits::default());
    let mut map = edits.edit(&file);
    assert!(
        matches!(map.clear("wals", [0, 0]), Err(NoLayer { help, .. }) if help == "it has `walls`")
    );
    assert!(matches!(map.set("walls", [0, 0], "lava"), Err(NoClass { .. })));
    assert!(matches!(map.set("walls", [0, 0], ("sea", 0)), Err(NoTileset { .. })));
    for id in [8, u32::MAX] {
        assert!(matches!(map.set("walls", [0, 0], ("cave", id)), Err(NoTile { .. })));
    }
    assert!(matches!(map.set("walls", [0, 0], Cell(11)), Err(NoTile { .. })));
    assert!(matches!(map.set("walls", [-1, 0], "moss"), Err(Outside { .. })));
    assert!(Arc::ptr_eq(&map, &file) && edits.is_empty());

    let endless = with_cells(&file, Grid { endless: true, ..*file.grid() }, Cells::default());
    let mut map = edits.edit(&endless);
    map.set("walls", [-Cells::REACH, Cells::REACH - 1], "moss").unwrap();
    assert!(matches!(map.set("walls", [Cells::REACH, 0], "moss"), Err(Outside { .. })));
    assert_eq!(restored(&edits), edits);
}

#[test]
fn damaged_edits_are_refused() {
    let read = |blocks| {
        let layer = json!({ "tiles": [], "blocks": blocks });
        serde_json::from_value::<TileEdits>(json!({ "walls": layer })).map_err(|it| it.to_string())
    };
    assert!(read(json!([[16, -32, [1, 1, 255, 0]]])).is_ok());
    for block in [
        json!([0, 0, [255, 1]]),
        json!([0, 0, [u32::MAX, 1]]),
        json!([0, 0, [256, 1, 7]]),
        json!([0, 0, [256, 2]]),
        json!([3, 0, [256, 1]]),
        json!([i32::MIN, 0, [256, 1]]),
    ] {
        assert!(read(json!([block])).unwrap_err().contains("in the layer `walls`, the block"));
    }
    let too_many = vec![json!([0, 0, []]); TileEdits::MAX_BLOCKS + 1];
    assert!(read(too_many.into()).unwrap_err().contains("more than 262144 blocks"));
}

#[test]
fn a_filled_region_is_saved_as_runs() {
    let (file, mut edits) = (blank(32, vec![cave()], &["walls"]), TileEdits::default());
    let mut map = edits.edit(&file);
    (0..32 * 16).for_each(|index| map.set("walls", [index % 32, index / 32], "moss").unwrap());
    let walls = json!({
        "tiles": [{ "tileset": "cave", "column": 1, "row": 1 }],
        "blocks": [[0, 0, [256, 2]], [16, 0, [256, 2]]],
    });
    assert_eq!(json!(edits), json!({ "walls": walls }));
}

/// Of any two sprites that overlap, which is in front.
fn stacking(map: &TileMap) -> BTreeMap<String, Vec<String>> {
    let sprites = batches(map).concat();
    let area = |it: &SpriteInstance| Rect::around([it.origin, it.origin + it.across + it.down]);
    let under = |(index, front): (usize, &SpriteInstance)| {
        let under = sprites[..index].iter().filter(|back| area(back).overlaps(area(front)));
        let mut under = Vec::from_iter(under.map(|back| format!("{back:?}")));
        under.sort();
        (format!("{front:?}"), under)
    };
    sprites.iter().enumerate().map(under).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The cells lie around the origin, where four blocks and four chunks meet.
    #[test]
    fn an_edited_map_is_the_map_that_was_painted_so(
        orientation in 0..3_usize,
        painted in vec((-3..3, -3..3, 1..3_u32), 0..12),
        changes in vec((-3..3, -3..3, 0..12_u32, any::<bool>()), 0..40),
    ) {
        let orientation = [
            Orientation::Orthogonal { leftward: true, upward: false },
            Orientation::Isometric,
            Orientation::Staggered(Stagger { columns: true, even: false }),
        ][orientation];
        let tiles = solid(1);
        let grid = Grid { orientation, endless: true, ..*tiles.grid() };
        let mut cells = Cells::default();
        painted.iter().for_each(|&(x, y, number)| cells.set([x, y], Cell(number)));
        let (original, file) = (cells.clone(), with_cells(&tiles, grid, cells.clone()));

        let mut edits = TileEdits::default();
        for (x, y, number, flip) in changes {
            let (mut map, at) = (edits.edit(&file), IVec2::new(x, y));
            let (revision, before) = (map.revision(), cells.get(at));
            match number {
                0 => map.clear("walls", at).map(|()| cells.set(at, Cell(0))),
                11 => map.reset("walls", at).map(|()| cells.set(at, original.get(at).unwrap_or_default())),
                _ => {
                    cells.set(at, Cell(number).flipped(flip, false));
                    map.set("walls", at, Cell(number).flipped(flip, false))
                }
            }?;
            let block = (cells.get(at) != before).then_some((0, at.div_euclid(IVec2::splat(16))));
            prop_assert_eq!(map.changes_since(&revision), Some(Vec::from_iter(block)));
            // Drawing fills the caches that the next edit must not leave stale.
            batches(&map);
        }

        let expected = with_cells(&tiles, grid, cells.clone());
        for map in [edits.over(&file), restored(&edits).over(&file)] {
            prop_assert_eq!(map.layers()[0].cells(), Some(&cells));
            prop_assert_eq!((map.extent(), stacking(&map)), (expected.extent(), stacking(&expected)));
        }
        prop_assert_eq!(file.layers()[0].cells(), Some(&original));

        let mut direct = TileEdits::default();
        for at in (0..36).rev().map(|index| ivec2(index % 6, index / 6) - 3) {
            direct.edit(&file).set("walls", at, cells.get(at).unwrap_or_default())?;
        }
        prop_assert_eq!(json!(direct), json!(edits));
    }
}
