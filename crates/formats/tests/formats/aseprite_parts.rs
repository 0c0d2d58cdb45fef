//! User data, tilesets in other files, and chosen layers.

use greenroom_formats::AsepriteLoader;
use greenroom_media::{Atlas, Color, Property};

use crate::{aseprite::reds, aseprite_file::*, files::Files};

fn text(text: &str) -> Vec<u8> {
    block(0x2020, &[dwords(&[1]), string(text)])
}

/// Each has a name, a type and the bytes of its value.
fn map(properties: &[(&str, u16, Vec<u8>)]) -> Vec<u8> {
    let each = properties.iter().flat_map(|it| [string(it.0), words(&[it.1]), it.2.clone()]);
    dwords(&[properties.len() as u32]).into_iter().chain(each.flatten()).collect()
}

fn properties(extension: u32, map: Vec<u8>) -> Vec<u8> {
    block(0x2020, &[dwords(&[6]), vec![255, 0, 0, 255], dwords(&[0, 1, extension]), map])
}

fn external(name: &str) -> Vec<u8> {
    block(0x2008, &[dwords(&[1, 0, 0, 7]), vec![1; 8], string(name)])
}

/// A row of four pixels, one on each layer: `body`, `gear/sword`, a hidden `gear/hat`, and `cape`.
pub(crate) fn knight() -> Vec<u8> {
    let dot = |layer, x| Cel(layer, [x, 0], 255, 0).pixels([1, 1], &[layer as u8 + 1, 0, 0, 255]);
    let mixed = [dwords(&[2]), words(&[0, 1]), vec![1], words(&[13]), string("two")].concat();
    let values = map(&[
        ("damage", 2, vec![-3i8 as u8]),
        ("weight", 10, dwords(&[0x18000])),
        ("grip", 14, dwords(&[4, 5])),
        ("mixed", 17, mixed),
        ("even", 17, [dwords(&[2]), words(&[5, 8, 9])].concat()),
        ("inner", 18, map(&[("id", 19, (0..16).collect())])),
    ]);
    let first = vec![
        external("me/tool"),
        palette(2, 0),
        text("sprite"),
        block(0x2018, &[words(&[2, 0, 0, 0, 0]), one_tag("rest"), one_tag("hit")]),
        block(0x2020, &[dwords(&[0])]),
        text("tag"),
        named_layer("body", VISIBLE, IMAGE, 0),
        named_layer("gear", VISIBLE, GROUP, 0),
        named_layer("sword", VISIBLE, IMAGE, 1),
        properties(0, values),
        named_layer("hat", 0, IMAGE, 1),
        named_layer("cape", VISIBLE, IMAGE, 0),
        properties(7, map(&[("on", 1, vec![1])])),
        slice("hand", [0, 0, 1, 1], [0, 0]),
        text("slice"),
        dot(0, 0),
        dot(2, 1),
        dot(3, 2),
        block(0x2006, &[vec![0; 36]]),
        text("cel"),
        dot(4, 3),
    ];
    file([4, 1], 32, 3, &[first, vec![Cel::on(3).link(0)], vec![]])
}

fn one_tag(name: &str) -> Vec<u8> {
    [vec![0; 17], string(name)].concat()
}

#[test]
fn user_data_belongs_to_the_part_before_it() {
    let mut files = Files::default();
    let data = files.load(AsepriteLoader, knight()).unwrap().user_data;
    let texts = [&data.sprite, &data.tags["hit"], &data.slices["hand"]].map(|it| &it.text);
    assert_eq!(texts, ["sprite", "tag", "slice"]);
    let cels = [0, 1, 2].map(|frame| data.cel("gear/hat", frame).map(|it| &*it.text));
    assert_eq!(cels, [Some("cel"), Some("cel"), None]);
    assert_eq!((data.tags.len(), data.layers.len(), data.cels.len()), (1, 2, 1));
    assert_eq!(files.warnings, [""; 0]);
}

#[test]
fn properties_keep_their_types() {
    let layers = Files::default().load(AsepriteLoader, knight()).unwrap().user_data.layers;
    assert_eq!(layers["gear/sword"].color, Some(Color::hex(0xFF0000)));
    let sword = &layers["gear/sword"].properties;
    assert_eq!((sword.int("damage"), sword.float("weight")), (Some(-3), Some(1.5)));
    assert_eq!(sword.class("grip").unwrap().int("y"), Some(5));
    let list = |items: [Property; 2]| Some(Property::List(items.into()));
    let mixed = [Property::Bool(true), Property::Text("two".into())];
    assert_eq!(sword.get("mixed").cloned(), list(mixed));
    assert_eq!(sword.get("even").cloned(), list([8, 9].map(Property::Int)));
    let id = sword.class("inner").unwrap().text("id");
    assert_eq!(id, Some("00010203-0405-0607-0809-0a0b0c0d0e0f"));
    assert_eq!(layers["cape"].properties.class("me/tool").unwrap().bool("on"), Some(true));
}

#[test]
fn bad_user_data_is_left_out_with_a_warning() {
    let deep = (0..100).fold(map(&[]), |inner, _| map(&[("in", 18, inner)]));
    let long = [dwords(&[1 << 20]), words(&[1]), vec![0; 1 << 20]].concat();
    let cases = [
        (deep, "the limit is 64 properties"),
        (map(&[("long", 17, long)]), "bytes of user data"),
        (map(&[("new", 99, vec![])]), "unknown type 99"),
        (map(&[("short", 8, vec![0])]), "cut short"),
    ];
    for (map, expected) in cases {
        let chunks = vec![named_layer("body", VISIBLE, IMAGE, 0), properties(0, map)];
        let mut files = Files::default();
        let atlas = files.load(AsepriteLoader, file([1, 1], 32, 1, &[chunks])).unwrap();
        assert!(atlas.user_data.layers.is_empty());
        let warning = &files.warnings[0];
        assert!(warning.contains("`body`") && warning.contains(expected), "{warning}");
    }
}

/// Two tiles of one pixel, from tileset `id` of another file.
fn linked(path: &str, id: u32) -> Vec<u8> {
    let head = [dwords(&[0, 5, 2]), words(&[1, 1, 1]), vec![0; 14], string(""), dwords(&[7, id])];
    let layer = layer(VISIBLE, TILEMAP, 0, 0, 255);
    file(
        [2, 1],
        32,
        1,
        &[vec![external(path), block(0x2023, &head), layer, Cel::on(0).tiles(&[0, 1])]],
    )
}

#[test]
fn a_tileset_may_be_in_another_file() {
    let tiles =
        |depth| file([1, 1], depth, 1, &[vec![tileset(2, [1, 1], &[0, 0, 0, 0, 9, 0, 0, 255])]]);
    let mut files = Files::default().text("set.ase", tiles(32)).text("grey.ase", tiles(16));
    for path in ["set.ase", "C:\\art\\set.ase"] {
        assert_eq!(reds(&files.load(AsepriteLoader, linked(path, 0)).unwrap(), 0), [0, 9]);
    }
    let refusal = files.refusal(AsepriteLoader, linked("set.ase", 3));
    assert!(refusal.contains("`set.ase`") && refusal.contains("has no tileset 3"), "{refusal}");
    assert!(files.refusal(AsepriteLoader, linked("grey.ase", 0)).starts_with("[unsupported]"));
    let missing = files.load(AsepriteLoader, linked("gone.ase", 0)).unwrap_err();
    assert_eq!(missing.to_string(), "cannot use the tileset in `gone.ase`");
}

pub(crate) fn choosing() -> Files {
    Files::default().at("art/armed.aseprite-layers").text("knight.ase", knight())
}

fn chosen(lists: &str) -> Atlas {
    choosing().load(AsepriteLoader, format!(r#"{{ "sprite": "knight.ase", {lists} }}"#)).unwrap()
}

#[test]
fn only_the_chosen_layers_are_drawn() {
    assert_eq!(reds(&chosen(""), 0), [1, 3, 0, 5]);
    assert_eq!(reds(&chosen(r#""only": ["gear"]"#), 0), [0, 3, 0, 0]);
    assert_eq!(reds(&chosen(r#""only": ["hat", "body"]"#), 0), [1, 0, 4, 0]);
    assert_eq!(reds(&chosen(r#""except": ["gear/sword", "cape"]"#), 0), [1, 0, 0, 0]);
    let atlas = chosen(r#""only": ["gear/hat", "cape"], "except": ["gear"]"#);
    assert_eq!((reds(&atlas, 0), atlas.clips.len()), (vec![0, 0, 0, 5], 2));
}

#[test]
fn a_wrong_choice_names_its_place_and_the_layers() {
    let wrong = "{ \"sprite\": \"knight.ase\",\n\"only\": [\"word\"] }";
    let report = choosing().load(AsepriteLoader, wrong).unwrap_err();
    assert_eq!(report.to_string(), "art/armed.aseprite-layers:2:10: cannot use `word`");
    assert!(report.help().unwrap().to_string().ends_with("`gear/sword`, `gear/hat`, `cape`"));
    let refusal = |text: String| choosing().refusal(AsepriteLoader, text);
    assert!(refusal(wrong.replace("only", "layers")).contains("unknown field `layers`"));
    assert!(refusal(wrong.replace("knight", "page")).contains(":1:13: cannot use `page.ase`"));
}

#[test]
fn a_chosen_sprite_finds_its_tileset_from_its_own_folder() {
    let tiles = file([1, 1], 32, 1, &[vec![tileset(2, [1, 1], &[255; 8])]]);
    let mut files = choosing().text("in/set.ase", tiles).text("in/map.ase", linked("set.ase", 0));
    let atlas = files.load(AsepriteLoader, r#"{ "sprite": "in/map.ase" }"#).unwrap();
    assert_eq!(reds(&atlas, 0)[1], 255);
}
