//! Models made in code, and a seeded source of test cases.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use greenroom_media::{
    Animation, Channel, Influences, Interpolation, Joint, Keyframes, Mesh, Model3d, MorphTarget,
    Motion, Node, Placement, Primitive, Skin, Topology, Vertex, WeightKeyframes,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub(crate) fn seeded() -> Config {
    let rng_seed = RngSeed::Fixed(7);
    Config { cases: 128, rng_seed, failure_persistence: None, ..Config::default() }
}

pub(crate) fn vector() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-3.0_f32..3.0).prop_map(Vec3::from)
}

pub(crate) fn rotation() -> impl Strategy<Value = Quat> {
    vector().prop_map(Quat::from_scaled_axis)
}

pub(crate) fn points(positions: impl IntoIterator<Item = Vec3>) -> Mesh {
    let vertices: Vec<_> =
        positions.into_iter().map(|at| Vertex::new(at, Vec3::Y, Vec2::ZERO)).collect();
    let indices = (0..vertices.len() as u32).collect();
    Mesh::new(Topology::Points, vertices, indices).unwrap()
}

pub(crate) fn node(name: &str, at: Vec3, children: Vec<Node>) -> Node {
    let mut node = Node::default();
    (node.name, node.children) = (name.into(), children);
    node.placement = Placement::Parts(Vec3::ONE, Quat::IDENTITY, at);
    node
}

/// Turns a node about Z, from none to a right angle in a second.
pub(crate) fn bend(node: usize) -> Channel {
    let turns = vec![Quat::IDENTITY, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)];
    let keys = Keyframes::new(Interpolation::Linear, vec![0.0, 1.0], turns).unwrap();
    Channel { node, motion: Motion::Rotation(keys) }
}

/// An arm along X with its elbow at 1, whose skin is one point at 2 and whose mesh lies elsewhere.
/// The nodes are the mesh, which is called `Elbow`, and the joints `Shoulder` and `Elbow` after a prefix.
/// `wave` bends the elbow, and `reach` moves the point out by 1 with a morph target.
pub(crate) fn arm(prefix: &str) -> Model3d {
    let mesh = points([Vec3::X * 2.0]).with_influences(vec![Influences::new([(1, 1.0)])]).unwrap();
    let longer = MorphTarget { positions: vec![Vec3::X], ..MorphTarget::default() };
    let mesh = Arc::new(mesh.with_morph_targets(vec![longer]).unwrap());
    let joints = [(1, 0.0), (2, -1.0)]
        .map(|(node, x)| Joint { node, inverse_bind: Affine3A::from_translation(Vec3::X * x) });
    let mut skin = node("Elbow", Vec3::splat(50.0), Vec::new());
    skin.primitives = [Primitive { mesh, material: Arc::default() }].into();
    skin.skin = Some(Skin { joints: joints.into() }.into());

    let elbow = node(&format!("{prefix}Elbow"), Vec3::X, Vec::new());
    let shoulder = node(&format!("{prefix}Shoulder"), Vec3::ZERO, vec![elbow]);
    let weights = WeightKeyframes::new(Interpolation::Linear, vec![0.0, 2.0], vec![0.0, 1.0], 1);
    let reach = Channel { node: 0, motion: Motion::Weights(weights.unwrap()) };
    let animations =
        vec![Animation::new("wave", vec![bend(2)]), Animation::new("reach", vec![reach])];
    Model3d::new(vec![skin, shoulder], animations)
}
