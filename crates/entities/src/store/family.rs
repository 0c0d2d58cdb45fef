use std::{collections::BTreeSet, iter, num::NonZeroU32};

use crate::Entity;

/// Who is whose child. It holds living entities only, and nothing here recurses, so a tree may have
/// any depth.
#[derive(Default)]
pub(super) struct Family {
    /// By an entity's index, up to the last that has had a relative.
    members: Vec<Member>,
    /// Each parent with each of its children.
    links: BTreeSet<(Entity, Entity)>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    parent: Option<Entity>,
    children: u32,
}

impl Family {
    #[inline]
    pub(super) fn parent(&self, child: Entity) -> Option<Entity> {
        self.members.get(child.index as usize)?.parent
    }

    #[inline]
    pub(super) fn has_relatives(&self, entity: Entity) -> bool {
        let member = self.members.get(entity.index as usize);
        member.is_some_and(|member| member.parent.is_some() || member.children > 0)
    }

    pub(super) fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        let lowest = Entity { index: 0, generation: NonZeroU32::MIN };
        let links = self.links.range((parent, lowest)..);
        links.map_while(move |&(other, child)| (other == parent).then_some(child))
    }

    /// The entity, its parent, and so on up.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    /// Each parent with each of its children, in the order of their ids.
    pub(super) fn links(&self) -> impl ExactSizeIterator<Item = (Entity, Entity)> {
        self.links.iter().copied()
    }

    /// Whether `child` is `parent` or one of its ancestors.
    pub(super) fn would_loop(&self, child: Entity, parent: Entity) -> bool {
        child == parent || self.has_relatives(child) && self.lineage(parent).any(|it| it == child)
    }

    /// Whether every child can be reached from a root, which those in a cycle cannot.
    pub(super) fn is_forest(&self) -> bool {
        let below_roots = self.links().filter(|&(parent, _)| self.parent(parent).is_none());
        self.with_descendants(below_roots.map(|(_, child)| child)).len() == self.links.len()
    }

    pub(super) fn link(&mut self, child: Entity, parent: Entity) {
        self.unlink(child);
        let needed = child.index.max(parent.index) as usize + 1;
        self.members.resize(self.members.len().max(needed), Member::default());
        self.members[child.index as usize].parent = Some(parent);
        self.members[parent.index as usize].children += 1;
        self.links.insert((parent, child));
    }

    pub(super) fn unlink(&mut self, child: Entity) {
        if let Some(parent) = self.parent(child) {
            self.members[child.index as usize].parent = None;
            self.members[parent.index as usize].children -= 1;
            self.links.remove(&(parent, child));
        }
    }

    /// Forgets an entity and its descendants, and gives the descendants.
    pub(super) fn remove_tree(&mut self, root: Entity) -> Vec<Entity> {
        let descendants = self.with_descendants(self.children(root));
        iter::once(&root).chain(&descendants).for_each(|&entity| self.unlink(entity));
        descendants
    }

    fn with_descendants(&self, entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
        let (mut found, mut next) = (Vec::from_iter(entities), 0);
        while let Some(&parent) = found.get(next) {
            found.extend(self.children(parent));
            next += 1;
        }
        found
    }
}
