use std::ops::Range;

use glam::Affine3A;

use super::{Animation, LocalTransform, Model3d, Motion, Node, SkeletonError, keyframes::Cursor};

/// Each of a model's nodes within its parent, with its morph weights and visibility.
///
/// It is a buffer to use again: once it has grown, nothing here allocates. Its arithmetic gives the
/// same bits on every platform.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LocalPose {
    transforms: Vec<LocalTransform>,
    hidden: Vec<bool>,
    weights: Vec<f32>,
    /// The nodes that have morph targets, in order, and their parts of `weights`.
    morphed: Vec<(usize, Range<usize>)>,
}

impl LocalPose {
    pub(super) fn at_rest(nodes: &[&Node]) -> Self {
        let mut pose = Self::default();
        for (index, node) in nodes.iter().enumerate() {
            pose.transforms.push(node.placement.into());
            pose.hidden.push(node.is_hidden);
            let targets = node.primitives.iter().map(|it| it.mesh.morph_targets().len()).max();
            if let Some(targets @ 1..) = targets {
                let start = pose.weights.len();
                pose.weights.extend(&node.weights);
                pose.weights.resize(start + targets, 0.0);
                pose.morphed.push((index, start..start + targets));
            }
        }
        pose
    }

    /// Becomes a model's rest pose.
    pub fn reset(&mut self, model: &Model3d) {
        self.copy_from(model.rest_pose());
    }

    /// Becomes another pose.
    pub fn copy_from(&mut self, other: &Self) {
        self.transforms.clone_from(&other.transforms);
        self.hidden.clone_from(&other.hidden);
        self.weights.clone_from(&other.weights);
        self.morphed.clone_from(&other.morphed);
    }

    /// Sets what one of the model's animations drives, as it is at `time`. The rest stays as it was.
    pub fn sample(&mut self, animation: &Animation, time: f32) {
        for (channel, cursor) in animation.cursors(time) {
            self.apply(channel.node, &channel.motion, cursor);
        }
    }

    /// The same for an animation of `source`, whose nodes are [matched](Model3d::counterpart) to those
    /// of `model`. On an error the pose is unchanged.
    pub fn sample_from(
        &mut self,
        model: &Model3d,
        source: &Model3d,
        animation: &Animation,
        time: f32,
    ) -> Result<(), SkeletonError> {
        if std::ptr::eq(model, source) {
            self.sample(animation, time);
            return Ok(());
        }
        model.check_animation(source, animation)?;
        let mut matched = (usize::MAX, None);
        for (channel, cursor) in animation.cursors(time) {
            if matched.0 != channel.node {
                matched = (channel.node, model.counterpart(source, channel.node));
            }
            if let Some(node) = matched.1 {
                self.apply(node, &channel.motion, cursor);
            }
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, node: usize, motion: &Motion, cursor: Cursor) {
        let Some(transform) = self.transforms.get_mut(node) else { return };
        if motion.apply(cursor, transform) {
            return;
        }
        if let Motion::Weights(keys) = motion {
            keys.write(cursor, self.weights_mut(node));
        } else if let Some(is_hidden) = motion.hides(cursor) {
            self.hidden[node] = is_hidden;
        }
    }

    /// Moves towards another pose of the same model, by a weight from 0 to 1. Visibility changes half way.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        self.blend_masked(other, |_| weight);
    }

    /// The same, with a weight for each node.
    pub fn blend_masked(&mut self, other: &Self, weight_of_node: impl Fn(usize) -> f32) {
        for (node, (ours, &theirs)) in self.transforms.iter_mut().zip(&other.transforms).enumerate()
        {
            let weight = weight_of_node(node);
            if weight >= 1.0 {
                *ours = theirs;
            } else if weight > 0.0 {
                *ours = ours.blend(theirs, weight);
            }
            if weight >= 0.5 {
                self.hidden[node] = other.hidden[node];
            }
        }
        for (node, range) in &self.morphed {
            let weight = weight_of_node(*node);
            for (ours, &theirs) in self.weights[range.clone()].iter_mut().zip(other.weights(*node))
            {
                if weight >= 1.0 {
                    *ours = theirs;
                } else if weight > 0.0 {
                    *ours += (theirs - *ours) * weight;
                }
            }
        }
    }

    /// Adds how `other` differs from `reference`, times a weight for each node. Visibility stays.
    pub fn add(&mut self, other: &Self, reference: &Self, weight_of_node: impl Fn(usize) -> f32) {
        let pairs = other.transforms.iter().zip(&reference.transforms);
        for (node, (ours, (&to, &from))) in self.transforms.iter_mut().zip(pairs).enumerate() {
            let weight = weight_of_node(node);
            if weight != 0.0 && to != from {
                *ours = ours.plus(to, from, weight);
            }
        }
        for (node, range) in &self.morphed {
            let pairs = other.weights(*node).iter().zip(reference.weights(*node));
            for (ours, (to, from)) in self.weights[range.clone()].iter_mut().zip(pairs) {
                *ours += (to - from) * weight_of_node(*node);
            }
        }
    }

    /// Each node within its parent.
    pub fn transforms(&self) -> &[LocalTransform] {
        &self.transforms
    }

    /// The same, to change.
    pub fn transforms_mut(&mut self) -> &mut [LocalTransform] {
        &mut self.transforms
    }

    /// The weight of each of a node's morph targets.
    pub fn weights(&self, node: usize) -> &[f32] {
        &self.weights[self.weight_range(node)]
    }

    /// The same, to change.
    pub fn weights_mut(&mut self, node: usize) -> &mut [f32] {
        let range = self.weight_range(node);
        &mut self.weights[range]
    }

    fn weight_range(&self, node: usize) -> Range<usize> {
        let found = self.morphed.binary_search_by_key(&node, |it| it.0);
        found.map_or(0..0, |index| self.morphed[index].1.clone())
    }

    /// Whether a node is hidden, which hides those within it too.
    pub fn is_hidden(&self, node: usize) -> bool {
        self.hidden.get(node) == Some(&true)
    }

    /// Hides or shows a node.
    pub fn set_hidden(&mut self, node: usize, is_hidden: bool) {
        if let Some(hidden) = self.hidden.get_mut(node) {
            *hidden = is_hidden;
        }
    }

    /// From one node's space to the model's. A [`GlobalPose`](crate::GlobalPose) has them all.
    pub fn transform_in_model(&self, model: &Model3d, node: usize) -> Affine3A {
        let Some((link, transform)) =
            model.hierarchy.links.get(node).zip(self.transforms.get(node))
        else {
            return Affine3A::IDENTITY;
        };
        let local = link.to_affine(transform);
        link.parent.map_or(local, |parent| self.transform_in_model(model, parent) * local)
    }
}
