//! One map in XML, in JSON and in the JSON of older versions.

use base64::prelude::{BASE64_STANDARD, Engine};
use greenroom_formats::TiledLoader;
use greenroom_media::{LayerContent, TileMap};

use crate::{
    aseprite_file::{dwords, zlib},
    files::{Files, from_windows},
    tiled, tiled_project,
};

pub(crate) const LEVEL: &str = r##"{"type": "map", "orientation": "orthogonal",
 "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8.0, "backgroundcolor": "#80ff0000",
 "properties": [
  {"name": "story", "type": "string", "value": "two\nlines"},
  {"name": "boss", "type": "class", "value": {"hp": 9}},
  {"name": "stops", "type": "list", "value": [{"type": "float", "value": 0.5}]}],
 "tilesets": [{"firstgid": 1, "source": "sets\\walls.tsx"}],
 "layers": [
  {"type": "group", "name": "world", "offsetx": -4, "opacity": 0.5, "parallaxx": 0.5, "layers": [
   {"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "offsety": 2.5,
    "opacity": 0.5, "parallaxx": 0.5, "data": [1, 0,
     2147483650, 4]}]},
  {"type": "objectgroup", "name": "things", "offsetx": 10, "properties": null, "objects": [
   {"id": 1, "name": "door", "type": "", "gid": 2, "x": 8, "y": 16, "ellipse": false},
   {"id": 2, "name": "chest", "template": "templates\/chest.tx", "x": 0, "y": 8, "height": 4,
    "properties": [{"name": "gold", "type": "int", "value": 7},
     {"name": "key", "type": "object", "value": 1}]},
   {"id": 3, "name": "path", "x": 1, "y": 1, "rotation": 90,
    "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 0}]}]},
  {"type": "imagelayer", "name": "sky", "repeatx": true, "image": "sets/walls.png",
   "transparentcolor": "#010000"}]}"##;

pub(crate) const WALLS: &str = r#"{"type": "tileset", "name": "walls", "image": "walls.png",
 "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "tiles": [{"id": 1, "type": "door",
  "properties": [{"name": "creak", "type": "file", "value": "creak.ogg"}],
  "objectgroup": {"objects": [{"x": 1, "y": 2, "width": 3, "height": 4, "ellipse": true}]},
  "animation": [{"tileid": 0, "duration": 100}, {"tileid": 3, "duration": 200}]}]}"#;

pub(crate) const OLD_WALLS: &str = r#"{"name": "walls", "image": "walls.png", "properties": {},
 "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2,
 "tileproperties": {"1": {"creak": "creak.ogg"}}, "tilepropertytypes": {"1": {"creak": "file"}},
 "tiles": {"1": {"type": "door",
  "objectgroup": {"objects": [{"x": 1, "y": 2, "width": 3, "height": 4, "ellipse": true}]},
  "animation": [{"tileid": 0, "duration": 100}, {"tileid": 3, "duration": 200}]}}}"#;

pub(crate) const CHEST: &str = r#"{"type": "template",
 "tileset": {"firstgid": 1, "source": "../props.tsx"},
 "object": {"class": "loot", "gid": 6, "width": 12, "height": 12, "properties": [
  {"name": "gold", "type": "int", "value": 1}, {"name": "locked", "type": "bool", "value": true}]}}"#;

/// Everything in a map. `Debug` leaves out cells and pixels.
pub(crate) fn contents(map: &TileMap) -> String {
    let mut all = format!("{map:#?}");
    for layer in map.layers() {
        all.extend(layer.cells().iter().flat_map(|it| it.iter()).map(|it| format!("{it:?}")));
        if let LayerContent::Image { image: Some(image), .. } = &layer.content {
            all += &format!("{:?}", image.pixels());
        }
    }
    all
}

fn loaded(mut files: Files, map: &str) -> (String, Vec<String>) {
    (contents(&files.load(TiledLoader, map).unwrap()), files.warnings)
}

/// The counterpart of [`tiled::map`].
pub(crate) fn map(fields: &str) -> String {
    format!(
        r#"{{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 4, "orientation": "orthogonal",
        "tilesets": [{{"firstgid": 1, "source": "sets/walls.tsx"}}], {fields}}}"#
    )
}

#[test]
fn every_mix_of_the_forms_gives_one_map() {
    let expected = loaded(tiled::files(), tiled::LEVEL);
    let by_hand = from_windows(&format!("// A level\n{}", LEVEL.replace("]}]},", "],}]},")));
    for level in [tiled::LEVEL, LEVEL, &by_hand] {
        for walls in [tiled::WALLS, WALLS, OLD_WALLS] {
            for chest in [tiled::CHEST, CHEST] {
                let files =
                    tiled::files().text("sets/walls.tsx", walls).text("templates/chest.tx", chest);
                assert_eq!(loaded(files, level), expected, "{level}\n{walls}\n{chest}");
            }
        }
    }
}

#[test]
fn cells_may_be_packed_or_in_chunks() {
    let cells = dwords(&[1, 2, 3, 4]);
    let [plain, packed] = [cells.clone(), zlib(&cells)].map(|it| BASE64_STANDARD.encode(it));
    let expected = tiled::map("", &tiled::layer(r#"encoding="csv""#, "1,2,3,4"));
    let chunk = |data| format!(r#""chunks": [{{"width": 2, "height": 2, "data": {data}}}]"#);
    for data in [
        format!(r#""encoding": "base64", "compression": "", "data": "{plain}""#),
        format!(r#""encoding": "base64", "compression": "zlib", "data": "{packed}""#),
        format!(r#""compression": "zlib", {}"#, chunk(format!("{packed:?}"))),
        chunk("[1, 2.0, 3, 4]".into()),
    ] {
        let layer = r#""type": "tilelayer", "name": "a", "width": 2, "height": 2"#;
        let json = map(&format!(r#""layers": [{{{layer}, {data}}}]"#));
        assert_eq!(loaded(tiled::files(), &json), loaded(tiled::files(), &expected), "{data}");
    }
}

#[test]
fn old_properties_have_the_types_that_are_listed_or_that_they_look_like() {
    let json = map(r##""layers": [], "propertytypes": {"mass": "float", "glow": "color"},
        "properties": {"mass": 2, "glow": "#ff00ff00", "solid": true, "lives": "3"}"##);
    let xml = r##"<properties><property name="mass" type="float" value="2"/>
        <property name="glow" type="color" value="#ff00ff00"/><property name="lives" value="3"/>
        <property name="solid" type="bool" value="true"/></properties>"##;
    assert_eq!(loaded(tiled::files(), &json), loaded(tiled::files(), &tiled::map("", xml)));
}

#[test]
fn the_members_of_a_class_get_their_types_from_the_project() {
    let project = tiled_project::PROJECT.replace(r#"["object", "tile"]"#, r#"["property"]"#);
    let files = || tiled::files().text("a.tiled-project", &project);
    let json = map(r##""layers": [], "properties": [{"name": "a", "type": "class",
        "propertytype": "bat", "value": {"speed": 3, "prey": 4, "cry": "x/../y.ogg",
        "stats": {"glow": "#ff0000ff"}}}]"##);
    let xml = r##"<properties><property name="a" type="class" propertytype="bat"><properties>
        <property name="speed" type="float" value="3"/><property name="prey" type="object" value="4"/>
        <property name="cry" type="file" value="y.ogg"/>
        <property name="stats" type="class" propertytype="Stats"><properties>
        <property name="glow" type="color" value="#ff0000ff"/></properties></property>
        </properties></property></properties>"##;
    assert_eq!(loaded(files(), &json), loaded(files(), &tiled::map("", xml)));
}

#[test]
fn text_keeps_its_style_when_objects_are_sorted() {
    let json =
        map(r##""layers": [{"type": "objectgroup", "objects": [{"y": 9, "text": {"text": "Hi",
        "pixelsize": 9, "color": "#ff0000", "wrap": true, "halign": "center", "valign": "bottom"}},
        {"y": 1}]}]"##);
    let xml = r##"<objectgroup><object y="9"><text pixelsize="9" color="#ff0000" wrap="1"
        halign="center" valign="bottom">Hi</text></object><object y="1"/></objectgroup>"##;
    assert_eq!(loaded(tiled::files(), &json), loaded(tiled::files(), &tiled::map("", xml)));
    let style = tiled::files().load(TiledLoader, json).unwrap().layers()[0].text_styles[&1];
    assert_eq!((style.size, style.wrap, style.align.to_array()), (9.0, true, [0.5, 1.0]));
    assert_eq!(style.color.to_bytes(), [255, 0, 0, 255]);
}
