use glam::{Affine3A, Quat, Vec3, vec3};
use greenroom_media::{Influences, Joint, Mesh, Node, Placement, Skin};
use greenroom_physics::physics3d::{Body, Collider, Targets};

use super::rig::{LEVEL, Sim, assert_close, assert_near, block, grid, model, node};

/// The height of the first thing below a place.
fn top(sim: &Sim, x: f32) -> Option<f32> {
    let hit = sim.physics.cast_ray(vec3(x, 9.0, 0.1), vec3(x, -9.0, 0.1), Targets::SOLID);
    hit.ok()?.map(|hit| (hit.point.y * 1000.0).round() / 1000.0)
}

#[test]
fn a_name_chooses_nodes_with_their_children_and_their_copies() {
    let mut tower = node("wall.tower", Mesh::cube());
    tower.placement = Placement::Parts(Vec3::ONE, Quat::IDENTITY, vec3(2.0, 1.0, 0.0));
    tower.children = vec![block("roof", [1.5, 0.0, -1.0], [2.5, 2.0, 1.0])];
    let mut posts = node("post-col", Mesh::cube());
    posts.copies = Some([6.0, 8.0].map(|x| Affine3A::from_translation(Vec3::X * x)).into());
    posts.is_hidden = true;
    let level = model([block("wall", [-0.5, 0.0, -1.0], [0.5, 1.0, 1.0]), tower, posts]);
    let cases = [
        ("*", [Some(1.0), Some(1.5), Some(3.0), Some(0.5), Some(0.5)]),
        ("wall", [Some(1.0), None, None, None, None]),
        ("wall*", [Some(1.0), Some(1.5), Some(3.0), None, None]),
        ("roof", [None, None, Some(3.0), None, None]),
        ("*-col", [None, None, None, Some(0.5), Some(0.5)]),
    ];
    for (nodes, tops) in cases {
        let mut sim = Sim::new(0.0);
        sim.physics.set_model(LEVEL, &level).unwrap();
        sim.add([0.0; 3], Collider::mesh(LEVEL, nodes));
        sim.step(1);
        assert_eq!([0.0, 2.0, 4.0, 6.0, 8.0].map(|x| top(&sim, x)), tops, "{nodes}");
    }
}

#[test]
fn a_skinned_mesh_collides_where_its_joints_rest() {
    let influences = vec![Influences::new([(0, 1.0)]); Mesh::cube().vertices().len()];
    let mut chest = node("chest", Mesh::cube().with_influences(influences).unwrap());
    let joints = vec![Joint { node: 1, inverse_bind: Affine3A::IDENTITY }];
    chest.skin = Some(Skin { joints }.into());
    let mut bone = Node::default();
    bone.placement = Placement::Parts(Vec3::ONE, Quat::IDENTITY, Vec3::Y * 2.0);
    let mut sim = Sim::on([chest, bone]);
    sim.step(1);
    assert_eq!(top(&sim, 0.0), Some(2.5));
}

#[test]
fn a_hull_wraps_its_nodes_and_follows_its_transforms_scale() {
    let mut sim = Sim::with_floor();
    let legs = [
        block("", [-1.0, 0.0, -0.5], [-0.8, 1.0, 0.5]),
        block("", [0.8, 0.0, -0.5], [1.0, 1.0, 0.5]),
    ];
    sim.physics.set_model(LEVEL, &model(legs)).unwrap();
    let prop = sim.add([0.0, 0.2, 0.0], (Body::dynamic(), Collider::hull_of(LEVEL, "*")));
    for (scale, mass) in [(Vec3::ONE, 2.0), (vec3(-2.0, 3.0, 1.0), 12.0)] {
        sim.transform(prop).scale = scale;
        sim.step(90);
        assert_close(sim.physics.mass(prop).unwrap(), mass, 1e-3);
        assert_close(top(&sim, 0.0).unwrap(), scale.y, 0.01);
    }
}

#[test]
fn what_rests_on_a_model_follows_an_edit_and_sleeps_through_one_that_changes_nothing() {
    let mut sim = Sim::on([grid(8, |_, _| 0.0)]);
    let (hero, chest) = (sim.add_hero([0.0; 3]), sim.add_crate([2.0, 0.5, 0.0]));
    sim.step(180);
    sim.physics.set_model(LEVEL, &model([grid(8, |_, _| 0.0)])).unwrap();
    sim.step(1);
    assert!(sim.body(chest).is_asleep());
    for height in [-1.0, -0.6] {
        sim.physics.set_model(LEVEL, &model([grid(8, |_, _| height)])).unwrap();
        sim.step(120);
        assert_near(sim.at(hero), [0.0, height, 0.0], 1e-3);
        assert_close(sim.at(chest).y, height + 0.5, 0.01);
    }
}

#[test]
fn an_edit_that_loses_a_node_in_use_is_refused_whole() {
    let floor = |name, y: f32| block(name, [-1.0, y - 1.0, -1.0], [1.0, y, 1.0]);
    let mut sim = Sim::on([floor("floor", 0.0)]);
    sim.add([5.0, 0.0, 0.0], Collider::hull_of(LEVEL, "floor"));
    sim.step(1);
    let refusal = sim.physics.set_model(LEVEL, &model([floor("flor", 2.0)])).unwrap_err();
    let expected = "the model `level.glb` cannot collide: no node with triangles matches `floor`";
    assert!(refusal.to_string().starts_with(expected), "{refusal}");
    assert!(format!("{refusal:?}").contains("its nodes include `flor`"));
    sim.step(1);
    assert_eq!([top(&sim, 0.0), top(&sim, 5.0)], [Some(0.0); 2]);
}
