//! Physics in a scene, on a map that the game breaks and a designer edits.

use greenroom::{
    Players,
    entities::{Component, Entities, Entity, Transform},
    media::TileEdits,
    physics::{Body, Character, Collidable, Collider, Joint, Physics},
    prelude::*,
};
use greenroom_host::{InputEvent, Session};
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says, message};

const PIT: Handle<TileMap> = Handle::new("pit.tmx");
const ROWS: &str = "1,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,1, 1,1,1,1,1,1,1,1, 1,1,1,1,1,1,1,1";

fn rig() -> Rig {
    let rig = Rig::new();
    let tile = Image::from_fn([16, 16], |_| Color::BLACK).expect("the size is valid");
    write_png(rig.path("assets/tile.png"), &tile);
    write_map(&rig, ROWS, "0.5");
    rig
}

fn write_map(rig: &Rig, cells: &str, friction: &str) {
    let map = format!(
        r#"<map width="8" height="4" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16"><image source="tile.png"/></tileset>
             <layer name="ground" width="8" height="4">
               <properties>
                 <property name="solid" type="bool" value="true"/>
                 <property name="friction" type="float" value="{friction}"/>
               </properties>
               <data encoding="csv">{cells}</data>
             </layer>
           </map>"#
    );
    rig.write("assets/pit.tmx", map);
}

#[derive(Serialize, Deserialize)]
struct Digger(usize);

impl Component for Digger {}

#[derive(Serialize, Deserialize)]
struct Pit {
    world: Entities,
    physics: Physics,
    edits: TileEdits,
    /// Whether crates go on falling.
    is_raining: bool,
    contacts: usize,
}

fn game<const IS_RAINING: bool>() -> Game {
    let pit = Pit {
        world: Entities::new(),
        physics: Physics::new([0.0, 900.0]),
        edits: TileEdits::default(),
        is_raining: IS_RAINING,
        contacts: 0,
    };
    Game::new("Pit").physics().component::<Digger>().players(Players::new(2)).start(pit)
}

impl Scene for Pit {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(PIT);
        setup.command("hero", "", |pit, _, ()| {
            Ok(pit
                .world
                .query::<&Transform>()
                .with::<Digger>()
                .next()
                .map(|it| it.position.round()))
        });
        Ok(())
    }

    fn rebuild(&mut self, ctx: &Context) -> Result {
        Ok(self.physics.set_map(&self.edits.over(ctx.asset(PIT)?))?)
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        for (player, x) in [(0, 40.0), (1, 90.0)] {
            let body = (Character::platformer(), Collider::rect([10.0, 14.0]));
            self.world.spawn((Digger(player), Transform::at([x, 25.0]), body));
        }
        let hook = self.world.spawn((Transform::at([64.0, -30.0]), Body::fixed()));
        let bob = (Transform::at([90.0, -30.0]), Body::dynamic(), Collider::circle(4.0));
        let bob = self.world.spawn(bob);
        self.world.spawn(Joint::rope(hook, bob, 26.0));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.is_raining && ctx.random().chance(0.1) {
            let at = Transform::at([ctx.random().between(24.0, 104.0), -10.0]);
            self.world.spawn((at, Body::dynamic(), Collider::rect([6.0, 6.0]).report_contacts()));
        }
        for (Digger(player), body) in self.world.query_mut::<(&Digger, &mut Character)>() {
            let input = ctx.player(*player)?;
            body.velocity.x = input.axis("left", "right") * 120.0;
            if let Some(Collidable::Tile { cell, .. }) = body.ground().map(|it| it.other)
                && input.pressed("confirm")
                && cell.y < 3
            {
                self.edits.edit(ctx.asset(PIT)?).clear("ground", cell)?;
            }
        }
        self.rebuild(ctx)?;
        self.physics.step(&mut self.world, ctx.dt())?;
        self.contacts += self.physics.began().count();

        let struck = self
            .physics
            .began()
            .filter(|it| it.normal.y > 0.9 && self.world.has::<Digger>(it.entity));
        let crates: Vec<Entity> = struck.filter_map(|it| it.other.entity()).collect();
        for entity in crates {
            if self.world.has::<Body>(entity) {
                self.world.despawn(entity);
            }
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::BLACK);
        canvas.set_screen(Screen::pixel_art(128, 64));
        if ctx.shows_physics() {
            self.physics.draw(canvas);
        }
        Ok(())
    }
}

#[test]
fn two_players_crates_and_broken_tiles_survive_the_five_changes() {
    let input = |tick: u64| {
        let way =
            |player: u64| if (tick / 25 + player).is_multiple_of(2) { "left" } else { "right" };
        let walks = [0, 1].map(|player| InputEvent::PlayerAction(player as u8, way(player).into()));
        let digs = (tick % 50 == 30)
            .then(|| InputEvent::PlayerAction((tick / 50 % 2) as u8, "confirm".into()));
        walks.into_iter().chain(digs).collect()
    };
    let Some(end) = rig().assert_survives_five_changes_with(game::<true>, 240, input) else {
        return;
    };
    let pit = &end["scenes"]["pit#1"];
    assert!(
        pit["contacts"].as_u64().unwrap() > 50 && pit["edits"]["ground"].is_object(),
        "{pit:#}"
    );
    assert!(pit["world"].as_object().unwrap().len() > 12);
}

fn edit_map(
    session: &mut Session,
    rig: &Rig,
    cells: &str,
    friction: &str,
) -> Result<serde_json::Value> {
    write_map(rig, cells, friction);
    session.exec("assets.reload(pit.tmx)")
}

#[test]
fn an_edit_of_the_file_changes_the_colliders_and_leaves_the_hero_where_it_is() {
    let rig = rig();
    let Some(mut session) = rig.play(game::<false>) else { return };
    let hero = |session: &mut Session| session.run(&["wait(30)", "hero"]).to_string();
    assert_eq!(hero(&mut session), "[40.0,25.0]");

    let wall = ROWS.replacen("1,0,0,0,0,0,0,1, 1,1", "1,0,0,1,0,0,0,1, 1,1", 1);
    edit_map(&mut session, &rig, &wall, "0.5").unwrap();
    assert_eq!(hero(&mut session), "[40.0,25.0]");
    session.run(&["press(right)"; 10]);
    assert_eq!(hero(&mut session), "[43.0,25.0]");

    // A file that cannot collide is refused whole, so the hole in it does not open.
    let hole = ROWS.replacen(" 1,1,1,", " 1,1,0,", 1);
    let refusal = edit_map(&mut session, &rig, &hole, "-1");
    assert_eq!(hero(&mut session), "[43.0,25.0]");
    assert_says(message(refusal), &["`pit.tmx` was refused", "`ground`", "`friction` is -1"]);

    edit_map(&mut session, &rig, &hole, "0.5").unwrap();
    assert_eq!(hero(&mut session), "[43.0,41.0]");
}

#[test]
fn the_overlays_switch_shows_the_shapes_and_is_not_state() {
    let rig = rig();
    let mut flags = rig.flags();
    flags.size = Some(uvec2(256, 128));
    let Some(session) = rig.start(game::<false>, flags) else { return };
    let mut session = session.unwrap();
    let mut shown = |commands: &[&str]| {
        session.run(commands);
        let picture = session.screenshot().unwrap();
        let count = |is: fn(&&[u8; 4]) -> bool| picture.pixels().iter().filter(is).count();
        let green = count(|&&[red, green, ..]| green > 150 && red < 120);
        let red = count(|&&[red, green, ..]| red > 200 && green < 100);
        (green, red, session.state("/scenes"))
    };
    let (green, red, before) = shown(&["wait(10)", "pause"]);
    assert_eq!((green, red), (0, 0));
    let (green, red, after) = shown(&["physics.show(true)"]);
    assert!(green > 300 && red > 10, "{green} pixels of walls, and {red} of contacts");
    assert_eq!(after, before);
}

/// The fixture has entities, physics, a broken tile and two players.
#[test]
fn a_stored_save_opens_and_plays_on() {
    let rig = rig();
    std::fs::create_dir(rig.path("saves")).unwrap();
    rig.write("saves/slot-pit.save", include_bytes!("../../../fixtures/action/slot-pit.save"));
    let Some(mut session) = rig.play(game::<false>) else { return };
    session.run(&["load(pit)"]);
    let count = |pit: serde_json::Value| pit["world"].as_object().unwrap().len();
    assert!(count(session.state("/scenes/pit#1")) > 6);
    assert_eq!(session.state("/models/player_roster/players/1"), "Waiting");
    // The first digger stands in the hole that it has dug.
    assert_eq!(session.run(&["wait(60)", "hero"]).to_string(), "[40.0,41.0]");
}
