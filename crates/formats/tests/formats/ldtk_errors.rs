use greenroom_formats::LdtkLoader;
use serde_json::{Value, json};

use crate::ldtk_file::*;

fn one(layer: Value) -> Value {
    project(json!([level("A", json!([layer]))]))
}

#[test]
fn an_empty_project_has_no_levels() {
    assert!(
        load(&json!({ "defs": { "layers": [], "tilesets": [] }, "levels": [] })).levels.is_empty()
    );
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    let file = everything();
    for (from, to, marker, expected) in [
        ("\"IntGrid\"", "\"Voxels\"", "Voxels", "unknown variant `Voxels`"),
        ("\"cx\": 1", "\"cx\": \"one\"", "\"one\"", "invalid type: string"),
        (
            "\"layerDefUid\": 2",
            "\"layerDefUid\": 9",
            "\"Collisions",
            "the project defines no layer",
        ),
        ("\"defUid\": 4", "\"defUid\": 9", "\"Things", "the project defines no entity `Door`"),
        (
            "\"__cWid\": 2",
            "\"__cWid\": 3",
            "\"Collisions",
            "`Collisions` has 4 values for 3x2 cells",
        ),
        ("\"value\": 7", "\"value\": 7000000", "\"Collisions", "the limit is 1048576"),
        ("\"intGridCsv\"", "\"intGrid\"", "\"Collisions", "an IntGrid from before LDtk 0.8"),
        ("sky.png", "sea.png", "sea.png", "cannot use `sea.png`"),
        ("tiles.png", "tile.png", "tile.png", "cannot use `art/tile.png`"),
    ] {
        let file = file.replace(from, to);
        let line = file.lines().position(|line| line.contains(marker)).unwrap() + 1;
        let refusal = files().refusal(LdtkLoader, file);
        assert!(
            refusal.contains(&format!("art/file:{line}:")) && refusal.contains(expected),
            "{refusal}"
        );
    }
}

#[test]
fn a_level_file_is_named_in_its_own_errors() {
    let stub = with(level("A", Value::Null), json!({ "externalRelPath": "w/a.ldtkl" }));
    let file = project(json!([stub])).to_string();
    assert!(files().refusal(LdtkLoader, &file).contains("cannot use `w/a.ldtkl`"));
    let refusal = files().text("w/a.ldtkl", "{\n\"pxWid\": -1 }").refusal(LdtkLoader, &file);
    assert!(refusal.starts_with("[damaged] art/w/a.ldtkl:2:"), "{refusal}");
}

#[test]
fn a_short_file_cannot_ask_for_much_memory() {
    let coarse = with(int_grid(json!([1, 1, 1, 1])), json!({ "__gridSize": 30000 }));
    let fine = with(int_grid(json!([0, 0, 0, 0])), json!({ "__gridSize": 1 }));
    let place = json!({ "topLeftPx": [0, 0], "scale": [1e4, 1e4], "cropRect": [0, 0, 4, 2] });
    let sky = json!({ "pxWid": 16384, "pxHei": 16384, "bgRelPath": "sky.png", "__bgPos": place });
    for (file, what) in [
        (project(json!([level("A", json!([fine, coarse]))])), "cells in all the layers"),
        (
            project(json!([with(level("A", json!([])), json!({ "pxWid": 1 << 30 }))])),
            "along a side",
        ),
        (project(json!([with(level("A", json!([])), sky)])), "bytes copied"),
        (one(tile_layer(vec![json!({ "px": [0, 0], "src": [0, 0] }); 257].into())), "on top of"),
    ] {
        let memory = allocation_counter::measure(|| {
            let refusal = files().refusal(LdtkLoader, file.to_string());
            assert!(refusal.starts_with("[limit]") && refusal.contains(what), "{refusal}");
        });
        assert!(memory.bytes_max < 4 << 20, "{memory:?}");
    }
}

#[test]
fn what_is_left_out_gives_one_warning() {
    let tiles =
        |x| tile_layer(json!([{ "px": [0, 0], "src": [x, 0] }, { "px": [8, 0], "src": [x, 0] }]));
    let with_field = |kind, value| door("a", json!([field("f", kind, value)]));
    for (layer, expected) in [
        (tiles(32), "from beyond the image of `Cave`"),
        (with(tiles(0), json!({ "__tilesetDefUid": 6 })), "built into LDtk"),
        (int_grid(json!([3, 3, 0, 0])), "does not define its value 3"),
        (with_field("EntityRef", json!({ "entityIid": "z" })), "`z`, which no level has"),
        (with_field("Curve", json!(1)), "the type `Curve`"),
    ] {
        let mut files = files();
        files.load(LdtkLoader, one(layer).to_string()).unwrap();
        assert!(
            matches!(&files.warnings[..], [it] if it.contains(expected)),
            "{:?}",
            files.warnings
        );
    }
}
