//! The nodes of the scene.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::{Node, Placement};

use super::{
    deform::Deformation,
    document::Document,
    error::{GltfError, Result, Within, damaged, item},
    material::Materials,
    meshes::Meshes,
    optics,
    resources::Resources,
};

const MAX_DEPTH: usize = 256;

/// How the nodes of the scene hang together.
pub(super) struct Tree {
    /// Parents before children, as a model visits them.
    branches: Vec<Branch>,
    /// Where each of the file's nodes is among the branches, if it is in the scene.
    places: Vec<Option<usize>>,
}

struct Branch {
    node: usize,
    parent: Option<usize>,
    to_model: Affine3A,
    /// Whether a skin depends on it. Were it to move, props would leave the hands that hold them.
    is_held_still: bool,
    /// Whether it or an ancestor is hidden.
    is_unseen: bool,
}

impl Tree {
    pub(super) fn read(document: &Document, context: &mut dyn LoadContext) -> Result<Self> {
        let mut tree = Self { branches: Vec::new(), places: vec![None; document.nodes.len()] };
        if document.scenes.is_empty() {
            let children = document.nodes.iter().flat_map(|node| node.children.iter().flatten());
            let children: BTreeSet<_> = children.copied().collect();
            let all = (0..document.nodes.len() as u32).map(Index::new);
            let roots: Vec<_> = all.filter(|node| !children.contains(node)).collect();
            tree.grow(document, &roots, None, 0)?;
        } else {
            let index = document.scene.unwrap_or(Index::new(0));
            tree.grow(document, &item(&document.scenes, "scenes", index)?.nodes, None, 0)?;
            if document.scenes.len() > 1 {
                context.warn(format!(
                    "of its {} scenes, only scenes[{index}] is loaded",
                    document.scenes.len()
                ));
            }
        }
        for joint in document.skins.iter().flat_map(|skin| &skin.joints) {
            let mut next = *item(&tree.places, "nodes", *joint)?;
            while let Some(branch) =
                next.map(|at| &mut tree.branches[at]).filter(|it| !it.is_held_still)
            {
                (branch.is_held_still, next) = (true, branch.parent);
            }
        }
        Ok(tree)
    }

    /// The number by which an animation names this node, if it is in the scene.
    pub(super) fn place(&self, node: Index<json::Node>) -> Result<Option<usize>> {
        item(&self.places, "nodes", node).copied()
    }

    /// The same, if an animation may move it.
    pub(super) fn movable(&self, node: Index<json::Node>) -> Result<Option<usize>> {
        Ok(self.place(node)?.filter(|&at| !self.branches[at].is_held_still))
    }

    pub(super) fn build(
        &self,
        resources: &Resources,
        materials: &Materials,
        context: &mut dyn LoadContext,
    ) -> Result<Vec<Node>, LoadError> {
        let mut meshes = Meshes::new(resources, materials);
        let (mut nodes, mut skinned) = (Vec::new(), Vec::new());
        for branch in &self.branches {
            if context.is_cancelled() {
                return Err(LoadError::Waiting);
            }
            let node = self.node(branch, &mut meshes, &mut skinned);
            nodes.push(node.within(format_args!("nodes[{}]", branch.node))?);
        }
        meshes.warnings.into_iter().for_each(|warning| context.warn(warning.to_owned()));

        // From the back, each node is complete by the time that it moves into its parent.
        let mut roots = Vec::new();
        while let Some(mut node) = nodes.pop() {
            node.children.reverse();
            match self.branches[nodes.len()].parent {
                Some(parent) => nodes[parent].children.push(node),
                None => roots.push(node),
            }
        }
        Ok(roots.into_iter().rev().chain(skinned).collect())
    }

    fn grow(
        &mut self,
        document: &Document,
        nodes: &[Index<json::Node>],
        parent: Option<usize>,
        depth: usize,
    ) -> Result<()> {
        for &index in nodes {
            let (node, at) = (item(&document.nodes, "nodes", index)?, self.branches.len());
            if self.places[index.value()].replace(at).is_some() {
                return damaged(format!("nodes[{index}] has two parents, or is its own ancestor"));
            }
            if depth == MAX_DEPTH {
                return Err(GltfError::TooLarge(format!("{MAX_DEPTH} levels of nodes")));
            }
            let above = parent.map_or(Affine3A::IDENTITY, |parent| self.branches[parent].to_model);
            let to_model = above * placement(node).to_affine();
            if !to_model.is_finite() {
                return damaged(format!("the transform of nodes[{index}] is not finite"));
            }
            let is_unseen = document.hidden.contains(&index.value())
                || parent.is_some_and(|parent| self.branches[parent].is_unseen);
            let branch =
                Branch { node: index.value(), parent, to_model, is_held_still: false, is_unseen };
            self.branches.push(branch);
            self.grow(document, node.children.as_deref().unwrap_or_default(), Some(at), depth + 1)?;
        }
        Ok(())
    }

    /// The node without its children. A skinned mesh ignores its node's transform, so it goes into
    /// a node of its own among the `skinned`.
    fn node(&self, branch: &Branch, meshes: &mut Meshes, skinned: &mut Vec<Node>) -> Result<Node> {
        let document = meshes.resources.document;
        let source = &document.nodes[branch.node];
        let mut node = Node::default();
        node.name = source.name.clone().unwrap_or_default();
        node.placement = placement(source);
        node.is_hidden = document.hidden.contains(&branch.node);
        node.camera = optics::camera(document, source)?;
        node.light = optics::light(document, source)?;
        if let Some(index) = source.mesh {
            let weights = source
                .weights
                .as_ref()
                .or(item(&document.meshes, "meshes", index)?.weights.as_ref());
            let joints = source.skin.map(|skin| self.joints(meshes.resources, skin)).transpose()?;
            let deformation = Deformation { weights: weights.map_or(&[], Vec::as_slice), joints };
            node.primitives = meshes.get(index, &deformation)?;
            if source.skin.is_some() {
                let mut body = Node::default();
                (body.name, body.primitives) =
                    (node.name.clone(), std::mem::take(&mut node.primitives));
                body.is_hidden = branch.is_unseen;
                skinned.push(body);
            }
        }
        Ok(node)
    }

    fn joints(&self, resources: &Resources, index: Index<json::Skin>) -> Result<Vec<Mat4>> {
        let skin = item(&resources.document.skins, "skins", index)?;
        resources.budget.spend::<Mat4>(skin.joints.len())?;
        let binds =
            skin.inverse_bind_matrices.map(|it| resources.read_all::<16>(it)).transpose()?;
        if binds.as_ref().is_some_and(|binds| binds.len() < skin.joints.len()) {
            return damaged(format!("skins[{index}] has more joints than inverse bind matrices"));
        }
        let joint = |(nth, joint): (usize, &Index<json::Node>)| {
            let unbind =
                binds.as_ref().map_or(Mat4::IDENTITY, |it| Mat4::from_cols_array(&it[nth]));
            // A joint outside the scene has no pose, so what follows it stays as it was bound.
            self.places[joint.value()]
                .map_or(Mat4::IDENTITY, |at| self.branches[at].to_model * unbind)
        };
        Ok(skin.joints.iter().enumerate().map(joint).collect())
    }
}

fn placement(node: &json::Node) -> Placement {
    if let Some(matrix) = &node.matrix {
        return Placement::Matrix(Affine3A::from_mat4(Mat4::from_cols_array(matrix)));
    }
    let rotation = Vec4::from(node.rotation.unwrap_or_default().0).normalize_or(Vec4::W);
    Placement::Parts(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
