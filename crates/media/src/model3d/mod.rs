//! A 3D model: a tree of nodes, and the animations that move them.

mod animation;
mod baked;
mod global_pose;
mod hierarchy;
mod keyframes;
mod local_pose;
mod memory;
mod names;
mod node;
pub mod portable_quat;
mod transform;

use glam::Affine3A;

pub use animation::{Animation, Channel, Motion};
pub use global_pose::{GlobalPose, JointPalette};
pub use keyframes::{Interpolation, Keyframes, WeightKeyframes};
pub use local_pose::LocalPose;
pub use names::SkeletonError;
pub use node::{Joint, Node, Placement, Primitive, Skin};
pub use transform::LocalTransform;

use self::{hierarchy::Hierarchy, keyframes::Cursor};
use crate::{Bounds, Camera, Light};

/// Meshes, cameras and lights in a tree of [`Node`]s, as a glTF scene has them.
#[derive(Clone, Debug)]
pub struct Model3d {
    roots: Vec<Node>,
    animations: Vec<Animation>,
    bounds: Bounds,
    hierarchy: Hierarchy,
    rest_pose: LocalPose,
}

impl Model3d {
    /// A model of these trees.
    pub fn new(roots: Vec<Node>, animations: Vec<Animation>) -> Self {
        let (hierarchy, nodes) = Hierarchy::new(&roots);
        let rest_pose = LocalPose::at_rest(&nodes);
        let mut model = Self { roots, animations, bounds: Bounds::EMPTY, hierarchy, rest_pose };
        model.bounds = model.posed_bounds(&model.rest_pose);
        model
    }

    /// The nodes that have no parent.
    pub fn roots(&self) -> &[Node] {
        &self.roots
    }

    /// The animations, in the order of the file.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The first animation of this name.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name() == name)
    }

    /// The nodes as they are when no animation moves them.
    pub fn rest_pose(&self) -> &LocalPose {
        &self.rest_pose
    }

    /// A box around the meshes, at rest.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The cameras, at rest and in the model's own space.
    pub fn cameras(&self) -> Vec<Camera> {
        self.collect(Node::camera_at)
    }

    /// The lights, at rest and in the model's own space.
    pub fn lights(&self) -> Vec<Light> {
        self.collect(Node::light_at)
    }

    /// Visits each node before its children, with its transform to the world, and allocates
    /// nothing. `transform` places the model, and `pose` is an animation and a time in seconds.
    pub fn visit<'a>(
        &'a self,
        transform: Affine3A,
        pose: Option<(&Animation, f32)>,
        visit: impl FnMut(&'a Node, Affine3A),
    ) {
        let (channels, time) = pose.map_or((&[][..], 0.0), |(it, time)| (it.channels(), time));
        Walk { channels, time, visited: 0, visit }.over(&self.roots, transform);
    }

    fn collect<T>(&self, pick: impl Fn(&Node, Affine3A) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        self.visit(Affine3A::IDENTITY, None, |node, at| picked.extend(pick(node, at)));
        picked
    }
}

struct Walk<'c, F> {
    /// The channels of the nodes that are still to come, in their order.
    channels: &'c [Channel],
    time: f32,
    visited: usize,
    visit: F,
}

impl<'a, F: FnMut(&'a Node, Affine3A)> Walk<'_, F> {
    fn over(&mut self, nodes: &'a [Node], parent: Affine3A) {
        for node in nodes {
            let mut placement = node.placement;
            while let [channel, rest @ ..] = self.channels
                && channel.node == self.visited
            {
                let cursor = Cursor::new(channel.motion.times(), self.time);
                placement = channel.motion.place(cursor, placement);
                self.channels = rest;
            }
            self.visited += 1;
            let transform = parent * placement.to_affine();
            (self.visit)(node, transform);
            self.over(&node.children, transform);
        }
    }
}
