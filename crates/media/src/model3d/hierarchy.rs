use std::ops::Range;

use glam::Affine3A;

use super::{LocalTransform, Model3d, Node, Placement, names::NameIndex};

/// A model's trees laid flat, each node before its children.
#[derive(Clone, Debug, Default)]
pub(super) struct Hierarchy {
    pub(super) links: Vec<Link>,
    /// The nodes that have meshes or a light.
    contents: Vec<usize>,
    pub(super) names: NameIndex,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) parent: Option<usize>,
    /// Its place among its parent's children.
    sibling: usize,
    /// The first node after those within it.
    end: usize,
    is_joint: bool,
    pub(super) has_meshes: bool,
    /// A placement that was given as a matrix, and its parts, which cannot hold a shear.
    matrix: Option<Box<(Affine3A, LocalTransform)>>,
}

impl Hierarchy {
    /// The hierarchy of some trees, and their nodes in its order.
    pub(super) fn new(roots: &[Node]) -> (Self, Vec<&Node>) {
        let (mut hierarchy, mut nodes) = (Self::default(), Vec::new());
        hierarchy.add(roots, None, &mut nodes);
        let mut skins: Vec<_> = nodes.iter().filter_map(|node| node.skin.as_deref()).collect();
        skins.sort_by_key(|&skin| std::ptr::from_ref(skin));
        skins.dedup_by(|a, b| std::ptr::eq(*a, *b));
        for joint in skins.iter().flat_map(|skin| &skin.joints) {
            if let Some(link) = hierarchy.links.get_mut(joint.node) {
                link.is_joint = true;
            }
        }
        hierarchy.names = NameIndex::new(&nodes);
        (hierarchy, nodes)
    }

    fn add<'a>(&mut self, siblings: &'a [Node], parent: Option<usize>, all: &mut Vec<&'a Node>) {
        for (sibling, node) in siblings.iter().enumerate() {
            let index = all.len();
            all.push(node);
            let has_meshes = !node.primitives.is_empty();
            if has_meshes || node.light.is_some() {
                self.contents.push(index);
            }
            let matrix = match node.placement {
                Placement::Matrix(matrix) => Some(Box::new((matrix, node.placement.into()))),
                Placement::Parts(..) => None,
            };
            self.links.push(Link { parent, sibling, end: 0, is_joint: false, has_meshes, matrix });
            self.add(&node.children, Some(index), all);
            self.links[index].end = all.len();
        }
    }
}

impl Link {
    /// From the node's space to its parent's. A node that is at rest keeps its own matrix.
    #[inline]
    pub(super) fn to_affine(&self, transform: &LocalTransform) -> Affine3A {
        match self.matrix.as_deref() {
            Some((matrix, rest)) if rest == transform => *matrix,
            _ => transform.to_affine(),
        }
    }
}

/// The nodes by number: from 0, in the order of [`visit`](Self::visit).
impl Model3d {
    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.hierarchy.links.len()
    }

    /// The node of this number.
    pub fn node(&self, node: usize) -> Option<&Node> {
        let link = self.hierarchy.links.get(node)?;
        match link.parent {
            Some(parent) => self.node(parent)?.children.get(link.sibling),
            None => self.roots.get(link.sibling),
        }
    }

    /// The node that has this one as a child. Its number is lower.
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.hierarchy.links.get(node)?.parent
    }

    /// A node and all those within it.
    pub fn subtree(&self, node: usize) -> Range<usize> {
        node..self.hierarchy.links.get(node).map_or(node, |link| link.end)
    }

    /// Whether a skin has this node as a joint.
    pub fn is_joint(&self, node: usize) -> bool {
        self.hierarchy.links.get(node).is_some_and(|link| link.is_joint)
    }

    /// The nodes that have meshes or a light, with their numbers.
    pub fn drawn_nodes(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.hierarchy.contents.iter().filter_map(|&index| Some((index, self.node(index)?)))
    }
}
