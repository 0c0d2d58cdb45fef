//! Which JSON is a map, and what is said of a bad one.

use std::sync::Arc;

use greenroom_abstractions::{Asset, AssetData, Bytes, LoadContext, LoadError, Loader};
use greenroom_formats::{JsonLoader, TiledLoader};
use greenroom_media::{Name, TileMap};

use crate::{
    atlas,
    files::{Files, from_windows},
    tiled::{self, files},
    tiled_forms::{CHEST, LEVEL, OLD_WALLS, WALLS, map},
};

/// Files that are all there already, around a map with a name.
struct Named(&'static str, Files);

impl LoadContext for Named {
    fn path(&self) -> &str {
        self.0
    }

    fn read(&mut self, path: &str) -> Result<Arc<[u8]>, LoadError> {
        self.1.read(path)
    }

    fn list(&mut self, _: &str, _: &str) -> Result<Vec<String>, LoadError> {
        Ok(Vec::new())
    }

    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError> {
        self.1.dependency_data(path)
    }

    fn warn(&mut self, _: String) {}
}

#[test]
fn a_map_is_told_from_other_json() {
    for map in [tiled::LEVEL, LEVEL, &from_windows(LEVEL), &map(r#""layers": []"#), &LEVEL[..99]] {
        assert!(TiledLoader.accepts(map.as_bytes()), "{map}");
    }
    let own = r#"{"type": "map", "layers": [], "tilewidth": 8, "tileheight": 8}"#;
    for other in [atlas::SHEET, WALLS, OLD_WALLS, CHEST, own, "// Data\n{}", "[1,]", "3"] {
        assert!(!TiledLoader.accepts(other.as_bytes()), "{other}");
    }
}

#[test]
fn broken_data_gets_the_error_that_it_would_without_maps() {
    for json in ["", "{\"a\": 1,\n \"b\" 2}", "<html>", "lives: 3", "[1, NaN]"] {
        let mut context = Named("data.JSON", Files::default());
        let errors = [
            TiledLoader.load(json.as_bytes(), &mut context).err(),
            JsonLoader.load(json.as_bytes(), &mut context).err(),
        ];
        let [as_map, as_data] = errors.map(|error| match error {
            Some(LoadError::Failed(report)) => report.to_string(),
            _ => panic!("`{json}` should be refused"),
        });
        assert_eq!(as_map, as_data);
    }
}

#[test]
fn a_map_named_json_is_also_plain_data() {
    let (mut files, typed) = (files(), from_windows(&format!("/* One */{LEVEL}")));
    let data = files.load(JsonLoader, &typed).unwrap();
    files.load(TiledLoader, &typed).unwrap();
    let kept = |path| TiledLoader.load(typed.as_bytes(), &mut Named(path, files.clone())).ok();
    let [json, tmj] = ["art/a.json", "art/a.tmj"].map(|it| AssetData::new(kept(it).unwrap()));
    assert_eq!(*Bytes::TRANSFER.receive(Name::new("a.json"), &json).unwrap(), data);
    assert!(json.get::<TileMap>().is_some() && tmj.get::<Bytes>().is_none());
}

#[test]
fn a_mistake_gives_its_line_and_column() {
    for (from, to, expected) in [
        ("650, 4", "650 4", "[syntax] art/file:12:17: expected `,` or `]`"),
        ("650, 4", "650, -4", "[damaged] art/file:12:18: `-4` is not a tile's number"),
        ("650, 4", "650", "[damaged] art/file:11:47: 2x2 cells need 4 values, but there are 3"),
        ("2.5", "[2]", "[damaged] art/file:10:80: `offsety` should be a number, not `[2]`"),
        ("\"width\": 2, ", "", "[damaged] art/file:1:1: this map has no `width`"),
        ("\"map\"", "\"tileset\"", "[damaged] art/file:1:10: expected a map, found tileset"),
        ("\"imagelayer\"", "\"sky\"", "[unsupported] art/file:20:12: a layer of type `sky`"),
        ("{\"x\": 4, \"y\": 0}", "4", "[damaged] art/file:19:36: expected an object, found `4`"),
        ("\"value\": 7", "\"value\": 7.5", "[damaged] art/file:16:61: `7.5` is not a value of"),
        ("chest.tx", "box.tj", "[dependency] art/file:15:43: cannot use `templates/box.tj`"),
    ] {
        let refusal = files().refusal(TiledLoader, LEVEL.replace(from, to));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn an_image_that_is_not_in_its_folder_is_found_beside_the_map() {
    let level = LEVEL.replace("sets/walls.png", "../../Desktop/sky.png");
    let mut beside = files().image("sky.png", [4, 4]);
    beside.load(TiledLoader, &level).unwrap();
    let warning = "there is no `../../Desktop/sky.png`, so `sky.png` beside the map is used";
    assert!(beside.warnings.iter().any(|it| it == warning), "{:?}", beside.warnings);
    assert!(!beside.dependencies.contains("../../Desktop/sky.png"));
    assert!(files().refusal(TiledLoader, &level).contains("cannot use `../../Desktop/sky.png`"));
}

#[test]
fn excess_is_refused() {
    let nested = |open: &str, close: &str| open.repeat(2000) + &close.repeat(2000);
    let groups = nested(r#"{"type": "group", "layers": ["#, "]}");
    let classes = nested(r#"{"a": {}, "b": "#, "}").replace(": }", ": 1}");
    for json in [
        map(&format!(r#""layers": [{groups}]"#)),
        map(&format!(r#""layers": [], "properties": {classes}"#)),
        LEVEL.replace("\"width\": 2, \"height\": 2", "\"width\": 60000, \"height\": 60000"),
    ] {
        let refusal = files().refusal(TiledLoader, json);
        assert!(refusal.starts_with("[limit]"), "{refusal}");
    }
}
