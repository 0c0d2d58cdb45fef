use std::collections::BTreeMap;

use glam::{Affine2, Vec2, vec2};
use greenroom_entities::{Component, Entities, Entity, SpawnError, Spawner, Transform};
use greenroom_media::{
    Color, Grid, Layer, LayerContent, MapObject, ObjectShape, Properties,
    Property::{self, *},
    TileMap,
};
use serde::{Deserialize, Serialize};

use crate::{Asleep, Health, assert_says, capture};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Bat {
    speed: f32,
    lives: u8,
    mood: Mood,
    tint: Color,
    glow: Option<Color>,
    cry: Option<String>,
    friend: Option<Entity>,
    home: Vec2,
    route: Vec<Vec2>,
    loot: Vec<Health>,
}
impl Component for Bat {}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    VeryCross,
}

fn properties(list: &[(&str, Property)]) -> Properties {
    Properties(list.iter().map(|(name, value)| (name.to_string(), value.clone())).collect())
}

/// A box of 16 by 16, whose corner is at 100 times its id.
fn object(id: u32, class: &str, list: &[(&str, Property)]) -> MapObject {
    let position = vec2(id as f32 * 100.0, 0.0);
    MapObject {
        id,
        name: "Boris".into(),
        class: class.into(),
        properties: properties(list),
        template: None,
        shape: ObjectShape::Rectangle,
        position,
        size: Vec2::splat(16.0),
        rotation: 0.0,
        transform: Affine2::from_translation(position),
        visible: true,
        opacity: 1.0,
    }
}

/// Spawns a sleeper with the id 1, then this object, then a path with the id 3 and a guard with 4.
fn spawn(world: &mut Entities, second: MapObject) -> Result<BTreeMap<u32, Entity>, SpawnError> {
    let shape = ObjectShape::Polyline(vec![Vec2::ZERO, Vec2::Y]);
    let path = MapObject { shape, ..object(3, "path", &[]) };
    let guard = object(4, "guard", &[("hp", Int(9)), ("note", Text("tough".into()))]);
    let objects = vec![object(1, "sleeper", &[]), second, path, guard];
    let layers = vec![Layer::new("things", LayerContent::Objects(objects))];
    let map = TileMap::new(Grid::orthogonal([8, 8], [16, 16]), Vec::new(), layers);
    Spawner::new()
        .class::<Bat>("bat")
        .class::<Asleep>("sleeper")
        .class_with("guard", |health: Health, object| (health, Transform::at(object.position)))
        .ignore_property("note")
        .ignore_class("rat")
        .spawn(world, "maps/cave.tmx", &map)
}

#[test]
fn objects_become_entities_with_their_places_and_properties() {
    let mut world = Entities::new();
    (0..2).for_each(|_| _ = world.spawn(()));
    world.clear();
    let list = [
        ("speed", Int(40)),
        ("lives", Float(2.0)),
        ("mood", Text("very cross".into())),
        ("tint", Property::Color(Color::hex(0x20B2AA))),
        ("glow", Property::Color(Color::TRANSPARENT)),
        ("cry", File("../sounds/cry.wav".into())),
        ("friend", Object(4)),
        ("home", Object(1)),
        ("route", Object(3)),
        ("loot", List(vec![Class(properties(&[("hp", Int(5))]))])),
    ];
    let spawned = spawn(&mut world, object(2, "bat", &list)).unwrap();

    assert!(spawned.keys().eq(&[1, 2, 4]) && world.len() == 3);
    let expected = Bat {
        speed: 40.0,
        lives: 2,
        mood: Mood::VeryCross,
        tint: Color::hex(0x20B2AA),
        glow: None,
        cry: Some("sounds/cry.wav".into()),
        friend: Some(spawned[&4]),
        home: vec2(108.0, 8.0),
        route: vec![vec2(300.0, 0.0), vec2(300.0, 1.0)],
        loot: vec![Health { hp: 5 }],
    };
    assert_eq!(
        world.fetch::<(&Bat, &Transform)>(spawned[&2]),
        Ok((&expected, &Transform::at([208.0, 8.0])))
    );
    assert_eq!(
        world.fetch::<(&Health, &Transform)>(spawned[&4]),
        Ok((&Health { hp: 9 }, &Transform::at([400.0, 0.0])))
    );
    assert!(world.has::<Asleep>(spawned[&1]));
}

#[test]
fn other_ways_to_write_a_property_are_read() {
    let list = [
        ("mood", Int(1)),
        ("tint", Text("#fff".into())),
        ("cry", File(String::new())),
        ("friend", Object(0)),
        ("home", Class(properties(&[("x", Int(1)), ("y", Float(2.5))]))),
    ];
    let mut world = Entities::new();
    let bat = spawn(&mut world, object(2, "bat", &list)).unwrap()[&2];
    let (mood, tint, home) = (Mood::VeryCross, Color::WHITE, vec2(1.0, 2.5));
    assert_eq!(world.get(bat), Ok(&Bat { mood, tint, home, ..Bat::default() }));
    assert!(spawn(&mut world, object(2, "rat", &[])).is_ok());
}

#[test]
fn a_mistake_names_the_map_the_object_and_the_field_and_nothing_is_spawned() {
    let text = |text: &str| Text(text.into());
    let bad_loot = List(vec![Class(properties(&[("hp", Bool(true))]))]);
    for (class, list, problem) in [
        (
            "bat",
            &[("speed", text("fast"))][..],
            r#"`speed` is the string "fast", but should be f32"#,
        ),
        ("bat", &[("sped", Int(1))], "`sped` has no field; did you mean `speed`?"),
        ("bat", &[("lives", Int(300))], "`lives` is the integer `300`, but should be u8"),
        ("bat", &[("lives", Float(1.5))], "`lives` is the floating point `1.5`"),
        ("bat", &[("mood", text("Sad"))], r#"`mood` is "Sad", but should be one of ["Calm","#),
        ("bat", &[("mood", Int(2))], r#"`mood` is "2", but"#),
        ("bat", &[("friend", Object(3))], r#"`friend` points to object 3, whose class "path" is"#),
        ("bat", &[("friend", Object(9))], "`friend` points to object 9, which the map lacks"),
        ("bat", &[("friend", Int(1))], "`friend` is the integer `1`, but should be an entity"),
        ("bat", &[("home", Object(0))], "`home` points to no object"),
        ("bat", &[("loot", bad_loot)], "`loot.0.hp` is the boolean `true`"),
        ("guard", &[], "`hp` is missing"),
        ("sleeper", &[("depth", Int(1))], r#"`.ignore_property("depth")`"#),
        ("Bats", &[], "nothing spawns the class `Bats`; did you mean `bat`?"),
    ] {
        let mut world = Entities::new();
        let error = spawn(&mut world, object(2, class, list)).unwrap_err();
        assert_says(error, &[r#"`maps/cave.tmx`, object 2 "Boris""#, problem]);
        assert_eq!(capture(&world), capture(&Entities::new()));
    }
}
