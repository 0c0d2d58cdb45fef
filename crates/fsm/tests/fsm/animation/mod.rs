//! The 3D animator, alone and driven by a machine.

mod blends;
mod edits;
mod events;
mod fades;
mod files;
mod layers;
mod machines;
mod root_motion;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use greenroom_abstractions::{AssetData, Handle};
use greenroom_animation::{Animator, Layer};
use greenroom_canvas::{ModelInstance, PoseSource};
use greenroom_fsm::AnimationMachine;
use greenroom_media::{
    Animation, Channel, Interpolation, Keyframes, Model3d, Motion, Name, Node, Placement,
};

type Assets = BTreeMap<Name, AssetData>;

const HERO: Handle<Model3d> = Handle::new("hero.glb");
const TICK: f32 = 1.0 / 60.0;

/// The nodes of a [`rig`]: the spine has the arm and the head, and the hips the spine and the leg.
const NODES: [&str; 6] = ["armature", "hips", "spine", "arm", "head", "leg"];
const HIPS: usize = 1;

fn rig(prefix: &str, armature: Placement, animations: Vec<Animation>) -> Model3d {
    let node = |index: usize, children| {
        let mut node = Node::default();
        (node.name, node.children) = (format!("{prefix}{}", NODES[index]), children);
        node
    };
    let spine = node(2, vec![node(3, vec![]), node(4, vec![])]);
    let mut root = node(0, vec![node(HIPS, vec![spine, node(5, vec![])])]);
    root.placement = armature;
    Model3d::new(vec![root], animations)
}

fn spread(seconds: f32, keys: usize) -> Vec<f32> {
    (0..keys).map(|key| seconds * key as f32 / (keys.max(2) - 1) as f32).collect()
}

fn moves(node: usize, seconds: f32, through: Vec<Vec3>) -> Channel {
    let keys = Keyframes::new(Interpolation::Linear, spread(seconds, through.len()), through);
    Channel { node, motion: Motion::Translation(keys.expect("they are in order")) }
}

fn turns(node: usize, seconds: f32, through: Vec<Quat>) -> Channel {
    let keys = Keyframes::new(Interpolation::Linear, spread(seconds, through.len()), through);
    Channel { node, motion: Motion::Rotation(keys.expect("they are in order")) }
}

/// A clip that can be read off a pose: each limb has x at `mark`, and y at the clip's phase.
fn marked(name: &str, seconds: f32, mark: f32) -> Animation {
    let keys = [0.0, 1.0].map(|phase| Vec3::new(mark, phase, 0.0));
    let keys = &keys[..if seconds > 0.0 { 2 } else { 1 }];
    Animation::new(name, (2..NODES.len()).map(|node| moves(node, seconds, keys.to_vec())).collect())
}

fn clips() -> Vec<Animation> {
    let all = [("idle", 2.0, 0.0), ("walk", 1.0, 1.0), ("run", 0.5, 2.0), ("wave", 1.0, 8.0)];
    all.into_iter().chain([("lean", 0.0, 4.0)]).map(|it| marked(it.0, it.1, it.2)).collect()
}

fn assets_of(animations: Vec<Animation>) -> Assets {
    BTreeMap::from([(HERO.name(), AssetData::new(rig("", Placement::default(), animations)))])
}

fn assets() -> Assets {
    assets_of(clips())
}

/// Where a joint is drawn within its parent.
#[track_caller]
fn local(assets: &Assets, source: impl PoseSource, joint: &str) -> Vec3 {
    let posed = ModelInstance::new(assets, HERO, Affine3A::IDENTITY, source);
    posed.check().expect("it can be posed");
    posed.pose().transforms()[NODES.iter().position(|it| *it == joint).expect("the rig has it")]
        .translation
}

fn shares(layer: &Layer) -> Vec<(&'static str, f32)> {
    layer.clips().map(|(clip, it)| (clip.name().as_str(), (it * 1e3).round() / 1e3)).collect()
}

fn playing(motion: impl Into<greenroom_animation::Motion>) -> Animator {
    let mut animator = Animator::new(HERO);
    animator.play(motion, 0.2);
    animator
}

/// A machine of the hero, with these fields.
#[track_caller]
fn machine(fields: &str) -> AnimationMachine {
    AnimationMachine::from_json("moves.json", format!("{{ model: 'hero.glb', {fields} }}"))
        .expect("it is well defined")
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

/// An error's message with its help.
fn told(error: &dyn miette::Diagnostic) -> String {
    format!("{error}; {}", error.help().map(|help| help.to_string()).unwrap_or_default())
}
