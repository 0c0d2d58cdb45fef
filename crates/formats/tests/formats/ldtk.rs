use std::sync::Arc;

use glam::{Vec2, vec2};
use greenroom_formats::LdtkLoader;
use greenroom_media::{
    Atlas, AtlasFrame, Color, Image, LayerContent, Property, Rect, TileBatch, TileEdits, TileMap,
};
use serde_json::{Value, json};

use crate::{files::from_windows, ldtk_file::*};

/// What is drawn, in order: each sprite's top left corner, the corner of its source, and its alpha.
fn drawn(map: &TileMap) -> Vec<([f32; 2], [u16; 2], f32)> {
    let (mut all, view) = (Vec::new(), Rect::new(Vec2::splat(-99.0), Vec2::splat(999.0)));
    for (index, layer) in map.layers().iter().enumerate().filter(|(_, layer)| layer.visible) {
        for batch in map.batches(index, view) {
            let TileBatch::Still(_, sprites) = batch else { panic!("nothing is animated") };
            all.extend(sprites.iter().map(|it| {
                let corner = it.origin.min(it.origin + it.across + it.down) + layer.offset;
                (corner.to_array(), [it.source[0], it.source[1]], layer.tint.a)
            }));
        }
    }
    all
}

fn names(map: &TileMap) -> Vec<&str> {
    map.layers().iter().map(|layer| &*layer.name).collect()
}

#[test]
fn stacked_shifted_and_faded_tiles_keep_their_places_and_their_order() {
    let tiles = json!([
        { "px": [0, 0], "src": [8, 0], "f": 1 },
        { "px": [-3, 2], "src": [16, 0], "a": 0.2 },
        { "px": [0, 8], "src": [0, 8], "f": 2 },
        { "px": [8, 8], "src": [24, 8] }
    ]);
    let map = map_of(level("A", json!([tile_layer(tiles)])));
    assert_eq!(names(&map), ["Floor", "Floor/2", "Floor/3"]);
    assert_eq!(map.layers()[2].group, Some(0));
    let expected = [
        ([0.0, 0.0], [8, 0], 1.0),
        ([8.0, 8.0], [24, 8], 1.0),
        ([-3.0, 2.0], [16, 0], 0.2),
        ([0.0, 8.0], [0, 8], 1.0),
    ];
    assert_eq!(drawn(&map), expected);

    let tile = map.tile_at("Floor", [0, 0]).unwrap();
    assert!(tile.cell.flip_x() && map.tile_at("Floor/3", [0, 1]).unwrap().cell.flip_y());
    assert_eq!((tile.class(), tile.properties().text("data")), ("Solid", Some("hot")));
    assert_eq!(tile.properties().bool("solid"), Some(true));
}

#[test]
fn a_sheet_has_padding_spacing_and_tiles_that_its_edge_cuts_off() {
    let tiles = json!([{ "px": [0, 0], "src": [28, 10] }]);
    let mut file = project(json!([level("A", json!([tile_layer(tiles)]))]));
    let sheet = &mut file["defs"]["tilesets"][0];
    *sheet = with(sheet.take(), json!({ "padding": 1, "spacing": 1 }));
    let world = load(&file);
    let tile = world.levels[0].map.tile_at("Floor", [0, 0]).unwrap();
    assert_eq!((tile.id, tile.image.source), (7, [28, 10, 8, 8]));
    assert_eq!(tile.image.image.pixels()[10 * 36 + 31..][..2], [[31, 10, 0, 255], [0; 4]]);
}

#[test]
fn an_int_grid_is_a_hidden_layer_that_collides_by_its_names_and_can_be_edited() {
    let rules =
        json!({ "__tilesetDefUid": 5, "autoLayerTiles": [{ "px": [8, 0], "src": [0, 0] }] });
    let map = map_of(level("A", json!([with(int_grid(json!([1, 0, 2, 7])), rules)])));
    assert_eq!(names(&map), ["Collisions", "Collisions/tiles"]);
    assert_eq!(drawn(&map), [([8.0, 0.0], [0, 0], 1.0)]);
    assert!(map.tile_at("Collisions", [1, 0]).is_none());
    for (at, id, rule) in [([0, 0], 1, "solid"), ([0, 1], 2, "sensor"), ([1, 1], 7, "one_way")] {
        let value = map.tile_at("Collisions", at).unwrap();
        let rules = ["solid", "sensor", "one_way"].into_iter();
        let rules = Vec::from_iter(rules.filter(|it| value.properties().get(it).is_some()));
        assert_eq!((value.id, rules), (id, vec![rule]));
    }

    let map = Arc::new(map.with_tile_property("dirt", "bounce", Property::Float(0.5)).unwrap());
    let mut edits = TileEdits::default();
    edits.edit(&map).set("Collisions", [1, 0], "dirt").unwrap();
    let edited = edits.over(&map);
    let dirt = edited.tile_at("Collisions", [1, 0]).unwrap().properties();
    assert_eq!(
        (dirt.color("color"), dirt.float("bounce")),
        (Some(Color::hex(0xFF0000)), Some(0.5))
    );
}

#[test]
fn layers_with_different_grids_share_the_finest_int_grid() {
    let fine = json!({ "__identifier": "Background", "layerDefUid": 3, "__gridSize": 4 });
    let tiles = tile_layer(json!([{ "px": [8, 8], "src": [0, 0] }]));
    let layers =
        json!([with(int_grid(json!([1, 0, 0, 0])), fine), int_grid(json!([0, 1, 0, 0])), tiles]);
    let map = map_of(level("A", layers));
    let filled = map.layer("Collisions").unwrap().cells().unwrap().iter();
    assert_eq!(Vec::from_iter(filled.map(|it| it.0.to_array())), [[2, 0], [3, 0], [2, 1], [3, 1]]);
    assert_eq!(drawn(&map), [([8.0, 8.0], [0, 0], 1.0)]);
    assert_eq!(map.tile_at("Background", [0, 0]).unwrap().properties().bool("solid"), None);
    assert_eq!(map.layer("Background").unwrap().parallax, vec2(0.75, 1.0));
}

#[test]
fn entities_have_every_type_of_field_and_refer_to_other_levels() {
    let fields = json!([
        field("hp", "Int", json!(3)),
        field("speed", "Float", json!(2)),
        field("locked", "Bool", json!(true)),
        field("note", "Multilines", json!("a\nb")),
        field("tint", "Color", json!("#0000FF")),
        field("sound", "FilePath", json!("sfx\\door.ogg")),
        field("keys", "Array<LocalEnum.Key>", json!(["Iron", null])),
        field("goal", "Point", json!({ "cx": 1, "cy": 0 })),
        field("icon", "Tile", json!({ "tilesetUid": 5, "x": 8, "y": 0, "w": 8, "h": 8 })),
        field("to", "EntityRef", json!({ "entityIid": "b" })),
        field("unset", "String", Value::Null)
    ]);
    let mood = json!({ "fieldInstances": [field("mood", "ExternEnum.Mood", json!("Calm"))] });
    let second = with(level("B", json!([door("b", json!([]))])), mood);
    let world = load(&project(json!([level("A", json!([door("a", fields)])), second])));

    let door = world.levels[0].map.object("Door").unwrap();
    assert_eq!((&*door.class, door.position), ("Door", vec2(9.0, 16.0)));
    assert_eq!(door.area(), Rect::new(vec2(5.0, 4.0), vec2(8.0, 12.0)));
    assert_eq!(drawn(&world.levels[0].map), [([6.0, 4.0], [8, 0], 1.0)]);
    let it = &door.properties;
    assert_eq!(
        (it.int("hp"), it.float("speed"), it.bool("locked")),
        (Some(3), Some(2.0), Some(true))
    );
    assert_eq!((it.text("note"), it.color("tint")), (Some("a\nb"), Some(Color::hex(0xFF))));
    assert_eq!(it.get("sound"), Some(&Property::File("sfx/door.ogg".into())));
    let keys = ["Iron", ""].map(|key| Property::Text(key.into()));
    assert_eq!((it.get("keys"), it.get("unset")), (Some(&Property::List(keys.into())), None));
    assert_eq!(["x", "y"].map(|axis| it.class("goal").unwrap().float(axis).unwrap()), [13.0, 4.0]);
    assert_eq!(it.class("icon").unwrap().text("image"), Some("art/tiles.png"));

    let (there, other) = world.object_with_id(it.object("to").unwrap()).unwrap();
    assert_eq!(
        (there.map.properties.text("mood"), there.object_ids["b"]),
        (Some("Calm"), other.id)
    );
    assert_eq!(map_of(second).object("Door").unwrap().id, other.id, "an id outlasts an edit");
    assert_eq!(world.enums["Key"], ["Brass", "Iron"]);
    assert_eq!((&*world.enums["Mood"][0], &*world.tags["Door"][0]), ("Calm", "exit"));
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeated() {
    let row = |mode, place| {
        let more = json!({ "bgRelPath": "sky.png", "bgPos": mode, "__bgPos": place, "pxWid": 6 });
        let map =
            map_of(with(level("A", json!([])), with(more, json!({ "__bgColor": "#FF0000" }))));
        assert_eq!(map.background, Some(Color::hex(0xFF0000)));
        let layer = map.layer("/background").unwrap();
        let LayerContent::Image { image: Some(image), .. } = &layer.content else { panic!() };
        let first = image.pixels().iter().take(image.size().x as usize);
        (layer.offset.y, image.size().y, Vec::from_iter(first.map(|pixel| pixel[0])))
    };
    let place = json!({ "topLeftPx": [0, 5], "scale": [3, 3], "cropRect": [1, 0, 2, 2] });
    assert_eq!(row("Cover", place), (5.0, 6, vec![1, 1, 1, 2, 2, 2]));
    let place = json!({ "topLeftPx": [1, 7], "scale": [1, 1], "cropRect": [0, 0, 4, 2] });
    assert_eq!(row("Repeat", place), (0.0, 16, vec![3, 0, 1, 2, 3, 0]));
}

#[test]
fn worlds_are_laid_out_apart_and_their_levels_may_have_files_of_their_own() {
    let saved = level("B", json!([tile_layer(json!([{ "px": [0, 0], "src": [8, 8] }]))]));
    let stub = |name, path| with(level(name, Value::Null), json!({ "externalRelPath": path }));
    let worlds = json!({ "worlds": [
        { "identifier": "Row", "worldLayout": "LinearHorizontal",
          "levels": [stub("A", "w/a.ldtkl"), stub("B", "w\\b.ldtkl")] },
        { "identifier": "Free", "worldLayout": "Free",
          "levels": [with(level("B", json!([])), json!({ "iid": "x", "worldY": -16, "worldDepth": 2 }))] }
    ]});
    let files = files().text("w/a.ldtkl", level("A", json!([])).to_string());
    let mut files = files.text("w/b.ldtkl", from_windows(&format!("{saved:#}")));
    let world = files.load(LdtkLoader, with(project(json!([])), worlds).to_string()).unwrap();
    assert_eq!(files.waits, 2, "once for the levels, and once for the images");

    let (row, free) = (world.level("B").unwrap(), world.level("Free/B").unwrap());
    assert_eq!(
        (row.area.min, &*row.world, row.path.as_str()),
        (vec2(16.0, 0.0), "Row", "art/file")
    );
    assert_eq!(row.map.tile_at("Floor", [0, 0]).unwrap().id, 5);
    assert_eq!((free.area.min, free.depth, &*free.id), (vec2(0.0, -16.0), 2, "x"));
    assert_eq!(Vec::from_iter(world.neighbours(row).map(|it| &*it.1.name)), ["A"]);
}

#[test]
fn a_tileset_may_be_an_aseprite_file_whose_first_frame_is_trimmed() {
    let page = Image::from_fn([9, 9], |at| Color::from_bytes([at.x as u8, at.y as u8, 0, 255]));
    let (mut sheet, mut frame) = (Atlas::default(), AtlasFrame::new("0", [3, 4], [2, 2]));
    (frame.trim_offset, frame.full_size) = (vec2(9.0, 1.0), vec2(32.0, 16.0));
    sheet.add_page(page.unwrap().into());
    sheet.add_frame(frame).unwrap();
    let tiles = tile_layer(json!([{ "px": [0, 0], "src": [8, 0] }]));
    let file = project(json!([level("A", json!([tiles]))])).to_string();
    let world = files().with_image("art/tiles.png", sheet).load(LdtkLoader, file).unwrap();

    let map = &world.levels[0].map;
    let Some(TileBatch::Still(image, _)) = map.batches(0, map.extent()).next() else { panic!() };
    assert_eq!(image.size(), [32, 16].into());
    assert_eq!(image.pixels()[32 + 8..][..4], [[0; 4], [3, 4, 0, 255], [4, 4, 0, 255], [0; 4]]);
}

#[test]
fn a_value_that_is_named_as_background_does_not_collide() {
    let file = project(json!([level("A", json!([int_grid(json!([1, 0, 0, 0]))]))])).to_string();
    for (name, is_solid) in [("snow", true), ("bg_wall", false), ("NoCollision", false)] {
        let world = load(&file.replace("dirt", name).parse().unwrap());
        let value = world.levels[0].map.tile_at("Collisions", [0, 0]).unwrap();
        assert_eq!(value.properties().get("solid").is_some(), is_solid, "{name}");
    }
}

#[test]
fn an_entitys_tile_that_is_drawn_otherwise_than_in_the_editor_is_named() {
    let file = project(json!([level("A", json!([door("a", json!([]))]))])).to_string();
    let mut files = files();
    files.load(LdtkLoader, file.replace("FitInside", "Repeat")).unwrap();
    assert_eq!(files.warnings, ["the tile of `Door` is stretched, and not drawn as `Repeat`"]);
}
