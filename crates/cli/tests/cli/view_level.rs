use greenroom::media::{Color, Image};
use greenroom_tests::Comparison;
use serde_json::json;

use crate::{
    fixtures::{self, BLUE, RED},
    rig::{Folder, GL1, GL2},
};

const CLEAR: Color = Color::TRANSPARENT;

/// `First` is a red tile, a gap and a blue entity. `Second` is a red tile under a shifted blue one.
/// Both have a red image behind them.
fn project() -> Folder {
    let level = |name, width, tiles, entities| {
        json!({
            "identifier": name, "pxWid": width, "pxHei": 4, "__bgColor": "#00FF00",
            "bgRelPath": "red.png",
            "__bgPos": { "topLeftPx": [0, 0], "scale": [width, 4], "cropRect": [0, 0, 1, 1] },
            "layerInstances": [
                { "__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 4,
                  "__cWid": 3, "__cHei": 1, "entityInstances": entities },
                { "__identifier": "Floor", "__type": "Tiles", "layerDefUid": 2, "__gridSize": 4,
                  "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 3, "gridTiles": tiles }
            ]
        })
    };
    let (red, blue) =
        (json!({ "px": [0, 0], "src": [0, 0] }), json!({ "px": [2, 0], "src": [4, 0] }));
    let entity = json!({
        "__identifier": "Gem", "defUid": 4, "px": [8, 0], "width": 4, "height": 4,
        "__tile": { "tilesetUid": 3, "x": 4, "y": 0, "w": 4, "h": 4 }
    });
    let project = json!({
        "defs": {
            "layers": [{ "uid": 1 }, { "uid": 2 }],
            "tilesets": [{ "uid": 3, "identifier": "T", "relPath": "tiles.png", "tileGridSize": 4 }],
            "entities": [{ "uid": 4 }]
        },
        "levels": [
            level("First", 12, json!([red]), json!([entity])),
            level("Second", 10, json!([red, blue]), json!([]))
        ]
    });
    let folder = Folder::new();
    folder.png("tiles.png", &fixtures::tiles());
    folder.png("red.png", &fixtures::red());
    folder.file("a.ldtk", project.to_string());
    folder
}

#[test]
fn a_level_is_drawn_at_its_own_size_on_a_transparent_ground() {
    let folder = project();
    for device in [&GL1, &GL2].into_iter().filter(|device| device.is_there()) {
        for (flags, stripes) in [
            ("", &[RED, RED, CLEAR, CLEAR, BLUE, BLUE][..]),
            ("--no-objects", &[RED, RED, CLEAR, CLEAR, CLEAR, CLEAR][..]),
            ("--level Second", &[RED, BLUE, BLUE, CLEAR, CLEAR][..]),
            ("--level Second --size 10x4", &[RED, BLUE, BLUE, RED, RED][..]),
        ] {
            let (shot, _) = device.view(&folder, &format!("a.ldtk {flags}"));
            let size = [stripes.len() as u32 * 2, 4];
            let expected = Image::from_fn(size, |at| stripes[at.x as usize / 2]).unwrap();
            Comparison::new(&shot, &expected, 0).assert_at_most(0, &format!("a level {flags}"));
        }
    }
}

#[test]
fn a_level_that_is_not_there_is_an_error() {
    let folder = project();
    folder.file("empty.ldtk", r#"{ "defs": {}, "levels": [] }"#);
    for (args, parts) in [
        ("a.ldtk --level Secnd", ["has no level `Secnd`", "did you mean `Second`?"]),
        ("a.ldtk --level Attic", ["has no level `Attic`", "`First`, `Second`"]),
        ("red.png --level First", ["has no level `First`", "LDtk"]),
        ("empty.ldtk", ["has no levels", "nothing to show"]),
    ] {
        folder.run(&format!("view {args} --headless --frames 1")).exits(1).says(&parts);
    }
}
