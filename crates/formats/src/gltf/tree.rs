//! How the nodes of the scene hang together.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};
use greenroom_abstractions::LoadContext;
use greenroom_media::Placement;

use super::{
    document::Document,
    error::{Result, Within, damaged, item, too_large},
};

const MAX_DEPTH: usize = 256;

pub(super) struct Tree {
    /// Parents before children, as a model visits them.
    pub(super) branches: Vec<Branch>,
    /// How many branches are the scene's. The rest are skeletons that it uses but does not list.
    pub(super) in_scene: usize,
    /// Where each of the file's nodes is among the branches, if it is one.
    places: Vec<Option<usize>>,
}

pub(super) struct Branch {
    pub(super) node: usize,
    pub(super) parent: Option<usize>,
    to_model: Affine3A,
}

impl Tree {
    pub(super) fn read(document: &Document, context: &mut dyn LoadContext) -> Result<Self> {
        let places = vec![None; document.nodes.len()];
        let mut tree = Self { branches: Vec::new(), in_scene: 0, places };
        let parents = parents(document);
        if document.scenes.is_empty() {
            let all = (0..document.nodes.len() as u32).map(Index::new);
            let roots: Vec<_> = all.filter(|node| parents[node.value()].is_none()).collect();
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
        tree.in_scene = tree.branches.len();
        tree.add_skeletons(document, &parents)?;
        Ok(tree)
    }

    /// The number by which an animation or a skin names this node, if it is in the model.
    pub(super) fn place(&self, node: Index<json::Node>) -> Result<Option<usize>> {
        item(&self.places, "nodes", node).copied()
    }

    /// glTF asks for a skin's joints to be in the scene, but some converters list only the mesh.
    fn add_skeletons(
        &mut self,
        document: &Document,
        parents: &[Option<Index<json::Node>>],
    ) -> Result<()> {
        let mut skins: Vec<_> =
            self.branches.iter().filter_map(|it| document.nodes[it.node].skin).collect();
        skins.sort();
        skins.dedup();
        for index in skins {
            // A skin that is not there is reported with its node.
            for &joint in document.skins.get(index.value()).iter().flat_map(|skin| &skin.joints) {
                if self.place(joint).within(format_args!("skins[{index}]"))?.is_none() {
                    let chain = std::iter::successors(Some(joint), |node| parents[node.value()]);
                    let root = chain.take(MAX_DEPTH + 1).last().unwrap_or(joint);
                    self.grow(document, &[root], None, 0)?;
                }
            }
        }
        Ok(())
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
                return too_large(format!("{MAX_DEPTH} levels of nodes"));
            }
            let above = parent.map_or(Affine3A::IDENTITY, |parent| self.branches[parent].to_model);
            let to_model = above * placement(node).to_affine();
            if !to_model.is_finite() {
                return damaged(format!("the transform of nodes[{index}] is not finite"));
            }
            self.branches.push(Branch { node: index.value(), parent, to_model });
            self.grow(document, node.children.as_deref().unwrap_or_default(), Some(at), depth + 1)?;
        }
        Ok(())
    }
}

fn parents(document: &Document) -> Vec<Option<Index<json::Node>>> {
    let mut parents = vec![None; document.nodes.len()];
    for (parent, node) in document.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            if let Some(place) = parents.get_mut(child.value()) {
                *place = Some(Index::new(parent as u32));
            }
        }
    }
    parents
}

pub(super) fn placement(node: &json::Node) -> Placement {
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
