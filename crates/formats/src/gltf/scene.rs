//! The nodes of the scene, with what hangs on each.

use std::{collections::BTreeMap, sync::Arc};

use gltf::json::{self, Index};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::{Node, Skin};

use super::{
    error::{Result, Within, damaged, item},
    instancing::Instancing,
    material::Materials,
    meshes::Meshes,
    optics,
    resources::Resources,
    skin,
    tree::{Tree, placement},
};

/// The roots of the model.
pub(super) fn read(
    resources: &Resources,
    tree: &Tree,
    materials: &Materials,
    context: &mut dyn LoadContext,
) -> Result<Vec<Node>, LoadError> {
    let meshes = Meshes::new(resources, materials);
    let mut reader = Reader { resources, tree, meshes, skins: BTreeMap::new() };
    let mut nodes = Vec::new();
    for (at, branch) in tree.branches.iter().enumerate() {
        if context.is_cancelled() {
            return Err(LoadError::Waiting);
        }
        let source = &resources.document.nodes[branch.node];
        let mut node = Node::default();
        node.name = source.name.clone().unwrap_or_default();
        node.placement = placement(source);
        if at < tree.in_scene {
            reader.fill(&mut node, source).within(format_args!("nodes[{}]", branch.node))?;
        }
        nodes.push(node);
    }
    reader.meshes.into_warnings().for_each(|warning| context.warn(warning));

    // From the back, each node is complete by the time that it moves into its parent.
    let mut roots = Vec::new();
    while let Some(mut node) = nodes.pop() {
        node.children.reverse();
        match tree.branches[nodes.len()].parent {
            Some(parent) => nodes[parent].children.push(node),
            None => roots.push(node),
        }
    }
    roots.reverse();
    Ok(roots)
}

struct Reader<'a> {
    resources: &'a Resources<'a>,
    tree: &'a Tree,
    meshes: Meshes<'a>,
    /// Nodes that share a skin share its matrices when they are drawn.
    skins: BTreeMap<Index<json::Skin>, Arc<Skin>>,
}

impl Reader<'_> {
    fn fill(&mut self, node: &mut Node, source: &json::Node) -> Result<()> {
        let document = self.resources.document;
        let visibility =
            source.extensions.as_ref().and_then(|it| it.others.get("KHR_node_visibility"));
        node.is_hidden = visibility.is_some_and(|it| it["visible"] == false);
        node.camera = optics::camera(document, source)?;
        node.light = optics::light(document, source)?;
        let Some(index) = source.mesh else { return Ok(()) };

        let mesh = item(&document.meshes, "meshes", index)?;
        node.skin = source.skin.map(|skin| self.skin(skin)).transpose()?;
        let instancing = Instancing::of(source, self.resources)?;
        let joints = node.skin.as_ref().map(|skin| skin.joints.len());
        node.primitives =
            self.meshes.get(index, joints, instancing.as_ref().map_or(1, |it| it.count))?;
        node.copies = instancing.map(|it| it.copies(self.resources)).transpose()?.map(Arc::from);

        // Each node has weights and bounds of its own, though all may share one mesh and skin.
        let targets = target_count(mesh);
        let parts = node.primitives.len().max(1).saturating_mul(targets + joints.unwrap_or(0));
        self.resources.budget.spend::<[f32; 4]>(parts)?;
        node.morph_names = document.target_names.get(index.value()).cloned().unwrap_or_default();
        let weights = source.weights.as_ref().or(mesh.weights.as_ref());
        node.weights = weights.into_iter().flatten().take(targets).copied().collect();
        if !node.weights.iter().all(|weight| weight.is_finite()) {
            return damaged("a morph target's weight is not finite");
        }
        Ok(())
    }

    fn skin(&mut self, index: Index<json::Skin>) -> Result<Arc<Skin>> {
        if !self.skins.contains_key(&index) {
            self.skins.insert(index, Arc::new(skin::read(self.resources, self.tree, index)?));
        }
        Ok(self.skins[&index].clone())
    }
}

/// How many morph targets a mesh has.
pub(super) fn target_count(mesh: &json::Mesh) -> usize {
    mesh.primitives.iter().filter_map(|it| it.targets.as_ref()).map(Vec::len).max().unwrap_or(0)
}
