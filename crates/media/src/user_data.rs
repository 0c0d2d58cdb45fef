use std::collections::BTreeMap;

use crate::{Color, Properties};

/// What an artist, or a script, attached to one part of a sprite.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// The text, which may be empty.
    pub text: String,
    /// The colour that marks the part in the editor.
    pub color: Option<Color>,
    /// Typed values. A point, a size or a rectangle is a class of `x`, `y`, `width` and `height`,
    /// and an extension's values are a class with the extension's name.
    pub properties: Properties,
}

/// The [`UserData`] of an [`Atlas`](crate::Atlas). Parts that have none are not listed.
///
/// A layer goes by its path through its groups, such as `gear/sword`, even if it is hidden.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasUserData {
    /// That of the whole sprite.
    pub sprite: UserData,
    /// By the name of the tag, which is also that of its clip.
    pub tags: BTreeMap<String, UserData>,
    /// By the name of the slice.
    pub slices: BTreeMap<String, UserData>,
    /// By the path of the layer.
    pub layers: BTreeMap<String, UserData>,
    /// By the path of the layer, and then by the index of the frame.
    pub cels: BTreeMap<String, BTreeMap<u32, UserData>>,
}

impl AtlasUserData {
    /// That of one layer in one frame.
    pub fn cel(&self, layer: &str, frame: u32) -> Option<&UserData> {
        self.cels.get(layer)?.get(&frame)
    }
}
