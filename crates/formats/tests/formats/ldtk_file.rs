//! Builds LDtk projects.

use greenroom_formats::LdtkLoader;
use greenroom_media::{TileMap, TileWorld};
use serde_json::{Value, json};

use crate::files::Files;

pub(crate) fn files() -> Files {
    Files::default().image("art/tiles.png", [32, 16]).image("sky.png", [4, 2])
}

pub(crate) fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub(crate) fn project(levels: Value) -> Value {
    let values = json!([
        { "value": 1, "identifier": "dirt", "color": "#FF0000" },
        { "value": 2, "identifier": "Rope_ladders" },
        { "value": 7, "identifier": "plank", "groupUid": 1 }
    ]);
    json!({
        "worldLayout": "Free",
        "levels": levels,
        "defs": {
            "layers": [
                { "uid": 1 },
                { "uid": 2, "intGridValues": values,
                  "intGridValuesGroups": [{ "uid": 1, "identifier": "oneWayPlatforms" }] },
                { "uid": 3, "parallaxFactorX": 0.25, "intGridValues": [{ "identifier": "fog" }] }
            ],
            "entities": [{ "uid": 4, "identifier": "Door", "tags": ["exit"], "tileRenderMode": "FitInside" }],
            "tilesets": [
                { "uid": 5, "identifier": "Cave", "relPath": "art\\tiles.png", "tileGridSize": 8,
                  "enumTags": [{ "enumValueId": "Solid", "tileIds": [1] }],
                  "customData": [{ "tileId": 1, "data": "hot" }] },
                { "uid": 6, "identifier": "Icons", "relPath": null, "tileGridSize": 16 },
                { "uid": 7, "identifier": "Unused", "relPath": "gone.png", "tileGridSize": 16 }
            ],
            "enums": [{ "identifier": "Key", "values": [{ "id": "Brass" }, { "id": "Iron" }] }],
            "externalEnums": [{ "identifier": "Mood", "values": [{ "id": "Calm" }] }]
        }
    })
}

pub(crate) fn level(name: &str, layers: Value) -> Value {
    json!({ "identifier": name, "iid": format!("id-{name}"), "pxWid": 16, "pxHei": 16, "layerInstances": layers })
}

fn layer(name: &str, kind: &str, more: Value) -> Value {
    let layer = json!({ "__identifier": name, "__type": kind, "layerDefUid": 1 });
    with(with(layer, json!({ "__gridSize": 8, "__cWid": 2, "__cHei": 2 })), more)
}

pub(crate) fn tile_layer(tiles: Value) -> Value {
    layer("Floor", "Tiles", json!({ "__tilesetDefUid": 5, "gridTiles": tiles }))
}

pub(crate) fn int_grid(values: Value) -> Value {
    layer("Collisions", "IntGrid", json!({ "layerDefUid": 2, "intGridCsv": values }))
}

pub(crate) fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

/// A layer with one door, whose bottom middle is at (9, 16).
pub(crate) fn door(iid: &str, fields: Value) -> Value {
    let door = json!({
        "__identifier": "Door", "iid": iid, "defUid": 4, "px": [8, 16], "__pivot": [0.5, 1],
        "width": 8, "height": 12, "fieldInstances": fields,
        "__tile": { "tilesetUid": 5, "x": 8, "y": 0, "w": 8, "h": 16 }
    });
    layer("Things", "Entities", json!({ "__pxTotalOffsetX": 1, "entityInstances": [door] }))
}

/// A level with something of each kind.
pub(crate) fn everything() -> String {
    let fields = json!([
        field("route", "Array<Point>", json!([{ "cx": 1, "cy": 0 }])),
        field("to", "EntityRef", json!({ "entityIid": "a" }))
    ]);
    let tiles =
        json!([{ "px": [0, 0], "src": [8, 0], "f": 1 }, { "px": [3, 2], "src": [0, 8], "a": 0.5 }]);
    let layers = json!([door("a", fields), int_grid(json!([1, 0, 2, 7])), tile_layer(tiles)]);
    let place = json!({ "topLeftPx": [0, 4], "scale": [4, 4], "cropRect": [0, 0, 4, 2] });
    let more = json!({ "bgRelPath": "sky.png", "__bgPos": place, "worldX": 0, "worldDepth": 0 });
    format!("{:#}", project(json!([with(level("Hall", layers), more)])))
}

pub(crate) fn load(project: &Value) -> TileWorld {
    let mut files = files();
    let world = files.load(LdtkLoader, project.to_string()).unwrap();
    assert_eq!(files.warnings, [""; 0]);
    world
}

pub(crate) fn map_of(level: Value) -> TileMap {
    (*load(&project(json!([level]))).levels[0].map).clone()
}
