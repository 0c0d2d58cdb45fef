use std::collections::BTreeMap;

use crate::Color;

/// The custom properties that a designer gave to part of a map.
///
/// Each getter answers `None` if the property is missing or of another type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub BTreeMap<String, Property>);

/// The value of one custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or an enum that is stored by name.
    Text(String),
    /// A colour. One that was left unset is transparent.
    Color(Color),
    /// A path from the map's folder.
    File(String),
    /// The id of an object, or 0 for none.
    Object(u32),
    /// The members of a custom class, with the defaults of those that were not changed.
    Class(Properties),
    /// Several values.
    List(Vec<Property>),
}

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// A tick box.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Property::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value as f32),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// Text, or a file's path.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::File(text) => Some(text),
            _ => None,
        }
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// The id of an object, for [`TileMap::object_with_id`](crate::TileMap::object_with_id).
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Property::Object(id @ 1..) = self.get(name)? { Some(*id) } else { None }
    }

    /// The members of a custom class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Property::Class(members) = self.get(name)? { Some(members) } else { None }
    }

    /// About how much memory they take.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| size_of_val(name) + name.len() + value.bytes()).sum()
    }
}

impl Property {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) | Self::File(text) => text.len(),
                Self::Class(members) => members.bytes(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                _ => 0,
            }
    }
}
