#![expect(clippy::unwrap_used, reason = "a failure here fails the test")]

use std::sync::Arc;

use glam::{Vec3, vec3};
use greenroom_entities::{Entity, Registry};
use greenroom_media::{Mesh, Model3d};
use greenroom_physics::physics3d::{Body, Character, Collider, Joint, Targets, Transform3d};
use greenroom_state::{Schema, Snapshot};

use super::rig::{GRAVITY, LEVEL, Sim, assert_near, block, grid, model, node};

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add::<Body>().and(registry.add::<Character>()).unwrap();
    registry.add::<Collider>().and(registry.add::<Joint>()).unwrap();
    registry.add::<Transform3d>().unwrap();
    registry
}

fn capture(sim: &Sim) -> Snapshot {
    let mut snapshot = Snapshot::default();
    registry().scope(|| Ok(snapshot.write("sim", &Schema::new("sim", 1), sim)?)).unwrap();
    snapshot
}

fn restore(snapshot: &Snapshot, schema: &Schema, level: &Arc<Model3d>) -> Sim {
    let read = registry().scope(|| Ok(snapshot.read_verified::<Sim>("sim", schema)?));
    let mut sim = read.unwrap().value.unwrap().value;
    sim.physics.set_model(LEVEL, level).unwrap();
    sim
}

/// A shallow bowl, and a prop.
fn yard(depth: f32) -> Arc<Model3d> {
    let bowl = grid(7, |x, z| (x.abs().max(z.abs()) - 2.0).max(0.0) * 1.5 - depth);
    model([bowl, block("prop", [-0.3, -0.2, -0.2], [0.3, 0.2, 0.2])])
}

/// A hero, a lift, a pendulum and some props.
fn busy() -> (Sim, Entity) {
    let mut sim = Sim::new(GRAVITY);
    sim.physics.set_model(LEVEL, &yard(0.0)).unwrap();
    sim.add([0.0; 3], Collider::mesh(LEVEL, "ground"));
    let hero = sim.add_hero([-1.5, 0.0, 0.0]);
    sim.add(
        [1.0, 0.0, -1.5],
        (Body::kinematic().velocity([0.0, 0.1, 0.0]), Collider::mesh(LEVEL, "prop")),
    );
    let peg = sim.add([0.0, 3.0, 1.0], Body::fixed());
    let bob = sim.add([1.5, 3.0, 1.0], (Body::dynamic(), Collider::ball(0.2).report_contacts()));
    sim.world.spawn(Joint::rope(peg, bob, 1.5));
    sim.add_crate([0.0, 0.5, 0.0]);
    for at in [[1.0, 0.8, -1.5], [-1.0, 1.0, 1.5], [-1.1, 1.6, 1.4]] {
        sim.add(at, (Body::dynamic(), Collider::hull_of(LEVEL, "prop")));
    }
    (sim, hero)
}

/// One tick, in some of which things are spawned, despawned, teleported and kicked.
fn play(sim: &mut Sim, hero: Entity, tick: u32) {
    let bodies = Vec::from_iter(sim.world.query::<Entity>().with::<Body>().with::<Collider>());
    let chosen = bodies[tick as usize % bodies.len()];
    match tick % 47 {
        5 => _ = sim.add([1.0, 2.0, 0.5], (Body::dynamic(), Collider::cylinder(0.3, 0.4))),
        15 if tick > 100 => _ = sim.world.despawn(chosen),
        25 if tick > 100 => sim.transform(chosen).position = vec3(0.5, 2.0, -1.0),
        35 => sim.body(chosen).apply_impulse_at(vec3(0.05, 0.1, 0.0), Vec3::Z * 0.1),
        45 => sim.hero(hero).velocity.y = 3.0,
        _ => {}
    }
    let way = vec3(if tick % 160 < 80 { 2.0 } else { -2.0 }, 0.0, 0.1);
    sim.transform(hero).turn_towards(way, 0.2);
    sim.walk(hero, [way.x, way.z], 1);
}

#[test]
fn a_simulation_that_is_restored_after_every_step_goes_on_exactly_through_an_edit() {
    let ((mut plain, hero), (mut restored, _), mut level) = (busy(), busy(), yard(0.0));
    for tick in 0..240 {
        [&mut plain, &mut restored].into_iter().for_each(|sim| play(sim, hero, tick));
        let snapshot = capture(&restored);
        assert_eq!(snapshot.difference(&capture(&plain)), None, "at tick {tick}");
        if tick == 120 {
            level = yard(0.2);
            plain.physics.set_model(LEVEL, &level).unwrap();
        }
        restored = restore(&snapshot, &Schema::new("sim", 1), &level);
        assert_eq!(snapshot.difference(&capture(&restored)), None, "after tick {tick}");
        let look =
            |sim: &Sim| sim.physics.cast_ray(vec3(0.3, 5.0, 0.1), Vec3::NEG_Y, Targets::SOLID);
        assert_eq!(look(&restored).unwrap().unwrap(), look(&plain).unwrap().unwrap());
    }
}

#[test]
fn a_snapshot_has_neither_a_levels_triangles_nor_a_props_hull_and_sleepers_sleep_on() {
    let bytes = |cells, prop| {
        let level = model([grid(cells, |_, _| 0.0), node("prop", prop)]);
        let mut sim = Sim::new(GRAVITY);
        sim.physics.set_model(LEVEL, &level).unwrap();
        sim.add([0.0; 3], Collider::mesh(LEVEL, "ground"));
        sim.add([0.0, 9.0, 0.0], Collider::hull_of(LEVEL, "prop"));
        let chest = sim.add_crate([0.2, 0.5, 0.2]);
        sim.step(180);
        let snapshot = capture(&sim);
        let mut sim = restore(&snapshot, &Schema::new("sim", 1), &level);
        sim.step(1);
        assert!(sim.body(chest).is_asleep());
        snapshot.as_bytes().len()
    };
    let (small, large) = (bytes(4, Mesh::cube()), bytes(40, Mesh::sphere()));
    println!("a crate on 128 triangles takes {small} bytes, and on 12,800 {large}");
    // Only the numbers of the triangles under the crate are longer.
    assert!(large < small + 256 && large < 32 * 1024);
}

/// The fixture is `busy` after 100 ticks. It must open with every later rapier.
#[test]
fn a_save_goes_on_from_its_components_when_rapiers_own_bytes_cannot_be_used() {
    let (mut then, hero) = busy();
    (0..100).for_each(|tick| play(&mut then, hero, tick));
    let stored = Snapshot::from_bytes(include_bytes!("layout-1.snapshot")).unwrap();
    let older = Schema::new("sim", 2)
        .step(1, |data| data.convert("physics.cache.format", |_: String| "rapier 0.1.0"));
    let mut sim = restore(&stored, &older, &yard(0.0));
    assert_eq!(sim.physics.mass(hero), None);
    let mut whole = restore(&stored, &Schema::new("sim", 1), &yard(0.0));
    [&mut sim, &mut whole, &mut then].into_iter().for_each(|sim| sim.step(10));
    for (entity, expected) in then.world.query::<(Entity, &Transform3d)>() {
        assert_near(sim.at(entity), expected.position, 0.05);
        assert_near(whole.at(entity), expected.position, 0.05);
    }
}
