use serde::de::{DeserializeOwned, Unexpected};

use super::wire::{MAX_DEPTH, MAX_NAME, Reader, tag};
use crate::{
    Value,
    fault::Fault,
    probe::{Probe, Wanted},
};

/// The bytes of one value and its names.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a>(pub(crate) &'a [u8]);

pub(crate) struct Decoded<T> {
    pub(crate) value: T,
    /// Part of it was read without saying what type was wanted, so a loss could have gone unseen.
    pub(crate) unchecked: bool,
}

impl<'a> Body<'a> {
    pub(crate) fn decode<T: DeserializeOwned>(self) -> Result<Decoded<T>, Fault> {
        let mut decoder = self.decoder()?;
        let value = T::deserialize(&mut decoder)?;
        decoder.finish().map(|()| Decoded { value, unchecked: decoder.unchecked })
    }

    pub(crate) fn tree(self) -> Result<Value, Fault> {
        let mut decoder = self.decoder()?;
        let value = decoder.tree()?;
        decoder.finish().map(|()| value)
    }

    pub(super) fn decoder(self) -> Result<Decoder<'a>, Fault> {
        let mut reader = Reader::new(self.0);
        let length = reader.u32()?;
        let input = reader.take(length as usize)?;
        let mut names = Vec::new();
        while !reader.rest().is_empty() {
            let name = reader.text()?;
            if name.len() > MAX_NAME {
                return Err(Fault::damaged("a name is too long"));
            }
            names.push(name);
        }
        Ok(Decoder::new(input, names))
    }
}

pub(super) struct Decoder<'de> {
    pub(super) input: Reader<'de>,
    names: Vec<&'de str>,
    depth: usize,
    pub(super) unchecked: bool,
}

/// A whole scalar, or the beginning of something larger.
#[derive(Clone, Copy)]
pub(super) enum Token<'de> {
    Unit,
    Bool(bool),
    Unsigned(u128),
    Negative(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'de str),
    Bytes(&'de [u8]),
    None,
    Some,
    List,
    Map,
    Struct,
    UnitVariant(&'de str),
    Variant(&'de str),
}

impl<'de> Decoder<'de> {
    pub(super) fn new(input: &'de [u8], names: Vec<&'de str>) -> Self {
        Self { input: Reader::new(input), names, depth: 0, unchecked: false }
    }

    pub(super) fn of_unit() -> Self {
        Self::new(&[tag::UNIT], Vec::new())
    }

    pub(super) fn token(&mut self) -> Result<Token<'de>, Fault> {
        let input = &mut self.input;
        let out_of_range = || Fault::damaged("a number is out of range");
        Ok(match input.byte()? {
            small @ tag::SMALL.. => Token::Unsigned((small - tag::SMALL).into()),
            tag::UNIT => Token::Unit,
            tag::FALSE => Token::Bool(false),
            tag::TRUE => Token::Bool(true),
            tag::UNSIGNED => Token::Unsigned(input.number()?),
            tag::NEGATIVE => {
                Token::Negative(!i128::try_from(input.number()?).map_err(|_| out_of_range())?)
            }
            tag::F32 => Token::F32(f32::from_bits(input.u32()?)),
            tag::F64 => Token::F64(f64::from_bits(input.u64()?)),
            tag::CHAR => Token::Char(char::from_u32(input.u32()?).ok_or_else(out_of_range)?),
            tag::TEXT => Token::Text(input.text()?),
            tag::BYTES => Token::Bytes(input.bytes()?),
            tag::NONE => Token::None,
            tag::SOME => Token::Some,
            tag::LIST => Token::List,
            tag::MAP => Token::Map,
            tag::STRUCT => Token::Struct,
            tag::UNIT_VARIANT => Token::UnitVariant(self.name()?),
            tag::VARIANT => Token::Variant(self.name()?),
            _ => return Err(Fault::damaged("a value is of no known kind")),
        })
    }

    /// The next token, for a type that wants this.
    #[cfg_attr(not(feature = "tools"), inline(always))]
    pub(super) fn token_for(&mut self, wanted: Wanted) -> Result<Token<'de>, Fault> {
        let token = self.token();
        if cfg!(feature = "tools")
            && let Ok(Token::UnitVariant(name)) = token
        {
            Probe::meet(name, wanted)?;
        }
        token
    }

    #[inline]
    pub(super) fn name(&mut self) -> Result<&'de str, Fault> {
        match self.names.get(self.input.index()?.wrapping_sub(1)) {
            Some(name) => Ok(name),
            None => Err(Fault::damaged("a field or variant has no name")),
        }
    }

    /// Reads what is inside the value that has just begun.
    #[inline]
    pub(super) fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::damaged("a value is nested too deeply"));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    pub(super) fn finish(&self) -> Result<(), Fault> {
        match self.input.rest() {
            [] => Ok(()),
            _ => Err(Fault::other("only part of the value was read")),
        }
    }

    pub(super) fn tree(&mut self) -> Result<Value, Fault> {
        Ok(match self.token()? {
            Token::Unit => Value::Unit,
            Token::Bool(bool) => Value::Bool(bool),
            Token::Unsigned(number) => Value::Unsigned(number),
            Token::Negative(number) => Value::Signed(number),
            Token::F32(number) => Value::F32(number),
            Token::F64(number) => Value::F64(number),
            Token::Char(char) => Value::Char(char),
            Token::Text(text) => Value::Text(text.into()),
            Token::Bytes(bytes) => Value::Bytes(bytes.into()),
            Token::None => Value::Option(None),
            Token::Some => Value::Option(Some(self.nested(Self::tree)?.into())),
            Token::List => Value::List(self.until_end(Self::tree)?),
            Token::Map => Value::Map(self.until_end(|this| Ok((this.tree()?, this.tree()?)))?),
            Token::Struct => Value::Struct(self.fields()?),
            Token::UnitVariant(name) => Value::Variant(name.into(), None),
            Token::Variant(name) => {
                Value::Variant(name.into(), Some(self.nested(Self::tree)?.into()))
            }
        })
    }

    /// Reads past a value, and keeps nothing of it.
    pub(super) fn pass(&mut self) -> Result<(), Fault> {
        let item: fn(&mut Self) -> Result<(), Fault> = match self.token()? {
            Token::Some | Token::Variant(_) => return self.nested(Self::pass),
            Token::List => Self::pass,
            Token::Map => |this| this.pass().and_then(|()| this.pass()),
            Token::Struct => |this| this.name().and_then(|_| this.pass()),
            _ => return Ok(()),
        };
        self.until_end(item).map(drop)
    }

    pub(super) fn fields(&mut self) -> Result<Vec<(String, Value)>, Fault> {
        self.until_end(|this| Ok((this.name()?.into(), this.tree()?)))
    }

    fn until_end<T>(&mut self, read: fn(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.nested(|this| {
            let mut items = Vec::new();
            while !this.input.eat(tag::END) {
                items.push(read(this)?);
            }
            Ok(items)
        })
    }
}

impl<'de> From<Token<'de>> for Unexpected<'de> {
    fn from(token: Token<'de>) -> Self {
        let huge = Self::Other("a 128-bit integer");
        match token {
            Token::Unit => Self::Unit,
            Token::Bool(bool) => Self::Bool(bool),
            Token::Unsigned(number) => number.try_into().map_or(huge, Self::Unsigned),
            Token::Negative(number) => number.try_into().map_or(huge, Self::Signed),
            Token::F32(_) => Self::Other("a floating-point number"),
            Token::F64(number) => Self::Float(number),
            Token::Char(char) => Self::Char(char),
            Token::Text(text) => Self::Str(text),
            Token::Bytes(bytes) => Self::Bytes(bytes),
            Token::None | Token::Some => Self::Other("an option"),
            Token::List => Self::Other("a list"),
            Token::Map => Self::Other("a map"),
            Token::Struct => Self::Other("a struct"),
            Token::UnitVariant(_) | Token::Variant(_) => Self::Other("an enum"),
        }
    }
}
