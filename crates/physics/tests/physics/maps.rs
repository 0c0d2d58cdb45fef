use glam::{Vec2, ivec2, vec2};
use greenroom_media::{Grid, Layer, LayerContent, ObjectShape, TileEdits, TileMap};
use greenroom_physics::physics2d::{Body, BodyKind, Collidable, Collider};

use crate::rig::{Sim, flag, map, object};

#[test]
fn nothing_catches_on_the_seams_of_tiles_chunks_or_objects() {
    let slabs = (0..8).map(|nth| vec2(640.0 + 80.0 * nth as f32, 16.0));
    let slabs =
        (1..).zip(slabs).map(|(id, at)| object(id, ObjectShape::Rectangle, at, vec2(80.0, 9.0)));
    let floor = map(&[".".repeat(80), "#".repeat(40)], slabs.collect());
    for shape in [Collider::rect([14.0, 14.0]), Collider::circle(7.0)] {
        let mut sim = Sim::new(900.0);
        sim.physics.set_map(&floor).unwrap();
        let puck =
            sim.add([8.0, 9.0], (Body::dynamic().velocity([240.0, 0.0]), shape.friction(0.0)));
        for _ in 0..300 {
            sim.step(1);
            let (at, body) = (sim.at(puck), *sim.body(puck));
            assert!(
                (body.velocity.x - 240.0).abs() < 0.5 && (at.y - 9.0).abs() < 0.3,
                "{at}: {body:?}"
            );
        }
    }
}

#[test]
fn clearing_a_tile_wakes_what_lay_on_it_and_leaves_the_rest_asleep() {
    let file = map(&[".".repeat(40), "#".repeat(40), ".".repeat(40), "#".repeat(40)], Vec::new());
    let (mut sim, mut edits) = (Sim::new(900.0), TileEdits::default());
    sim.physics.set_map(&file).unwrap();
    let [near, far] = [24.0, 600.0].map(|x| sim.add_crate([x, 9.0]));
    sim.step(240);
    assert!(sim.body(near).is_asleep());

    edits.edit(&file).clear("ground", [1, 1]).unwrap();
    sim.physics.set_map(&edits.over(&file)).unwrap();
    sim.step(1);
    assert!(sim.body(far).is_asleep());
    sim.step(60);
    sim.assert_at(near, [24.0, 41.0], 0.5);
}

#[test]
fn a_new_file_leaves_the_hero_where_it_is_unless_that_is_now_rock() {
    let mut sim = Sim::on(&["......", "......", "######"]);
    let (hero, load) = (sim.add_hero([24.0, 25.0]), sim.add_crate([72.0, 25.0]));
    sim.step(30);
    let before = sim.at(hero);
    sim.physics.set_map(&map(&["......", "..#...", "######"], Vec::new())).unwrap();
    sim.step(30);
    assert_eq!(sim.at(hero), before);
    sim.walk(hero, 60.0, 30);
    sim.assert_at(hero, [27.0, 25.0], 0.1);

    sim.physics.set_map(&map(&["......", "######", "######"], Vec::new())).unwrap();
    sim.step(90);
    sim.assert_at(hero, [27.0, 9.0], 0.5);
    sim.assert_at(load, [72.0, 9.0], 0.5);
}

#[test]
fn objects_of_each_shape_collide_and_are_named_by_their_ids() {
    let outline = vec![Vec2::ZERO, vec2(40.0, 0.0), vec2(20.0, 20.0)];
    let shapes = [
        ObjectShape::Rectangle,
        ObjectShape::Ellipse,
        ObjectShape::Polyline(outline[..2].into()),
        ObjectShape::Polygon(outline),
    ];
    for shape in shapes {
        let mut sim = Sim::new(900.0);
        let ledge = object(7, shape, vec2(0.0, 50.0), vec2(40.0, 20.0));
        sim.physics.set_map(&map(&["."], vec![ledge])).unwrap();
        let hero = sim.add_hero([20.0, 0.0]);
        sim.step(60);
        sim.assert_at(hero, [20.0, 43.0], 0.1);
        assert_eq!(sim.hero(hero).ground().map(|it| it.other), Some(Collidable::Object(7)));
    }
}

#[test]
fn sensor_tiles_and_objects_stop_nothing_and_are_reported() {
    let mut zone = object(3, ObjectShape::Rectangle, vec2(48.0, 0.0), vec2(8.0, 16.0));
    zone.properties = flag("sensor");
    let mut sim = Sim::new(900.0);
    sim.physics.set_map(&map(&[".~....", "######"], vec![zone])).unwrap();
    let (hero, mut met) = (sim.add_hero([5.0, 9.0]), Vec::new());
    for _ in 0..70 {
        sim.walk(hero, 60.0, 1);
        met.extend(sim.physics.began().filter(|it| it.is_sensor).map(|it| it.other));
    }
    let tile = Collidable::Tile { layer: "ground".into(), cell: ivec2(1, 0) };
    assert_eq!(met, [tile, Collidable::Object(3)]);
}

#[test]
fn a_body_that_was_frozen_for_long_still_finds_the_ground() {
    let mut sim = Sim::on(&["...", "###"]);
    let load = sim.add_crate([24.0, 9.0]);
    for kind in [BodyKind::Dynamic, BodyKind::Fixed, BodyKind::Dynamic] {
        sim.body(load).kind = kind;
        sim.step(130);
    }
    sim.assert_at(load, [24.0, 9.0], 0.5);
}

#[test]
fn a_horseshoe_around_a_post_is_not_taken_to_be_buried() {
    let mut sim = Sim::on(&["#"]);
    sim.physics.gravity = Vec2::ZERO;
    let outline =
        [(-14, -14), (14, -14), (14, 14), (10, 14), (10, -10), (-10, -10), (-10, 14), (-14, 14)];
    let shoe = Collider::polygon(outline.map(|(x, y)| ivec2(x, y).as_vec2()));
    let shoe = sim.add([8.0, 8.0], (Body::dynamic(), shoe));
    sim.step(2);
    sim.assert_at(shoe, [8.0, 8.0], 0.0);
}

#[test]
fn an_object_that_is_one_way_needs_no_other_property() {
    let mut ledge = object(1, ObjectShape::Rectangle, vec2(0.0, 20.0), vec2(40.0, 4.0));
    ledge.properties = flag("one_way");
    let layers = vec![Layer::new("things", LayerContent::Objects(vec![ledge]))];
    let mut sim = Sim::new(900.0);
    sim.physics
        .set_map(&TileMap::new(Grid::orthogonal([4, 4], [16, 16]), Vec::new(), layers))
        .unwrap();
    let hero = sim.add_hero([20.0, 0.0]);
    sim.step(30);
    sim.assert_at(hero, [20.0, 13.0], 0.1);
}
