#![expect(clippy::unwrap_used, reason = "a failure here fails the test")]

use std::sync::Arc;

use glam::vec2;
use greenroom_entities::{Entity, Registry, Transform};
use greenroom_media::TileMap;
use greenroom_physics::physics2d::{Body, Character, Collider, Joint};
use greenroom_state::{Schema, Snapshot};

use crate::rig::{Sim, map};

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add::<Body>().and(registry.add::<Character>()).unwrap();
    registry.add::<Collider>().and(registry.add::<Joint>()).unwrap();
    registry
}

fn capture(sim: &Sim) -> Snapshot {
    let mut snapshot = Snapshot::default();
    registry().scope(|| Ok(snapshot.write("sim", &Schema::new("sim", 1), sim)?)).unwrap();
    snapshot
}

fn restore(snapshot: &Snapshot, schema: &Schema, map: &TileMap) -> Sim {
    let read = registry().scope(|| Ok(snapshot.read_verified::<Sim>("sim", schema)?));
    let mut sim = read.unwrap().value.unwrap().value;
    sim.physics.set_map(map).unwrap();
    sim
}

fn yard() -> Arc<TileMap> {
    let rows = [
        r"#..................#",
        r"#..................#",
        r"#......===.........#",
        r"#\...........~..../#",
        r"####################",
    ];
    map(&rows, Vec::new())
}

/// A hero, a lift, a pendulum and some crates.
fn busy() -> (Sim, Entity) {
    let mut sim = Sim::new(900.0);
    sim.physics.set_map(&yard()).unwrap();
    let hero = sim.add_hero([50.0, 50.0]);
    sim.add([250.0, 50.0], (Body::kinematic().velocity([0.0, -5.0]), Collider::rect([30.0, 4.0])));
    let peg = sim.add([180.0, 0.0], Body::fixed());
    let bob = sim.add([220.0, 0.0], (Body::dynamic(), Collider::circle(5.0).report_contacts()));
    sim.world.spawn(Joint::rope(peg, bob, 45.0));
    for nth in 0..8 {
        sim.add_crate([70.0 + 26.0 * nth as f32, 20.0 - 9.0 * nth as f32]);
    }
    (sim, hero)
}

/// One tick, in some of which things are spawned, despawned, teleported and kicked.
fn play(sim: &mut Sim, hero: Entity, tick: u32) {
    let bodies = Vec::from_iter(sim.world.query::<Entity>().with::<Body>().with::<Collider>());
    let chosen = bodies[tick as usize % bodies.len()];
    match tick % 47 {
        5 => _ = sim.add_crate([40.0 + (tick % 200) as f32, -20.0]),
        15 => _ = sim.world.despawn(chosen),
        25 => sim.world.get_mut::<Transform>(chosen).unwrap().position = vec2(120.0, -10.0),
        35 => sim.body(chosen).apply_impulse(vec2(9000.0, -30_000.0)),
        45 => sim.hero(hero).velocity.y = -250.0,
        _ => {}
    }
    sim.walk(hero, if tick % 300 < 150 { 90.0 } else { -90.0 }, 1);
}

#[test]
fn a_simulation_that_is_restored_after_every_step_goes_on_exactly() {
    let ((mut plain, hero), (mut restored, _)) = (busy(), busy());
    for tick in 0..400 {
        [&mut plain, &mut restored].into_iter().for_each(|sim| play(sim, hero, tick));
        let snapshot = capture(&restored);
        assert_eq!(snapshot.difference(&capture(&plain)), None, "at tick {tick}");
        restored = restore(&snapshot, &Schema::new("sim", 1), &yard());
    }
}

#[test]
fn a_snapshot_has_the_bodies_and_not_the_map() {
    let bytes = |width: usize| {
        let mut sim = Sim::on(&[".".repeat(width), r"####/\".repeat(width / 6), "#".repeat(width)]);
        (0..30).for_each(|nth| _ = sim.add_crate([8.0 + 16.0 * nth as f32, 0.0]));
        sim.step(120);
        capture(&sim).as_bytes().len()
    };
    let (small, large) = (bytes(60), bytes(6000));
    println!("30 crates on a map take {large} bytes");
    assert_eq!(small, large);
    assert!(large < 30 * 4096);
}

/// The fixture is `busy` after 100 ticks. It must open with every later rapier.
#[test]
fn a_save_goes_on_from_its_components_when_rapiers_own_bytes_cannot_be_used() {
    let (mut then, hero) = busy();
    (0..100).for_each(|tick| play(&mut then, hero, tick));

    let stored = Snapshot::from_bytes(include_bytes!("layout-1.snapshot")).unwrap();
    let next = || Schema::new("sim", 2);
    let schemas = [
        Schema::new("sim", 1),
        next().step(1, |data| data.convert("physics.cache.format", |_: String| "rapier 0.1.0")),
        next().step(1, |data| data.convert("physics.cache.data", |_: String| "AAAA")),
    ];
    let places = |sim: &Sim| Vec::from_iter(sim.world.query::<&Transform>().map(|it| it.position));
    then.step(10);
    for schema in schemas {
        let mut sim = restore(&stored, &schema, &yard());
        sim.step(10);
        assert_eq!(places(&sim).len(), places(&then).len());
        for (now, expected) in places(&sim).into_iter().zip(places(&then)) {
            assert!(now.distance(expected) < 1.0, "{now} is not {expected}");
        }
        sim.step(300);
        assert!(places(&sim).iter().all(|at| at.y < 64.0), "something has left the yard");
    }
}
