//! Gives each chunk of user data to the part of the sprite that came before it.

use std::collections::BTreeMap;

use greenroom_abstractions::LoadContext;
use greenroom_media::{AtlasUserData, UserData};

use super::{
    document::Document,
    properties::{Reader, VALUE_BYTES},
};
use crate::problem::{Budget, Problem};

const BYTES: Budget = Budget::new(1 << 26, "bytes of user data in one sprite");

/// A part that can have user data, by its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Sprite,
    Layer(usize),
    Cel { layer: u16, frame: usize },
    Tag(usize),
    Slice(usize),
    Tiles,
}

/// The chunks of user data that have been met, still unread.
pub(super) struct Attached<'a> {
    /// Whose the next chunk is.
    pub(super) next: Owner,
    chunks: BTreeMap<Owner, &'a [u8]>,
}

impl<'a> Attached<'a> {
    pub(super) fn new() -> Self {
        Self { next: Owner::Sprite, chunks: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, body: &'a [u8]) {
        // Aseprite writes an empty chunk for each tile and tag that has none.
        if !body.starts_with(&[0; 4]) {
            self.chunks.insert(self.next, body);
        }
        if let Owner::Tag(index) = &mut self.next {
            *index += 1;
        }
    }

    /// Gives the next part the same data as another, as a linked cel has.
    pub(super) fn share(&mut self, other: Owner) {
        if let Some(&body) = self.chunks.get(&other) {
            self.chunks.insert(self.next, body);
        }
    }
}

impl Document<'_> {
    /// Reads all the user data. The pictures do not depend on it, so a problem is only a warning.
    pub(super) fn user_data(&self, context: &mut dyn LoadContext) -> AtlasUserData {
        let (mut all, mut bytes) = (AtlasUserData::default(), BYTES);
        let (mut first_problem, mut has_tiles) = (None, false);
        for (&owner, &body) in &self.attached.chunks {
            has_tiles |= owner == Owner::Tiles;
            if let Err(problem) = self.attach(owner, body, &mut all, &mut bytes) {
                let is_spent = matches!(problem, Problem::Limit { .. });
                first_problem.get_or_insert((owner, problem));
                if is_spent {
                    break;
                }
            }
        }
        if let Some((owner, problem)) = first_problem {
            let part = match (owner, self.name_of(owner)) {
                (Owner::Cel { frame, .. }, Some(name)) => format!("`{name}`, frame {},", frame + 1),
                (_, Some(name)) => format!("`{name}`"),
                (_, None) => "the sprite".to_owned(),
            };
            context.warn(format!("user data of {part} is left out, and maybe more: {problem}"));
        }
        if has_tiles {
            context.warn("user data on tilesets and tiles is left out".to_owned());
        }
        all
    }

    fn attach(
        &self,
        owner: Owner,
        body: &[u8],
        all: &mut AtlasUserData,
        bytes: &mut Budget,
    ) -> Result<(), Problem> {
        let name = self.name_of(owner);
        bytes.spend(VALUE_BYTES + name.as_ref().map_or(0, String::len) as u64)?;
        let data = Reader { rest: body, externals: &self.externals, bytes }.user_data()?;
        match (owner, name) {
            _ if data == UserData::default() => {}
            (Owner::Sprite, _) => all.sprite = data,
            (Owner::Layer(_), Some(name)) => _ = all.layers.entry(name).or_insert(data),
            (Owner::Tag(_), Some(name)) => _ = all.tags.entry(name).or_insert(data),
            (Owner::Slice(_), Some(name)) => _ = all.slices.entry(name).or_insert(data),
            (Owner::Cel { frame, .. }, Some(name)) => {
                all.cels.entry(name).or_default().entry(frame as u32).or_insert(data);
            }
            _ => {}
        }
        Ok(())
    }

    fn name_of(&self, owner: Owner) -> Option<String> {
        match owner {
            Owner::Layer(index) => self.path_of(index),
            Owner::Cel { layer, .. } => self.path_of(layer.into()),
            Owner::Tag(index) => self.tags.get(index).map(|tag| tag.name.to_owned()),
            Owner::Slice(index) => self.slices.get(index).map(|slice| slice.name.to_owned()),
            Owner::Sprite | Owner::Tiles => None,
        }
    }

    /// The names of a layer's groups and its own, with `/` between them.
    pub(super) fn path_of(&self, layer: usize) -> Option<String> {
        let outwards = std::iter::successors(Some(self.layers.get(layer)?), |layer| {
            layer.parent.map(|parent| &self.layers[parent])
        });
        let mut names: Vec<_> = outwards.map(|layer| layer.name.as_str()).collect();
        names.reverse();
        Some(names.join("/"))
    }
}
