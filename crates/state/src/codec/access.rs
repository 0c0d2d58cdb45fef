//! Hands the inside of a list, map, struct or variant to a visitor, checks that all of it was
//! taken, and adds to the path of any error.

use serde::{
    Deserializer,
    de::{
        DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
        value::BorrowedStrDeserializer,
    },
};

use super::{
    decoder::{Decoder, Token},
    wire::{Reader, tag},
};
use crate::{
    fault::{Fault, Problem},
    probe::Wanted,
};

type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Fault>;
type Seeded<'de, S> = Result<<S as DeserializeSeed<'de>>::Value, Fault>;
type Next<'de, S> = Result<Option<<S as DeserializeSeed<'de>>::Value>, Fault>;

/// A place in a container. `At` is what an error needs to say which item it was in.
struct Cursor<'a, 'de, At> {
    decoder: &'a mut Decoder<'de>,
    ended: bool,
    at: At,
}

impl<'de, At> Cursor<'_, 'de, At> {
    #[inline]
    fn visit<T>(
        decoder: &mut Decoder<'de>,
        at: At,
        visit: impl FnOnce(&mut Cursor<'_, 'de, At>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        decoder.nested(|decoder| {
            let mut cursor = Cursor { decoder, ended: false, at };
            let value = visit(&mut cursor)?;
            match cursor.at_end() {
                true => Ok(value),
                false => Err(Fault::other("more items were saved than there is room for")),
            }
        })
    }

    #[inline]
    fn at_end(&mut self) -> bool {
        self.ended = self.ended || self.decoder.input.eat(tag::END);
        self.ended
    }
}

struct Position {
    next: usize,
    in_tuple: bool,
}

#[inline]
pub(super) fn items<'de, V>(from: &mut Decoder<'de>, visitor: V, in_tuple: bool) -> Visited<'de, V>
where
    V: Visitor<'de>,
{
    Cursor::visit(from, Position { next: 0, in_tuple }, |cursor| visitor.visit_seq(cursor))
}

impl<'de> SeqAccess<'de> for Cursor<'_, 'de, Position> {
    type Error = Fault;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Next<'de, S> {
        if self.at_end() {
            return Ok(None);
        }
        let index = self.at.next;
        self.at.next += 1;
        match seed.deserialize(&mut *self.decoder) {
            Ok(item) => Ok(Some(item)),
            Err(fault) if self.at.in_tuple => Err(fault.inside(index)),
            Err(fault) => Err(fault.in_item(index)),
        }
    }
}

/// What a struct is read from. One cursor reads them all, so a type's visitor is compiled once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SavedAs {
    Struct,
    /// The struct had a flattened field.
    Map,
    /// The struct had no fields, and has gained some with defaults.
    Unit,
}

struct Field<'de> {
    name: &'de str,
    saved_as: SavedAs,
}

#[inline]
pub(super) fn fields<'de, V: Visitor<'de>>(
    from: &mut Decoder<'de>,
    visitor: V,
    known: &[&str],
    saved_as: SavedAs,
) -> Visited<'de, V> {
    let start = from.input;
    let visited = Cursor::visit(from, Field { name: "", saved_as }, |cursor| {
        cursor.ended = saved_as == SavedAs::Unit;
        visitor.visit_map(cursor)
    });
    visited.map_err(|fault| match saved_as {
        SavedAs::Struct => with_new_fields(fault, from, start, known),
        _ => fault,
    })
}

/// Tells a fault the known fields that the struct at `start` was saved without.
#[cold]
fn with_new_fields<'de>(
    fault: Fault,
    decoder: &mut Decoder<'de>,
    start: Reader<'de>,
    known: &[&str],
) -> Fault {
    fault.or_renamed_to(|| {
        decoder.input = start;
        let saved = decoder.fields().unwrap_or_default();
        let new = known.iter().filter(|&known| saved.iter().all(|(name, _)| name != known));
        new.map(ToString::to_string).collect()
    })
}

impl<'de> Cursor<'_, 'de, Field<'de>> {
    fn next_name(&mut self) -> Result<Option<&'de str>, Fault> {
        if self.at_end() {
            return Ok(None);
        }
        self.at.name = match self.at.saved_as {
            SavedAs::Map => self.key_as_name()?,
            _ => self.decoder.name()?,
        };
        Ok(Some(self.at.name))
    }

    fn key_as_name(&mut self) -> Result<&'de str, Fault> {
        self.decoder.unchecked = true;
        match self.decoder.token()? {
            Token::Text(name) | Token::UnitVariant(name) => Ok(name),
            other => Err(Fault::invalid_type(other.into(), &"a field's name").inside("#")),
        }
    }
}

impl<'de> MapAccess<'de> for Cursor<'_, 'de, Field<'de>> {
    type Error = Fault;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Next<'de, S> {
        let Some(name) = self.next_name()? else { return Ok(None) };
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Seeded<'de, S> {
        seed.deserialize(&mut *self.decoder).map_err(|fault| fault.inside(self.at.name))
    }
}

/// Where the current key of a map begins, and whether it was read as a field's name.
struct Key<'de> {
    start: Reader<'de>,
    is_field: bool,
}

pub(super) fn entries<'de, V: Visitor<'de>>(
    from: &mut Decoder<'de>,
    visitor: V,
) -> Visited<'de, V> {
    let key = Key { start: from.input, is_field: false };
    Cursor::visit(from, key, |cursor| visitor.visit_map(cursor))
}

impl<'de> MapAccess<'de> for Cursor<'_, 'de, Key<'de>> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Next<'de, S> {
        if self.at_end() {
            return Ok(None);
        }
        // A map's keys have a type; the keys of a struct with flattened fields do not.
        let before = std::mem::take(&mut self.decoder.unchecked);
        self.at.start = self.decoder.input;
        let key = seed.deserialize(&mut *self.decoder).map_err(|fault| fault.inside("#"));
        self.at.is_field = self.decoder.unchecked;
        self.decoder.unchecked |= before;
        key.map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Seeded<'de, S> {
        seed.deserialize(&mut *self.decoder).map_err(|fault| {
            self.decoder.input = self.at.start;
            match self.decoder.tree() {
                Ok(key) if self.at.is_field => fault.inside(key.label()),
                Ok(key) => fault.in_item(key),
                Err(damage) => damage,
            }
        })
    }
}

/// A variant, as an enum or as a map with one entry.
pub(super) struct Variant<'a, 'de> {
    pub(super) name: &'de str,
    pub(super) content: Option<&'a mut Decoder<'de>>,
}

impl<'de> Variant<'_, 'de> {
    fn read<T>(
        &mut self,
        read: impl FnOnce(&mut Decoder<'de>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match self.content.take() {
            Some(content) => read(content).map_err(|fault| fault.inside(self.name)),
            None => Err(Fault::other(format_args!("`{}` was saved with no content", self.name))),
        }
    }
}

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Fault>::new(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;

    #[inline]
    fn unit_variant(self) -> Result<(), Fault> {
        match self.content {
            Some(content) => {
                if cfg!(feature = "tools") {
                    content.token_for(Wanted::Nothing)?;
                }
                Err(Fault::new(Problem::Dropped(Some(Vec::new()))).inside(self.name))
            }
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Seeded<'de, S> {
        self.read(|content| seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(mut self, length: usize, visitor: V) -> Visited<'de, V> {
        self.read(|content| content.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V>(self, known: &'static [&'static str], visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        let mut unit = Decoder::of_unit();
        let fields = self.content.unwrap_or(&mut unit).deserialize_struct("", known, visitor);
        fields.map_err(|fault| fault.inside(self.name))
    }
}

impl<'de> MapAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Next<'de, S> {
        let name = self.content.is_some().then(|| BorrowedStrDeserializer::new(self.name));
        name.map(|name| seed.deserialize(name)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Seeded<'de, S> {
        self.read(|content| seed.deserialize(content))
    }
}
