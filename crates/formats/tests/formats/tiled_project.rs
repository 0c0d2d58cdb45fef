//! The default values of classes, which are in the Tiled project.

use greenroom_formats::TiledLoader;
use greenroom_media::{Cell, Color, Properties, Property, TileMap};

use crate::{
    files::Files,
    tiled::{files, map},
};

pub(crate) const PROJECT: &str = r##"{"folders": ["."], "objectTypesFile": "", "propertyTypes": [
 {"type": "class", "name": "bat", "useAs": ["object", "tile"], "members": [
  {"name": "speed", "type": "float", "value": 2},
  {"name": "awake", "type": "bool", "value": true},
  {"name": "cry", "type": "file", "value": "sounds/cry.ogg"},
  {"name": "prey", "type": "object", "value": 0},
  {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"},
  {"name": "hits", "type": "int", "propertyType": "Sides", "value": 5},
  {"name": "path", "type": "list", "value": [{"type": "class", "propertytype": "Stats", "value": {}}]},
  {"name": "stats", "type": "class", "propertyType": "Stats",
   "value": {"hp": 3, "glow": "#8000ff00", "removed": 1}}]},
 {"type": "class", "name": "Stats", "members": [
  {"name": "hp", "type": "int", "value": 10},
  {"name": "armour", "type": "int", "value": 1},
  {"name": "glow", "type": "color", "value": ""}]},
 {"type": "class", "name": "door", "useAs": ["tile"], "members": [
  {"name": "solid", "type": "bool", "value": true}]},
 {"type": "class", "name": "bat", "useAs": ["map", "layer", "tileset"], "members": [
  {"name": "cave", "type": "string", "value": "deep"}]},
 {"type": "enum", "name": "Mood", "storageType": "string", "values": ["calm", "wild"]},
 {"type": "enum", "name": "Sides", "storageType": "int", "values": ["a", "b", "c"], "valuesAsFlags": true}]}"##;

const BAT: &str = r#"<objectgroup><object name="it" type="bat"/></objectgroup>"#;

fn with_project() -> Files {
    files().text("../game.tiled-project", PROJECT)
}

fn load(mut files: Files, body: &str) -> TileMap {
    let map = files.load(TiledLoader, map("", body)).unwrap();
    assert_eq!(files.warnings, [""; 0]);
    map
}

fn stats(stats: &Properties) -> [Option<i64>; 2] {
    [stats.int("hp"), stats.int("armour")]
}

#[test]
fn an_object_has_the_defaults_of_its_class() {
    let map = load(with_project(), BAT);
    let bat = &map.object("it").unwrap().properties;
    assert_eq!((bat.get("speed"), bat.bool("awake")), (Some(&Property::Float(2.0)), Some(true)));
    assert_eq!((bat.text("mood"), bat.int("hits")), (Some("calm"), Some(5)));
    assert_eq!(
        (bat.text("cry"), bat.get("prey")),
        (Some("../sounds/cry.ogg"), Some(&Property::Object(0)))
    );
    let inner = bat.class("stats").unwrap();
    assert_eq!((stats(inner), inner.get("removed")), ([Some(3), Some(1)], None));
    assert_eq!(inner.color("glow").map(Color::to_bytes), Some([0, 255, 0, 128]));
    let Some(Property::List(path)) = bat.get("path") else { panic!() };
    assert!(matches!(&path[..], [Property::Class(stop)] if stats(stop) == [Some(10), Some(1)]));
}

#[test]
fn a_class_applies_wherever_the_project_allows_it() {
    let body = r#"<tileset firstgid="9" class="bat"/><group name="all" class="bat"/>
        <objectgroup><object name="door" gid="2"/></objectgroup>"#;
    let map = with_project().load(TiledLoader, map(r#"class="bat""#, body)).unwrap();
    for it in [&map.properties, &map.layers()[0].properties, &map.tilesets()[1].properties] {
        assert_eq!((it.text("cave"), it.get("speed")), (Some("deep"), None));
    }
    assert_eq!(map.tile(Cell(2)).unwrap().properties().bool("solid"), Some(true));
    assert_eq!(map.object("door").unwrap().properties.bool("solid"), None);
}

#[test]
fn whatever_is_set_wins_over_a_default() {
    let set = |name: &str, member: &str| {
        format!(
            r#"<properties><property name="{name}" type="class" propertytype="Stats"><properties>
            <property name="{member}" type="int" value="7"/></properties></property></properties>"#
        )
    };
    let (hp, armour, spare) = (set("stats", "hp"), set("stats", "armour"), set("spare", "armour"));
    let body = format!(
        r#"<tileset firstgid="9"><tile id="0" type="bat"><image source="props.png"/>{hp}</tile></tileset>
        <objectgroup><object name="own" type="bat">{armour}{spare}</object>
        <object name="tile" gid="9">{armour}</object>
        <object name="template" template="bat.tx">{hp}</object></objectgroup>"#
    );
    let template = format!(r#"<template><object class="bat">{armour}</object></template>"#);
    let map = load(with_project().text("bat.tx", template), &body);
    let of = |object, name| stats(map.object(object).unwrap().properties.class(name).unwrap());
    assert_eq!([of("own", "stats"), of("own", "spare")], [[Some(3), Some(7)], [Some(10), Some(7)]]);
    assert_eq!([of("tile", "stats"), of("template", "stats")], [[Some(7); 2]; 2]);
}

#[test]
fn the_nearest_project_is_used_and_a_doubt_is_named() {
    let speed = |files: &mut Files| {
        let map = files.load(TiledLoader, map("", BAT)).unwrap();
        map.object("it").unwrap().properties.float("speed")
    };
    let mut files = with_project().text("b.tiled-project", PROJECT.replace("2}", "4}"));
    assert_eq!((speed(&mut files), files.warnings.len()), (Some(4.0), 0));
    let mut files = files.text("c.tiled-project", "{}");
    assert_eq!(speed(&mut files), Some(4.0));
    assert!(matches!(&files.warnings[..], [it] if it.contains("`c.tiled-project`")));
}

#[test]
fn a_class_that_no_project_defines_is_named() {
    let mut files = files();
    let body = r#"<properties><property name="a" type="class" propertytype="Stats"/></properties>"#;
    files.load(TiledLoader, map("", body)).unwrap();
    assert!(matches!(&files.warnings[..], [it] if it.contains("`Stats`")), "{:?}", files.warnings);
}

#[test]
fn the_object_types_of_older_projects_are_classes() {
    let xml = r#"<objecttypes><objecttype name="bat" color="red">
        <property name="cry" type="file" default="cry.ogg"/><property name="hp" type="int"/>
        </objecttype></objecttypes>"#;
    let json = r#"[{"name": "bat", "properties": [
        {"name": "cry", "type": "file", "value": "cry.ogg"}, {"name": "hp", "type": "int", "value": 0}]}]"#;
    for (name, types) in [("types.xml", xml), ("types.json", json)] {
        let project = format!(r#"{{"objectTypesFile": "data/{name}"}}"#);
        let files =
            files().text("../a.tiled-project", project).text(&format!("../data/{name}"), types);
        let map = load(files, BAT);
        let bat = &map.object("it").unwrap().properties;
        assert_eq!((bat.text("cry"), bat.int("hp")), (Some("../data/cry.ogg"), Some(0)), "{name}");
    }
}

#[test]
fn a_mistake_in_the_project_gives_its_line_if_the_map_has_classes() {
    let with = |from, to| files().text("../game.tiled-project", PROJECT.replace(from, to));
    for (from, to, expected) in [
        ("2}", "2", "[syntax] game.tiled-project:4:3:"),
        (
            "2}",
            "\"fast\"}",
            "[damaged] game.tiled-project:3:47: `fast` is not a value of type float",
        ),
        ("\"hp\": 3", "\"hp\": []", "[damaged] game.tiled-project:11:20:"),
        (r#""type": "color""#, r#""type": "vector""#, "[unsupported] game.tiled-project:"),
        (r#""int", "value": 1}"#, r#""class", "propertyType": "Stats"}"#, "[limit] art/file:2:"),
    ] {
        let refusal = with(from, to).refusal(TiledLoader, map("", BAT));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
    load(with("2}", "2").text("sets/walls.tsx", "<tileset/>"), "");
}

#[test]
fn a_project_that_a_script_has_rewritten_is_the_same() {
    let project = PROJECT.replace(r#""hp": 3"#, r#""hp": 3.0, /* unset */ "armour": null"#);
    let map = load(files().text("a.tiled-project", project), BAT);
    assert_eq!(
        stats(map.object("it").unwrap().properties.class("stats").unwrap()),
        [Some(3), Some(1)]
    );
}
