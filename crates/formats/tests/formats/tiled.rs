use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec2, ivec2, vec2};
use greenroom_formats::TiledLoader;
use greenroom_media::{Cell, LayerContent, ObjectShape, Property, Rect, TileMap};

use crate::{
    aseprite_file::{dwords, zlib},
    files::{Files, from_windows},
};

pub(crate) const LEVEL: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" backgroundcolor="#80ff0000">
 <properties>
  <property name="story">two
lines</property>
  <property name="boss" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
  <property name="stops" type="list"><item type="float" value="0.5"/></property>
 </properties>
 <tileset firstgid="1" source="sets\walls.tsx"/>
 <group name="world" offsetx="-4" opacity="0.5" parallaxx="0.5">
  <layer name="ground" width="2" height="2" offsety="2.5" opacity="0.5" parallaxx="0.5">
   <data encoding="csv">
1,0,
2147483650,4
</data>
  </layer>
 </group>
 <objectgroup name="things" offsetx="10">
  <object id="1" name="door" gid="2" x="8" y="16"/>
  <object id="2" name="chest" template="templates/chest.tx" x="0" y="8" height="4">
   <properties><property name="gold" type="int" value="7"/><property name="key" type="object" value="1"/></properties>
  </object>
  <object id="3" name="path" x="1" y="1" rotation="90"><polyline points="0,0 4,0"/></object>
 </objectgroup>
 <imagelayer name="sky" repeatx="1"><image source="sets/walls.png" trans="010000"/></imagelayer>
</map>"##;

pub(crate) const WALLS: &str = r#"<tileset name="walls" tilewidth="8" tileheight="8" margin="1" spacing="2">
 <image source="walls.png"/>
 <tile id="1" type="door">
  <properties><property name="creak" type="file" value="creak.ogg"/></properties>
  <objectgroup><object x="1" y="2" width="3" height="4"><ellipse/></object></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="3" duration="200"/></animation>
 </tile>
</tileset>"#;

pub(crate) const CHEST: &str = r#"<template><tileset firstgid="1" source="../props.tsx"/>
 <object class="loot" gid="6" width="12" height="12"><properties>
  <property name="gold" type="int" value="1"/><property name="locked" type="bool" value="true"/>
 </properties></object></template>"#;

pub(crate) fn files() -> Files {
    let props = r#"<tileset objectalignment="center">
        <tile id="5" x="2" y="3" width="4" height="5"><image source="props.png"/></tile></tileset>"#;
    let files = Files::default().text("sets/walls.tsx", WALLS).image("sets/walls.png", [20, 20]);
    files.text("templates/chest.tx", CHEST).text("props.tsx", props).image("props.png", [9, 9])
}

fn level() -> TileMap {
    files().load(TiledLoader, LEVEL).unwrap()
}

/// A map of 2 by 2 cells of 8 by 4 pixels.
pub(crate) fn map(attributes: &str, body: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="8" tileheight="4" {attributes}>
        <tileset firstgid="1" source="sets/walls.tsx"/>{body}</map>"#
    )
}

pub(crate) fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="a" width="2" height="2"><data {attributes}>{data}</data></layer>"#)
}

#[test]
fn tiles_are_found_by_place_with_what_their_tileset_says() {
    let map = level();
    assert!(map.tile_at("ground", [1, 0]).is_none() && map.tile_at("ground", [-1, 9]).is_none());
    let door = map.tile_at("ground", [0, 1]).unwrap();
    assert_eq!((door.id, door.cell.flip_x(), door.image.source), (1, true, [11, 1, 8, 8]));
    assert_eq!((door.class(), door.properties().text("creak")), ("door", Some("sets/creak.ogg")));
    assert_eq!(door.shapes()[0].area(), Rect::new(vec2(1.0, 2.0), vec2(3.0, 4.0)));
    let tops = [0.0, 0.099, 0.1, 0.299, 3000.0, -0.1].map(|time| door.image_at(time).source[1]);
    assert_eq!(tops, [1, 1, 11, 11, 1, 11]);
}

#[test]
fn a_layer_includes_its_group() {
    let map = level();
    let ground = map.layer("ground").unwrap();
    assert_eq!((ground.offset, ground.parallax), (vec2(-4.0, 2.5), vec2(0.25, 1.0)));
    assert_eq!((ground.tint.a, ground.group), (0.25, Some(0)));
    assert_eq!(map.extent(), Rect { min: vec2(-4.0, 0.0), max: vec2(26.0, 19.0) });
}

#[test]
fn objects_inherit_from_their_templates_and_tiles() {
    let map = level();
    let chest = map.object("chest").unwrap();
    assert_eq!(
        (chest.properties.int("gold"), chest.properties.bool("locked")),
        (Some(7), Some(true))
    );
    assert_eq!((&*chest.class, chest.area()), ("loot", Rect::new(vec2(4.0, 6.0), vec2(12.0, 4.0))));
    let ObjectShape::Tile(cell) = chest.shape else { panic!() };
    assert_eq!(map.tile(cell).unwrap().image.source, [2, 3, 4, 5]);

    let door = map.object_with_id(chest.properties.object("key").unwrap()).unwrap();
    assert_eq!((&*door.class, door.area()), ("door", Rect::new(vec2(18.0, 8.0), Vec2::splat(8.0))));
    assert!(
        map.object("path").unwrap().points().last().unwrap().abs_diff_eq(vec2(11.0, 5.0), 1e-4)
    );
    assert_eq!(map.objects().map(|object| object.id).collect::<Vec<_>>(), [3, 2, 1]);
}

#[test]
fn a_template_shares_a_tileset_that_the_map_has() {
    let mut files =
        files().text("templates/chest.tx", CHEST.replace("props.tsx", "sets/walls.tsx"));
    assert_eq!(files.load(TiledLoader, LEVEL).unwrap().tilesets().len(), 1);
}

#[test]
fn a_map_from_windows_is_the_same() {
    let mut files = files().text("sets/walls.tsx", from_windows(WALLS));
    let map = files.load(TiledLoader, from_windows(LEVEL)).unwrap();
    assert_eq!(format!("{map:?}"), format!("{:?}", level()));
    assert_eq!(map.properties.text("story"), Some("two\nlines"));
    assert_eq!(map.properties.class("boss").unwrap().float("hp"), Some(9.0));
    assert_eq!(map.properties.get("stops"), Some(&Property::List(vec![Property::Float(0.5)])));
    assert_eq!(map.background.unwrap().to_bytes(), [255, 0, 0, 128]);
    assert_eq!((files.waits, files.warnings), (3, vec![]));
}

#[test]
fn a_colour_key_is_transparent_in_every_repeat() {
    let map = level();
    let LayerContent::Image { image: Some(sky), .. } = &map.layer("sky").unwrap().content else {
        panic!()
    };
    assert_eq!([0, 1, 2, 21].map(|x| sky.pixels()[x][3]), [255, 0, 255, 0]);
}

/// The same cells, in each way that Tiled stores them.
pub(crate) fn encodings() -> [String; 6] {
    let bytes = dwords(&[1, 0, 3, 1 << 30 | 4]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let base64 = |compression, bytes: &[u8]| {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        layer(&attributes, &format!("\n  {}\n ", BASE64_STANDARD.encode(bytes)))
    };
    [
        layer("", r#"<tile gid="1"/><tile/><tile gid="3"/><tile gid="1073741828"/>"#),
        layer(r#"encoding="csv""#, "1, 0,<!-- a note -->\n3,1073741828"),
        base64("", &bytes),
        base64("zlib", &zlib(&bytes)),
        base64("gzip", &gzip.finish().unwrap()),
        base64("zstd", &zstd),
    ]
}

#[test]
fn every_encoding_gives_the_same_cells() {
    for layer in encodings() {
        let map = files().load(TiledLoader, map("", &layer)).unwrap();
        let cells: Vec<_> = map.layers()[0].cells().unwrap().iter().collect();
        let expected = [(0, 0, 1), (0, 1, 3), (1, 1, 1 << 30 | 4)];
        assert_eq!(cells, expected.map(|(x, y, cell)| (ivec2(x, y), Cell(cell))), "{layer}");
    }
}

#[test]
fn an_endless_map_extends_to_what_is_painted() {
    let chunks = r#"<chunk x="-17" y="0" width="2" height="1">1,2</chunk>
        <chunk x="100000" y="0" width="1" height="1">0</chunk>"#;
    let xml = map(r#"infinite="1""#, &layer(r#"encoding="csv""#, chunks));
    let map = files().load(TiledLoader, xml).unwrap();
    assert_eq!(map.tile_at("a", [-16, 0]).unwrap().id, 1);
    assert_eq!(map.extent(), Rect { min: vec2(-256.0, 0.0), max: vec2(0.0, 64.0) });
}

#[test]
fn each_orientation_places_its_cells() {
    for (attributes, corner, extent) in [
        (r#"renderorder="left-up""#, [8.0, 0.0], [16.0, 8.0]),
        (r#"orientation="isometric""#, [8.0, 2.0], [16.0, 8.0]),
        (r#"orientation="staggered" staggerindex="even""#, [12.0, 0.0], [20.0, 6.0]),
        (r#"orientation="hexagonal" staggeraxis="x" hexsidelength="4""#, [6.0, 2.0], [14.0, 10.0]),
    ] {
        let map = files().load(TiledLoader, map(attributes, "")).unwrap();
        let grid = map.grid();
        assert_eq!((grid.cell_area([1, 0]).min, map.extent().max), (corner.into(), extent.into()));
        for cell in (0..36).map(|index| ivec2(index % 6 - 3, index / 6 - 3)) {
            for nudge in [vec2(2.9, 0.0), vec2(-2.9, 0.0), vec2(0.0, 1.4), vec2(0.0, -1.4)] {
                assert_eq!(
                    grid.cell_at(grid.cell_area(cell).center() + nudge),
                    cell,
                    "{attributes}"
                );
            }
        }
    }
}

#[test]
fn isometric_objects_lie_on_the_ground() {
    let floor = r#"<objectgroup><object x="4" y="0" width="4" height="4"/></objectgroup>"#;
    let map = files().load(TiledLoader, map(r#"orientation="isometric""#, floor)).unwrap();
    assert_eq!(map.objects().next().unwrap().area(), map.grid().cell_area([1, 0]));
}

#[test]
fn isometric_objects_are_ordered_by_their_height_on_the_screen() {
    let order = |attribute| {
        let objects = r#"<object id="1" x="120" y="80"/><object id="2" x="85" y="85"/>
            <object id="3" x="80" y="120"/>"#;
        let group = format!("<objectgroup {attribute}>{objects}</objectgroup>");
        let map = files().load(TiledLoader, map(r#"orientation="isometric""#, &group)).unwrap();
        map.objects().map(|object| object.id).collect::<Vec<_>>()
    };
    assert_eq!([order(""), order(r#"draworder="index""#)], [[2, 1, 3], [1, 2, 3]]);
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let shapes = r#"<tile id="0"><objectgroup>
        <object template="shapes/step.tx" x="0" y="10"/></objectgroup></tile>"#;
    let step = r#"<template><object class="step" width="16" height="6"/></template>"#;
    let tileset = format!(r#"<tileset name="steps">{shapes}</tileset>"#);
    let of_template = r#"<template><tileset source="steps.tsx"/><object gid="1"/></template>"#;
    let mut files = files().text("a/steps.tsx", &tileset).text("a/stairs.tx", of_template);
    files = files.text("a/shapes/step.tx", step).text("shapes/step.tx", step);
    for user in [
        r#"<tileset firstgid="9" source="a/steps.tsx"/>"#,
        r#"<objectgroup><object template="a/stairs.tx"/></objectgroup>"#,
        &tileset.replace("name=", r#"firstgid="9" name="#),
    ] {
        let map = files.load(TiledLoader, map("", user)).unwrap();
        let [shape] = &map.tilesets()[1].tiles[&0].shapes[..] else { panic!() };
        assert_eq!(
            (&*shape.class, shape.area()),
            ("step", Rect::new(vec2(0.0, 10.0), vec2(16.0, 6.0)))
        );
    }
    // The tileset and the template name each other.
    files
        .text("a/shapes/step.tx", of_template.replace("steps", "../steps"))
        .load(TiledLoader, map("", r#"<tileset firstgid="9" source="a/steps.tsx"/>"#))
        .unwrap();
}

#[test]
fn collision_shapes_lie_on_the_tilesets_isometric_grid() {
    let corners = |grid: &str, of_sheet: &str, of_tile: &str| {
        let tileset = format!(
            r#"<tileset tilewidth="16" tileheight="20">{grid}{of_sheet}<tile id="0">{of_tile}
            <objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>"#
        );
        let mut files = files().text("sets/walls.tsx", tileset).image("sets/tall.png", [16, 40]);
        let map = files.load(TiledLoader, map("", "")).unwrap();
        Vec::from_iter(
            map.tile(Cell(1)).unwrap().shapes()[0].points().map(|it| it.as_ivec2().to_array()),
        )
    };
    let (grid, image) = (
        r#"<grid orientation="isometric" width="16" height="8"/>"#,
        r#"<image source="tall.png"/>"#,
    );
    assert_eq!(corners(grid, image, ""), [[8, 12], [16, 16], [8, 20], [0, 16]]);
    assert_eq!(corners(grid, "", image), [[8, 32], [16, 36], [8, 40], [0, 36]]);
    let square = grid.replace("isometric", "orthogonal");
    assert_eq!(corners(&square, image, ""), [[0, 0], [8, 0], [8, 8], [0, 8]]);
}
