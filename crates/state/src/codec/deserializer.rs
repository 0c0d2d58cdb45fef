//! Gives each type only data of its own kind. serde's visitors alone would turn an integer into a
//! float, fill a struct from a list and skip a field that they do not know.

use serde::{
    Deserializer,
    de::{Error, Expected, Visitor},
};

use super::{
    access::{SavedAs, Variant, entries, fields, items},
    decoder::{Decoder, Token},
    wire::tag,
};
use crate::{
    fault::{Fault, Problem},
    probe::Wanted,
    value::narrow,
};

type Name = &'static str;
type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Fault>;

#[cold]
fn mismatch<'de, V: Visitor<'de>>(token: Token<'_>, visitor: V) -> Visited<'de, V> {
    Err(Fault::invalid_type(token.into(), &visitor))
}

#[inline]
fn integer<'de, V: Visitor<'de>>(token: Token<'_>, visitor: V) -> Visited<'de, V> {
    match token {
        Token::Unsigned(number) => match u64::try_from(number) {
            Ok(number) => visitor.visit_u64(number),
            Err(_) => visitor.visit_u128(number),
        },
        Token::Negative(number) => match i64::try_from(number) {
            Ok(number) => visitor.visit_i64(number),
            Err(_) => visitor.visit_i128(number),
        },
        _ => mismatch(token, visitor),
    }
}

impl Decoder<'_> {
    fn begin_struct(
        &mut self,
        known: &'static [Name],
        expected: &dyn Expected,
    ) -> Result<SavedAs, Fault> {
        match self.token_for(Wanted::Struct(known))? {
            Token::Struct => Ok(SavedAs::Struct),
            Token::Map => Ok(SavedAs::Map),
            Token::Unit => Ok(SavedAs::Unit),
            other => Err(Fault::invalid_type(other.into(), expected)),
        }
    }
}

/// Writes methods that take some kinds of token and refuse the rest.
macro_rules! accept {
    ($($($method:ident)+ |$this:ident, $visitor:ident| $wanted:ident $arms:tt)*) => {
        $($(accept!(@one $method $wanted $this $visitor $arms);)+)*
    };
    (@one $method:ident $wanted:ident $this:ident $visitor:ident { $($token:pat => $visit:expr),* $(,)? }) => {
        #[inline]
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Visited<'de, V> {
            let $this = self;
            match $this.token_for(Wanted::$wanted)? {
                $($token => $visit,)*
                other => mismatch(other, $visitor),
            }
        }
    };
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Fault;

    accept! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        |this, visitor| Integer {
            token @ (Token::Unsigned(_) | Token::Negative(_)) => integer(token, visitor),
        }
        deserialize_f64 |this, visitor| F64 {
            Token::F64(number) => visitor.visit_f64(number),
            Token::F32(number) => visitor.visit_f32(number),
        }
        deserialize_bool |this, visitor| Bool { Token::Bool(bool) => visitor.visit_bool(bool) }
        deserialize_char |this, visitor| Char { Token::Char(char) => visitor.visit_char(char) }
        deserialize_unit |this, visitor| Unit { Token::Unit => visitor.visit_unit() }
        deserialize_str deserialize_string |this, visitor| Text {
            Token::Text(text) => visitor.visit_borrowed_str(text),
        }
        deserialize_bytes deserialize_byte_buf |this, visitor| Bytes {
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
        }
        deserialize_option |this, visitor| Option {
            Token::None => visitor.visit_none(),
            Token::Some => this.nested(|this| visitor.visit_some(this)),
        }
        deserialize_seq |this, visitor| List { Token::List => items(this, visitor, false) }
        deserialize_map |this, visitor| Map {
            Token::Map => entries(this, visitor),
            Token::Struct => {
                // The struct has gained a flattened field, or has become a map.
                this.unchecked = true;
                fields(this, visitor, &[], SavedAs::Struct)
            },
        }
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        if self.input.eat(tag::F32) {
            return visitor.visit_f32(f32::from_bits(self.input.u32()?));
        }
        match self.token_for(Wanted::F32)? {
            Token::F64(number) if let Some(number) = narrow(number) => visitor.visit_f32(number),
            other => mismatch(other, visitor),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Visited<'de, V> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Visited<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Visited<'de, V> {
        if self.input.eat(tag::LIST) {
            return items(self, visitor, true);
        }
        mismatch(self.token_for(Wanted::Tuple(length))?, visitor)
    }

    #[inline]
    fn deserialize_tuple_struct<V>(self, _: Name, length: usize, visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        self.deserialize_tuple(length, visitor)
    }

    #[inline]
    fn deserialize_struct<V>(self, _: Name, known: &'static [Name], visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        let saved_as = self.begin_struct(known, &visitor)?;
        fields(self, visitor, known, saved_as)
    }

    fn deserialize_enum<V>(self, _: Name, known: &'static [Name], visitor: V) -> Visited<'de, V>
    where
        V: Visitor<'de>,
    {
        match self.token_for(Wanted::Enum(known))? {
            Token::UnitVariant(name) => visitor.visit_enum(Variant { name, content: None }),
            Token::Variant(name) => {
                self.nested(|this| visitor.visit_enum(Variant { name, content: Some(this) }))
            }
            other => mismatch(other, visitor),
        }
    }

    serde::forward_to_deserialize_any! { identifier }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, _: V) -> Visited<'de, V> {
        Err(Fault::new(Problem::Dropped(None)))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.unchecked = true;
        match self.token_for(Wanted::Any)? {
            token @ (Token::Unsigned(_) | Token::Negative(_)) => integer(token, visitor),
            Token::Unit => visitor.visit_unit(),
            Token::Bool(bool) => visitor.visit_bool(bool),
            Token::F32(number) => visitor.visit_f32(number),
            Token::F64(number) => visitor.visit_f64(number),
            Token::Char(char) => visitor.visit_char(char),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::None => visitor.visit_none(),
            Token::Some => self.nested(|this| visitor.visit_some(this)),
            Token::List => items(self, visitor, false),
            Token::Map => entries(self, visitor),
            Token::Struct => fields(self, visitor, &[], SavedAs::Struct),
            // serde's own copy cannot hold an enum, and looks for these two shapes instead.
            Token::Text(text) | Token::UnitVariant(text) => visitor.visit_borrowed_str(text),
            Token::Variant(name) => {
                self.nested(|this| visitor.visit_map(Variant { name, content: Some(this) }))
            }
        }
    }
}
