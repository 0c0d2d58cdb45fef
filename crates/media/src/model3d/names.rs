use miette::Diagnostic;
use thiserror::Error;

use super::{Animation, Model3d, Node};

/// Finds nodes by name quickly enough that clips of other files need no cache.
#[derive(Clone, Debug, Default)]
pub(super) struct NameIndex {
    names: Vec<Box<str>>,
    /// The hash of each name without its prefix.
    hashes: Vec<u64>,
    /// Hashes and their nodes, in order.
    sorted: Vec<(u64, usize)>,
}

/// An animation moves nodes that a model does not have.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error(
    "the animation `{animation}` is for another skeleton: of the {moved} nodes that it moves, the model lacks {}",
    list(missing)
)]
#[diagnostic(
    code(greenroom::media::other_skeleton),
    help(
        "nodes are matched by name, without prefixes such as `mixamorig:`; export the animation from the model's own rig"
    )
)]
#[non_exhaustive]
pub struct SkeletonError {
    /// The animation's name.
    pub animation: String,
    /// How many nodes it moves.
    pub moved: usize,
    /// The names of those that the model lacks.
    pub missing: Vec<String>,
}

fn list(names: &[String]) -> String {
    let listed: Vec<_> = names.iter().take(5).map(|name| format!("`{name}`")).collect();
    match names.len() - listed.len() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

/// A name without its rig's namespace. Some exporters turn Mixamo's colon into `_`, or drop it.
fn without_prefix(name: &str) -> &str {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    let is_filler = |it: char| it.is_ascii_digit() || it == '_';
    name.strip_prefix("mixamorig").map_or(name, |rest| rest.trim_start_matches(is_filler))
}

/// FNV-1a.
fn hash(name: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    without_prefix(name).bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

impl NameIndex {
    pub(super) fn new(nodes: &[&Node]) -> Self {
        let names: Vec<Box<str>> = nodes.iter().map(|node| node.name.as_str().into()).collect();
        let hashes: Vec<_> = names.iter().map(|name| hash(name)).collect();
        let mut sorted: Vec<_> = hashes.iter().copied().zip(0..).collect();
        sorted.retain(|&(_, node): &(u64, usize)| !names[node].is_empty());
        sorted.sort_unstable();
        Self { names, hashes, sorted }
    }

    /// The nodes that have this name, prefixes aside.
    fn alike(&self, name: &str, hash: u64) -> impl Iterator<Item = usize> {
        let from = &self.sorted[self.sorted.partition_point(|it| it.0 < hash)..];
        from.iter().take_while(move |it| it.0 == hash).map(|it| it.1).filter(move |&node| {
            let found = &*self.names[node];
            found == name || without_prefix(found) == without_prefix(name)
        })
    }
}

impl Model3d {
    /// The number of the node of this name, with or without a prefix such as `mixamorig:`. Of
    /// several, it is a joint if any is, and then one whose name is exactly this.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        let index = &self.hierarchy.names;
        let rank = |&node: &usize| (!self.is_joint(node), *index.names[node] != *name);
        index.alike(name, hash(name)).min_by_key(rank)
    }

    /// Every node of this name, in order. Prefixes are ignored only if none has it exactly.
    pub fn nodes_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let (index, hash) = (&self.hierarchy.names, hash(name));
        let is_exact = move |&node: &usize| *index.names[node] == *name;
        let has_exact = index.alike(name, hash).any(|node| is_exact(&node));
        index.alike(name, hash).filter(move |node| !has_exact || is_exact(node))
    }

    /// The names of the nodes that have one.
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.hierarchy.names.names.iter().map(|name| &**name).filter(|name| !name.is_empty())
    }

    /// This model's node that stands for a node of `source`: the one of the same name, prefixes aside.
    pub fn counterpart(&self, source: &Self, node: usize) -> Option<usize> {
        let (ours, theirs) = (&self.hierarchy.names, &source.hierarchy.names);
        let name = theirs.names.get(node)?;
        // A mesh may have a joint's name, and a file of clips alone may have no skin to tell them apart.
        let is_mesh = source.hierarchy.links[node].has_meshes;
        let is_like = |it: usize| self.hierarchy.links[it].has_meshes == is_mesh;
        // Files of one rig often list it in one order, which also settles repeated and empty names.
        let is_in_step = ours.names.get(node) == Some(name)
            && is_like(node)
            && self.parent(node) == source.parent(node)
            && (!name.is_empty() || self.node_count() == source.node_count());
        if is_in_step {
            return Some(node);
        }
        let rank = |&it: &usize| (!is_like(it), !self.is_joint(it), ours.names[it] != *name);
        let mut alike = ours.alike(name, theirs.hashes[node]);
        let first = alike.next()?;
        Some(alike.fold(first, |best, next| std::cmp::min_by_key(best, next, rank)))
    }

    /// Checks that this model has every node that an animation of `source` moves.
    pub fn check_animation(
        &self,
        source: &Self,
        animation: &Animation,
    ) -> Result<(), SkeletonError> {
        let moved = animation.channels().chunk_by(|a, b| a.node == b.node).map(|it| it[0].node);
        let name = |node: usize| match source.node(node) {
            Some(Node { name, .. }) if !name.is_empty() => name.clone(),
            _ => format!("(unnamed node {node})"),
        };
        let missing = moved.clone().filter(|&node| self.counterpart(source, node).is_none());
        let missing: Vec<_> = missing.map(name).collect();
        if missing.is_empty() {
            return Ok(());
        }
        Err(SkeletonError { animation: animation.name().to_owned(), moved: moved.count(), missing })
    }
}
