//! Reads an object's properties into a serde type. What a property gives depends on what is asked
//! of it, so that one reference can be an entity, a place or a path.

use std::collections::BTreeMap;

use glam::Vec2;
use greenroom_media::{Color, MapObject, Name, Properties, Property};
use greenroom_syntax::resolve_path;
use serde::{
    Deserializer,
    de::{
        Error, IntoDeserializer, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};

use super::{access::Members, misread::Misread};
use crate::Entity;

type Names = &'static [&'static str];
type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Misread>;

/// What a property may refer to.
pub(super) struct Surroundings<'m> {
    pub(super) map: Name,
    pub(super) objects: BTreeMap<u32, &'m MapObject>,
    pub(super) entities: &'m BTreeMap<u32, Entity>,
    /// The properties that need no field.
    pub(super) ignored: &'m [&'static str],
}

impl Surroundings<'_> {
    fn object(&self, id: u32) -> Result<&MapObject, Misread> {
        match (id, self.objects.get(&id)) {
            (0, _) => Err(Misread::new("points to no object; choose one, or make it an `Option`")),
            (_, None) => Err(Misread::new(format!("points to object {id}, which the map lacks"))),
            (_, Some(object)) => Ok(object),
        }
    }

    fn entity(&self, id: u32) -> Result<Entity, Misread> {
        let class = &self.object(id)?.class;
        self.entities.get(&id).copied().ok_or_else(|| {
            Misread::new(format!("points to object {id}, whose class {class:?} is not spawned"))
        })
    }
}

/// One property. An object's properties are read as a class.
#[derive(Clone, Copy)]
pub(super) struct Reader<'m> {
    pub(super) property: &'m Property,
    pub(super) around: &'m Surroundings<'m>,
}

impl<'m> Reader<'m> {
    fn members<'de, V: Visitor<'de>>(
        self,
        members: &'m Properties,
        fields: Option<Names>,
        visitor: V,
    ) -> Visited<'de, V> {
        let members = self.known_members(members, fields)?;
        visitor.visit_map(Members::new(members.map(|(name, it)| (name.into(), it)), self.around))
    }

    /// Leaves out the members that are ignored, and refuses any other that no field takes.
    fn known_members(
        self,
        members: &'m Properties,
        fields: Option<Names>,
    ) -> Result<impl Iterator<Item = (&'m str, &'m Property)>, Misread> {
        let members = members.0.iter().map(|(name, property)| (name.as_str(), property));
        let is_field = move |name: &str| fields.is_none_or(|fields| fields.contains(&name));
        let is_wrong = |name: &&str| !is_field(name) && !self.around.ignored.contains(name);
        match members.clone().map(|(name, _)| name).find(is_wrong) {
            Some(name) => Err(Misread::unknown_field(name, fields.unwrap_or_default())),
            None => Ok(members.filter(move |(name, _)| is_field(name))),
        }
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match *self.property {
            Property::Object(id) => visitor.visit_u32(id),
            Property::Float(number) if number as i64 as f64 == number => {
                visitor.visit_i64(number as i64)
            }
            _ => self.deserialize_any(visitor),
        }
    }
}

fn color<'de, V: Visitor<'de>>(Color { r, g, b, a }: Color, visitor: V) -> Visited<'de, V> {
    visitor.visit_map(MapDeserializer::new([("r", r), ("g", g), ("b", b), ("a", a)].into_iter()))
}

/// Designers write `wall slide` or `wall_slide` for `WallSlide`.
fn is_spelling_of(text: &str, variant: &str) -> bool {
    let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    letters(text) == letters(variant)
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
            self.integer(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Misread;

    forward_to_deserialize_any! { bool f32 f64 char str string bytes byte_buf tuple map identifier }
    integers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self.property {
            Property::Bool(bool) => visitor.visit_bool(*bool),
            Property::Int(number) => visitor.visit_i64(*number),
            Property::Float(number) => visitor.visit_f64(*number),
            Property::Text(text) => visitor.visit_str(text),
            Property::Color(value) => color(*value, visitor),
            Property::File(path) if path.is_empty() => {
                Err(Misread::new("names no file; choose one, or make it an `Option`"))
            }
            Property::File(path) => visitor.visit_str(&resolve_path(&self.around.map, path)),
            Property::Object(id) => visitor.visit_str(&self.around.entity(*id)?.to_string()),
            Property::Class(members) => self.members(members, None, visitor),
            Property::List(items) => {
                let numbered = items.iter().enumerate().map(|(at, it)| (at.to_string().into(), it));
                Members::new(numbered, self.around).visit_all(visitor)
            }
            _ => Err(Misread::new("is of a kind that cannot be read")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        match self.property {
            Property::Object(0) => visitor.visit_none(),
            // A colour that was left unset is loaded as this.
            Property::Color(color) if *color == Color::TRANSPARENT => visitor.visit_none(),
            Property::Text(text) | Property::File(text) if text.is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let Property::Class(members) = self.property else { return self.deserialize_any(visitor) };
        self.known_members(members, Some(&[])).and_then(|_| visitor.visit_unit())
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let Property::Object(id) = *self.property else { return self.deserialize_any(visitor) };
        let points = self.around.object(id)?.points().map(|it| it.to_array().to_vec());
        SeqDeserializer::new(points).deserialize_any(visitor)
    }

    /// glam's vectors are tuple structs.
    fn deserialize_tuple_struct<V>(self, _: &str, length: usize, visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        match (self.property, ["x", "y", "z", "w"].get(..length)) {
            (&Property::Object(id), _) => {
                let Vec2 { x, y } = self.around.object(id)?.center();
                SeqDeserializer::new([x, y].into_iter()).deserialize_any(visitor)
            }
            (Property::Class(members), Some(axes)) => {
                self.known_members(members, Some(axes)).map(drop)?;
                let member = |&axis: &&'static str| {
                    Ok((
                        axis.into(),
                        members.get(axis).ok_or_else(|| Misread::missing_field(axis))?,
                    ))
                };
                let members = axes.iter().map(member).collect::<Result<Vec<_>, Misread>>()?;
                Members::new(members.into_iter(), self.around).visit_all(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V>(self, name: &str, fields: Names, visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        match self.property {
            Property::Class(members) => self.members(members, Some(fields), visitor),
            Property::Text(text)
                if name == "Color"
                    && let Ok(value) = text.parse() =>
            {
                color(value, visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V>(self, _: &str, variants: Names, visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        let (found, written) = match self.property {
            Property::Text(text) => {
                let exact = variants.iter().find(|variant| *variant == text);
                (
                    exact.or_else(|| variants.iter().find(|it| is_spelling_of(text, it))),
                    text.clone(),
                )
            }
            Property::Int(number) => {
                let index =
                    u32::try_from(*number).ok().filter(|&it| (it as usize) < variants.len());
                // `variants` lists the aliases too, so only serde knows which has this number.
                if let Some(index) = index {
                    return visitor.visit_enum(index.into_deserializer());
                }
                (None, number.to_string())
            }
            _ => return self.deserialize_any(visitor),
        };
        let variant = found.ok_or_else(|| Misread::unknown_variant(&written, variants))?;
        visitor.visit_enum(variant.into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_unit()
    }
}
