//! The fox, as a loader would give it.

use std::sync::Arc;

use greenroom::{
    media::{
        Animation, Channel, Influences, Interpolation, Joint, Keyframes, Motion, Node, Placement,
        Primitive, Skin, Topology, Vertex,
    },
    prelude::*,
};
use scenes::foxes;

pub const CLIP: &str = "run";

pub fn model(material: Arc<Material>) -> Model3d {
    // The model counts its nodes depth first.
    let mut order = Vec::new();
    let skeleton = bone(0, &mut order);
    let node_of = |joint| order.iter().position(|&it| it == joint).expect("it is in the tree");
    let bind = |index| Joint {
        node: node_of(index),
        inverse_bind: Affine3A::from_translation(-Vec3::from(foxes::joint(index).place)),
    };
    let channel = |index| {
        let keys = foxes::keys(index).map(|(time, angle)| (time, Quat::from_rotation_z(angle)));
        let (times, turns) = keys.unzip();
        let keys = Keyframes::new(Interpolation::Linear, times, turns).expect("the keys are valid");
        Channel { node: node_of(index), motion: Motion::Rotation(keys) }
    };

    let mut body = Node::default();
    body.primitives = [Primitive { mesh: mesh().into(), material }].into();
    body.skin = Some(Skin { joints: (0..foxes::JOINTS).map(bind).collect() }.into());
    let clip = Animation::new(CLIP, (0..foxes::JOINTS).map(channel).collect());
    Model3d::new(vec![skeleton, body], vec![clip])
}

fn bone(joint: usize, order: &mut Vec<usize>) -> Node {
    order.push(joint);
    let mut node = Node::default();
    node.placement = Placement::Parts(Vec3::ONE, Quat::IDENTITY, foxes::joint(joint).offset.into());
    let children = (0..foxes::JOINTS).filter(|&it| foxes::joint(it).parent == Some(joint));
    node.children = children.map(|child| bone(child, order)).collect();
    node
}

fn mesh() -> Mesh {
    let split = |foxes::Vertex { position, normal, joints, weights }| {
        let vertex = Vertex::new(position.into(), normal.into(), Vec2::ZERO);
        (vertex, Influences::new(joints.into_iter().zip(weights)))
    };
    let (vertices, influences) = foxes::vertices().into_iter().map(split).unzip();
    let mesh = Mesh::new(Topology::Triangles, vertices, foxes::indices());
    mesh.and_then(|mesh| mesh.with_influences(influences)).expect("the fox is valid")
}
