//! Entities in a running game: the five changes, new code, saves, maps and the tools.

use greenroom::{
    entities::{Changes, Component, Entities, Entity, Spawner, Transform},
    prelude::*,
};
use greenroom_host::{InputEvent, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rig::{Drive, Rig, assert_says, message};

const CAVE: Handle<TileMap> = Handle::new("cave.tmx");

#[derive(Serialize, Deserialize)]
struct Health {
    hp: u32,
}

#[derive(Serialize, Deserialize)]
struct Asleep;

#[derive(Serialize, Deserialize)]
struct Chasing {
    target: Entity,
    speed: f32,
}

impl Component for Health {}
impl Component for Asleep {}
impl Component for Chasing {}

/// A store in a model.
#[derive(Default, Serialize, Deserialize)]
struct Graves(Entities);

impl Model for Graves {}

/// Each entity takes its chances in the order of a query, so another order gives another game.
#[derive(Default, Serialize, Deserialize)]
struct Swarm {
    world: Entities,
}

impl Scene for Swarm {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CAVE);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        Spawner::new()
            .class::<Health>("moth")
            .class_with("bat", |chasing: Chasing, _| (chasing, Health { hp: 50 }))
            .spawn(&mut self.world, CAVE.name(), ctx.asset(CAVE)?)?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut changes = Changes::new();
        for _ in 0..2 + u32::from(ctx.input().pressed("confirm")) {
            changes.spawn((Transform::at(ctx.input().direction()), Health { hp: 9 }));
        }
        let mut previous = None;
        for (entity, health) in self.world.query_mut::<(Entity, &mut Health)>() {
            health.hp = health.hp.saturating_sub(1);
            match (ctx.random().int(0..12), previous.replace(entity)) {
                (0, _) => changes.insert(entity, Asleep),
                (1, _) => changes.remove::<Asleep>(entity),
                (2, _) => changes.spawn_child(entity, Transform::at(Vec2::Y)),
                (3, Some(target)) => changes.insert(entity, Chasing { target, speed: 1.0 }),
                _ if health.hp == 0 => {
                    changes.despawn(entity);
                    ctx.model_mut::<Graves>()?.0.spawn(Chasing { target: entity, speed: 0.0 });
                }
                _ => {}
            }
        }
        self.world.apply(changes);

        let chasers = self.world.query::<(Entity, &Chasing)>().without::<Asleep>();
        for (entity, target, speed) in
            Vec::from_iter(chasers.map(|(id, it)| (id, it.target, it.speed)))
        {
            let goal = self.world.world_position(target).unwrap_or_default();
            let at = self.world.get_mut::<Transform>(entity)?;
            at.position = at.position.move_towards(goal, speed);
        }
        Ok(())
    }
}

fn swarm() -> Game {
    let game = Game::new("Swarm").model(Graves::default()).start(Swarm::default());
    game.component::<Health>().component::<Asleep>().component::<Chasing>()
}

/// A bat with this property, which chases a moth. The moth's class comes from its template.
fn cave(speed: &str) -> Rig {
    let rig = Rig::new();
    rig.write(
        "assets/moth.tx",
        r#"<template><object type="moth" width="8" height="8">
            <properties><property name="hp" type="int" value="70"/></properties>
        </object></template>"#,
    );
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="things">
            <object id="7" name="Boris" type="bat" x="10" y="20"><properties>
                <property name="target" type="object" value="8"/><property {speed}/>
            </properties><point/></object>
            <object id="8" template="moth.tx" x="40" y="50"/>
        </objectgroup></map>"#
    );
    rig.write("assets/cave.tmx", map);
    rig
}

#[test]
fn entities_survive_the_five_changes() {
    let rig = cave(r#"name="speed" type="float" value="0.5""#);
    let Some(end) = rig.assert_survives_five_changes(swarm) else { return };
    let world = end["scenes"]["swarm#1"]["world"].as_object().expect("entities are shown by id");
    assert_eq!(world["0v1"]["chasing"].as_object().map(|it| it.len()), Some(2));
    assert!(world.keys().any(|id| id.ends_with("v3")), "slots have been used again");
    assert!(world.values().any(|entity| entity.get("@parent").is_some()));
    assert!(end["models"]["graves"].as_object().is_some_and(|graves| graves.len() > 20));
}

#[test]
fn a_wrong_property_names_the_map_the_object_and_the_field() {
    let rig = cave(r#"name="speed" value="fast""#);
    let Some(started) = rig.start(swarm, rig.flags()) else { return };
    assert_says(message(started), &["`cave.tmx`, object 7 \"Boris\"", "`speed` is the string"]);
}

/// A scene that is registered with its entities, and leaves them alone.
#[derive(Default, Serialize, Deserialize)]
struct Camp {
    world: Entities,
}

impl Scene for Camp {
    fn leave(&mut self, ctx: &mut Context) -> Result {
        if !self.world.is_empty() {
            ctx.save("last");
        }
        Ok(())
    }
}

fn camp() -> Game {
    let mut world = Entities::new();
    world.spawn((Health { hp: 3 }, Asleep));
    Game::new("Camp").start(Camp { world }).component::<Health>().component::<Asleep>()
}

fn later_camp() -> Game {
    Game::new("Camp").start(Camp::default())
}

fn campers(session: &mut Session) -> Value {
    let scenes = session.state("/scenes");
    scenes.as_object().and_then(|it| it.values().next()).expect("there is one")["world"].clone()
}

/// `Health` under another type's name and with a renamed field, at the version `V`.
#[derive(Serialize, Deserialize)]
struct Life<const V: u32> {
    hearts: u32,
}

impl<const V: u32> Component for Life<V> {
    fn schema() -> Schema {
        match V {
            1 => Schema::new("health", 1),
            _ => Schema::new("health", 2).step(1, |data| data.rename("hp", "hearts")),
        }
    }
}

type Definition = fn() -> Game;

/// Builds that do not fit what `camp` saved, and the line that each lacks.
const UNFIT: [(Definition, &str); 3] = [
    (|| later_camp().component::<Health>(), r#"add `.removed("asleep")` to the game"#),
    (|| later_camp().component::<Asleep>(), r#"Schema::new("health", 1)"#),
    (
        || later_camp().component::<Life<1>>().component::<Asleep>(),
        r#"`Schema::new("health", 2).step(1, |data| data.rename("hp", "hearts"))`"#,
    ),
];

fn mended() -> Game {
    later_camp().component::<Life<2>>().removed("asleep")
}

#[test]
fn new_code_is_refused_with_the_line_to_add_until_every_component_is_claimed_and_fits() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(camp) else { return };
    for (game, line) in UNFIT {
        let refusal = message(session.replace(game));
        assert_says(&refusal, &[line]);
        assert!(!refusal.contains(r#"Schema::new("camp""#), "the scene is blamed: {refusal}");
        assert_eq!(
            campers(&mut session),
            json!({ "0v1": { "asleep": null, "health": { "hp": 3 } } })
        );
    }
    assert_eq!(session.replace(mended).expect("it fits"), ["health: 1->2"]);
    assert_eq!(campers(&mut session), json!({ "0v1": { "health": { "hearts": 3 } } }));
}

#[test]
fn a_save_from_the_end_of_a_game_is_refused_or_migrated_in_the_same_way() {
    let rig = Rig::new();
    let Some(session) = rig.play(camp) else { return };
    session.stop().expect("the scene saves as it leaves");
    let play = |game: fn() -> Game| rig.play(game).expect("it ran before");
    for (game, line) in UNFIT {
        assert_says(play(game).refusal("load(last)"), &[line]);
    }
    let mut session = play(mended);
    session.run(&["load(last)"]);
    assert_eq!(campers(&mut session), json!({ "0v1": { "health": { "hearts": 3 } } }));
}

#[test]
fn the_palette_starts_a_scene_that_was_registered_with_entities() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(camp) else { return };
    session.run(&["scene.goto(camp)"]);
    assert_eq!(session.state("/scenes/camp#2/world/0v1/health/hp"), 3);
}

#[test]
fn a_component_that_was_never_registered_is_reported_with_the_line_to_add() {
    #[derive(Default, Serialize, Deserialize)]
    struct Forgetful(Entities);

    impl Scene for Forgetful {
        fn update(&mut self, _: &mut Context) -> Result {
            let spark = self.0.spawn(Asleep);
            self.0.despawn(spark);
            Ok(())
        }
    }

    let rig = Rig::new();
    let Some(mut session) = rig.play(|| Game::new("Oops").start(Forgetful::default())) else {
        return;
    };
    let outcome = (0..70).try_for_each(|_| session.step().map(drop));
    assert_says(message(outcome), &["add `.component::<Asleep>()` to the game"]);
}

#[test]
fn the_state_panel_lists_entities_by_their_components() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.size = Some(uvec2(900, 700));
    let Some(started) = rig.start(camp, flags) else { return };
    let mut session = started.expect("the game starts");
    session.run(&["overlay.open(State)"]);
    for label in ["camp#1", "world [1]", "asleep, health [1]", "0v1", "health "] {
        click(&mut session, label);
    }
    assert_says(session.run(&["overlay.read"]).to_string(), &["hp 3"]);
}

fn click(session: &mut Session, start: &str) {
    let labels = session.run(&["overlay.read"]);
    let starts = |label: &&Value| label["text"].as_str().is_some_and(|it| it.starts_with(start));
    let found = labels.as_array().and_then(|labels| labels.iter().rfind(starts));
    let at = found.unwrap_or_else(|| panic!("`{start}` is not in {labels}"))["at"].clone();
    session.input(InputEvent::PointerMoved(serde_json::from_value(at).expect("it is a point")));
    session.input(InputEvent::Pressed(Mouse::Left.into()));
    session.input(InputEvent::Released(Mouse::Left.into()));
    session.run(&["wait(10)"]);
}
