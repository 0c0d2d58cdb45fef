//! The body of a chunk of user data. The library's reading of it misreads nested maps, and follows
//! them without limit.

use std::collections::BTreeMap;

use aseprite_loader::binary::scalars::{dword, parse_string, word};
use greenroom_media::{Color, Properties, Property, UserData};

use super::chunks::take;
use crate::problem::{Budget, Problem};

const DEPTH: Budget = Budget::new(64, "properties inside one another");
/// About what a value takes in memory, besides its text.
pub(super) const VALUE_BYTES: u64 = 128;
const WHAT: &str = "its chunk";

const HAS_TEXT: u32 = 1;
const HAS_COLOR: u32 = 2;
const HAS_PROPERTIES: u32 = 4;

pub(super) struct Reader<'a, 'r> {
    pub(super) rest: &'a [u8],
    /// The names of other files and of extensions, by id.
    pub(super) externals: &'r BTreeMap<u32, &'a str>,
    pub(super) bytes: &'r mut Budget,
}

impl Reader<'_, '_> {
    pub(super) fn user_data(mut self) -> Result<UserData, Problem> {
        let (flags, mut data) = (self.dword()?, UserData::default());
        if flags & HAS_TEXT != 0 {
            data.text = self.string()?;
        }
        if flags & HAS_COLOR != 0 {
            data.color = Some(self.array()?).filter(|it| it[3] != 0).map(Color::from_bytes);
        }
        if flags & HAS_PROPERTIES != 0 {
            let (_size, maps) = (self.dword()?, self.dword()?);
            for _ in 0..maps {
                let (extension, map) = (self.dword()?, self.map(0)?);
                if extension == 0 {
                    data.properties.0.extend(map.0);
                } else {
                    let name = self.externals.get(&extension);
                    let name = name.map_or_else(|| extension.to_string(), |&it| it.to_owned());
                    self.bytes.spend(VALUE_BYTES + name.len() as u64)?;
                    data.properties.0.insert(name, Property::Class(map));
                }
            }
        }
        Ok(data)
    }

    fn map(&mut self, depth: u64) -> Result<Properties, Problem> {
        let mut map = Properties::default();
        for _ in 0..self.dword()? {
            let (name, kind) = (self.string()?, self.word()?);
            map.0.insert(name, self.value(kind, depth + 1)?);
        }
        Ok(map)
    }

    fn value(&mut self, kind: u16, depth: u64) -> Result<Property, Problem> {
        DEPTH.check(depth)?;
        self.bytes.spend(VALUE_BYTES)?;
        Ok(match kind {
            0x01 => Property::Bool(self.array()? != [0]),
            0x02 => Property::Int(i8::from_le_bytes(self.array()?).into()),
            0x03 => Property::Int(u8::from_le_bytes(self.array()?).into()),
            0x04 => Property::Int(i16::from_le_bytes(self.array()?).into()),
            0x05 => Property::Int(self.word()?.into()),
            0x06 => Property::Int(i32::from_le_bytes(self.array()?).into()),
            0x07 => Property::Int(self.dword()?.into()),
            0x08 => Property::Int(i64::from_le_bytes(self.array()?)),
            0x09 => {
                let value = u64::from_le_bytes(self.array()?);
                i64::try_from(value).map_or(Property::Float(value as f64), Property::Int)
            }
            0x0A => Property::Float(f64::from(i32::from_le_bytes(self.array()?)) / 65536.0),
            0x0B => Property::Float(f32::from_le_bytes(self.array()?).into()),
            0x0C => Property::Float(f64::from_le_bytes(self.array()?)),
            0x0D => Property::Text(self.string()?),
            0x0E => self.numbers(&["x", "y"])?,
            0x0F => self.numbers(&["width", "height"])?,
            0x10 => self.numbers(&["x", "y", "width", "height"])?,
            0x11 => {
                let (count, shared_kind, mut items) = (self.dword()?, self.word()?, Vec::new());
                for _ in 0..count {
                    let kind = if shared_kind == 0 { self.word()? } else { shared_kind };
                    items.push(self.value(kind, depth + 1)?);
                }
                Property::List(items)
            }
            0x12 => Property::Class(self.map(depth)?),
            0x13 => {
                let hex = format!("{:032x}", u128::from_be_bytes(self.array()?));
                Property::Text([0..8, 8..12, 12..16, 16..20, 20..32].map(|it| &hex[it]).join("-"))
            }
            _ => return Err(Problem::damaged(format!("a property has the unknown type {kind}"))),
        })
    }

    fn numbers(&mut self, names: &[&str]) -> Result<Property, Problem> {
        let mut members = Properties::default();
        for &name in names {
            members.0.insert(name.to_owned(), self.value(0x06, 0)?);
        }
        Ok(Property::Class(members))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let split = self.rest.split_first_chunk();
        let (&bytes, rest) = split.ok_or_else(|| Problem::damaged("its chunk is cut short"))?;
        self.rest = rest;
        Ok(bytes)
    }

    fn word(&mut self) -> Result<u16, Problem> {
        take(&mut self.rest, WHAT, word)
    }

    fn dword(&mut self) -> Result<u32, Problem> {
        take(&mut self.rest, WHAT, dword)
    }

    fn string(&mut self) -> Result<String, Problem> {
        let text = take(&mut self.rest, WHAT, parse_string)?;
        self.bytes.spend(text.len() as u64).map(|()| text.to_owned())
    }
}
