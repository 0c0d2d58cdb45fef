//! 3D physics in a scene, on a model that an artist edits.

use greenroom::{
    entities::{Entities, Entity},
    physics3d::{Body, Character, Collider, FollowCamera, Physics, Targets, Transform3d},
    prelude::*,
};
use greenroom_host::{InputEvent, Session};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says, message};

const YARD: Handle<Model3d> = Handle::new("yard.gltf");

fn rig() -> Rig {
    let (rig, cube) = (Rig::new(), Mesh::cube());
    let corners = cube.indices().iter().map(|&it| cube.vertices()[it as usize].position);
    let bytes = corners.flat_map(|it| it.to_array()).flat_map(f32::to_le_bytes);
    rig.write("assets/cube.bin", Vec::from_iter(bytes));
    write_yard(&rig, "floor", 0.0);
    rig
}

/// A floor at some height, a wall behind the camera, and a chest.
fn write_yard(rig: &Rig, floor: &str, height: f32) {
    let yard = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "cube.bin", "byteLength": 432 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 432 }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
            "min": [-0.5, -0.5, -0.5], "max": [0.5, 0.5, 0.5],
        }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "nodes": [
            { "name": floor, "mesh": 0, "scale": [40, 1, 40], "translation": [0, height - 0.5, 0] },
            { "name": "wall", "mesh": 0, "scale": [2, 8, 1], "translation": [2, 0, 3] },
            { "name": "chest", "mesh": 0 },
        ],
        "scenes": [{ "nodes": [0, 1, 2] }],
    });
    rig.write("assets/yard.gltf", yard.to_string());
}

#[derive(Serialize, Deserialize)]
struct Yard {
    world: Entities,
    physics: Physics,
    camera: FollowCamera,
    /// One pushes the chest, and the other jumps.
    heroes: [Entity; 2],
    chest: Entity,
    /// The ticks in which one was in the air while the other pushed.
    busy_ticks: u32,
}

fn game() -> Game {
    let mut world = Entities::new();
    for nodes in ["floor", "wall"] {
        world.spawn((Transform3d::IDENTITY, Collider::mesh(YARD, nodes)));
    }
    let capsule = || Collider::capsule(0.3, 1.8).offset([0.0, 0.9, 0.0]);
    let heroes = [0.0, -3.0]
        .map(|z| world.spawn((Transform3d::at([0.0, 0.0, z]), Character::new(), capsule())));
    let chest =
        (Transform3d::at([0.81, 0.5, 0.1]), Body::dynamic(), Collider::hull_of(YARD, "chest"));
    let (chest, physics) = (world.spawn(chest), Physics::new([0.0, -9.81, 0.0]));
    let yard = Yard {
        world,
        physics,
        camera: FollowCamera::new(5.0).lag(0.1),
        heroes,
        chest,
        busy_ticks: 0,
    };
    // The two kinds of physics share one switch in the overlay.
    Game::new("Yard").physics().physics3d().start(yard)
}

impl Yard {
    fn update_heroes(&mut self, ctx: &Context) -> Result {
        let way = self.camera.heading(ctx.input().direction());
        for (entity, jump) in self.heroes.into_iter().zip([0.0, 4.0]) {
            let (at, hero) = self.world.fetch_mut::<(&mut Transform3d, &mut Character)>(entity)?;
            at.turn_towards(way, 0.05);
            hero.walk(way * 2.0);
            if hero.is_on_ground() && ctx.input().pressed("confirm") {
                hero.velocity.y = jump;
            }
        }
        self.physics.step(&mut self.world, ctx.dt())?;
        let head = self.world.get::<Transform3d>(self.heroes[0])?.position + Vec3::Y;
        Ok(self.camera.follow(
            &self.physics,
            head,
            Targets::SOLID.except(self.heroes[0]),
            ctx.dt(),
        )?)
    }
}

impl Scene for Yard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(YARD);
        setup.command("heights", "In centimetres.", |yard, _, ()| {
            let height =
                |it| Ok((yard.world.get::<Transform3d>(it)?.position.y * 100.0).round() as i32);
            [yard.heroes[0], yard.chest].map(height).into_iter().collect::<Result<Vec<_>>>()
        });
        setup.command("allocations", "Those of a tick's physics.", |yard, ctx, ()| {
            yard.world.get_mut::<Transform3d>(yard.heroes[0])?.position.z = 6.0;
            let mut tick = || {
                yard.world.get_mut::<Character>(yard.heroes[0])?.walk(Vec3::X);
                yard.physics.step(&mut yard.world, ctx.dt())?;
                Ok(yard.camera.follow(&yard.physics, Vec3::Y * 3.0, Targets::SOLID, ctx.dt())?)
            };
            (0..240).try_for_each(|_| -> Result { tick() })?;
            let mut ticked = Ok(());
            let counted = allocation_counter::measure(|| ticked = (0..60).try_for_each(|_| tick()));
            ticked.map(|()| counted.count_total)
        });
        Ok(())
    }

    fn rebuild(&mut self, ctx: &Context) -> Result {
        Ok(self.physics.set_model(YARD, ctx.asset(YARD)?)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.update_heroes(ctx)?;
        let is_pushed = self.world.get::<Body>(self.chest)?.velocity.x > 0.1;
        let is_flying = !self.world.get::<Character>(self.heroes[1])?.is_on_ground();
        self.busy_ticks += u32::from(is_pushed && is_flying);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::BLACK);
        if ctx.shows_physics() {
            self.physics.draw(canvas, &self.camera.camera(ctx.between()));
        }
        Ok(())
    }
}

#[test]
fn a_jump_a_push_and_a_follow_camera_survive_the_five_changes() {
    let input = |_| ["right", "confirm"].map(|it| InputEvent::Action(it.into())).into();
    let Some(end) = rig().assert_survives_five_changes_with(game, 96, input) else { return };
    // So each change came in mid-jump and in mid-push.
    let yard = &end["scenes"]["yard#1"];
    assert!(yard["busy_ticks"].as_u64().unwrap() > 85, "{}", yard["busy_ticks"]);
}

#[test]
fn an_edit_of_the_model_moves_the_floor_unless_it_loses_the_floors_name() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    let heights = |session: &mut Session| session.run(&["wait(60)", "heights"]).to_string();
    assert_eq!(heights(&mut session), "[0,50]");

    write_yard(&rig, "flor", -1.0);
    let refusal = message(session.exec("assets.reload(yard.gltf)"));
    assert_says(refusal, &["`yard.gltf` was refused", "no node with triangles matches `floor`"]);
    assert_eq!(heights(&mut session), "[0,50]");

    write_yard(&rig, "floor", -1.0);
    session.run(&["assets.reload(yard.gltf)"]);
    assert_eq!(heights(&mut session), "[-100,-50]");
}

#[test]
fn walking_past_what_sleeps_allocates_nothing() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(session.run(&["wait(2)", "allocations"]), 0);
}

#[test]
fn the_overlays_switch_outlines_the_shapes() {
    let rig = rig();
    let mut flags = rig.flags();
    flags.size = Some(uvec2(256, 128));
    let Some(session) = rig.start(game, flags) else { return };
    let mut session = session.unwrap();
    let mut shown = |commands: &[&str]| {
        session.run(commands);
        let picture = session.screenshot().unwrap();
        let count = |is: fn(&&[u8; 4]) -> bool| picture.pixels().iter().filter(is).count();
        let white = count(|pixel| pixel[..3].iter().all(|&it| it > 200));
        (white, count(|&&[red, green, ..]| green > 150 && red < 120))
    };
    assert_eq!(shown(&["wait(5)"]), (0, 0));
    let (white, green) = shown(&["physics.show(true)"]);
    assert!(white > 50 && green > 100, "{white} pixels of heroes, and {green} of the level");
}
