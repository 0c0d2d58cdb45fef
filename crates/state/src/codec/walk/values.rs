use super::{
    Field, Leaf, MapKey, Segment, Visit,
    field::{hash, mix},
};
use crate::{
    codec::{
        Reader,
        wire::{MAX_DEPTH, tag},
    },
    fault::Fault,
};

pub(super) type Done = Result<(), Fault>;
/// The name of a field or a variant, and its hash.
pub(super) type Name<'a> = (&'a str, u64);

/// A walk through one section.
pub(super) struct Walk<'a, 'v> {
    /// The names of every open body. Those of the innermost begin at `first_name`.
    pub(super) names: Vec<Name<'a>>,
    first_name: usize,
    name_bytes: &'a [u8],
    pub(super) visit: &'v mut Visit<'v>,
}

#[cold]
pub(super) fn too_deep() -> Fault {
    Fault::damaged("a value is nested too deeply")
}

impl<'a, 'v> Walk<'a, 'v> {
    pub(super) fn new(names: Vec<Name<'a>>, visit: &'v mut Visit<'v>) -> Self {
        Self { names, first_name: 0, name_bytes: &[], visit }
    }

    /// Hands the value of a body to `read`, with that body's names in force.
    pub(super) fn body(
        &mut self,
        body: &'a [u8],
        read: &mut dyn FnMut(&mut Self, &mut Reader<'a>) -> Done,
    ) -> Done {
        let mut body = Reader::new(body);
        let length = body.u32()?;
        let mut input = Reader::new(body.take(length as usize)?);
        let outer = (self.first_name, self.name_bytes);
        (self.first_name, self.name_bytes) = (self.names.len(), body.rest());
        while !body.rest().is_empty() {
            let name = body.text()?;
            self.names.push((name, hash(name.as_bytes())));
        }
        read(self, &mut input)?;
        self.names.truncate(self.first_name);
        (self.first_name, self.name_bytes) = outer;
        Ok(())
    }

    #[inline]
    pub(super) fn name(&self, input: &mut Reader<'a>) -> Result<Name<'a>, Fault> {
        match self.names[self.first_name..].get(input.index()?.wrapping_sub(1)) {
            Some(name) => Ok(*name),
            None => Err(Fault::damaged("a field or variant has no name")),
        }
    }

    pub(super) fn value(&mut self, input: &mut Reader<'a>, at: &Field, depth: usize) -> Done {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let leaf = match input.byte()? {
            small @ tag::SMALL.. => Leaf::Integer((small - tag::SMALL) as i128),
            tag::UNIT => Leaf::Unit,
            tag::FALSE => Leaf::Bool(false),
            tag::TRUE => Leaf::Bool(true),
            tag::UNSIGNED => Leaf::Integer(input.number()? as i128),
            tag::NEGATIVE => Leaf::Integer(!(input.number()? as i128)),
            tag::F32 => Leaf::Float(f32::from_bits(input.u32()?) as f64),
            tag::F64 => Leaf::Float(f64::from_bits(input.u64()?)),
            tag::CHAR => Leaf::Char(char::from_u32(input.u32()?).unwrap_or_default()),
            tag::TEXT => Leaf::Text(input.text()?),
            tag::BYTES => return self.bytes(input.bytes()?, at, depth),
            tag::NONE => Leaf::Present(false),
            tag::SOME => {
                (self.visit)(at, Leaf::Present(true));
                return self.value(input, at, depth + 1);
            }
            tag::LIST => {
                let mut length = 0;
                while !input.eat(tag::END) {
                    self.value(input, &at.item(Segment::Index(length), length as u64), depth + 1)?;
                    length += 1;
                }
                Leaf::Length(length)
            }
            tag::MAP => Leaf::Length(self.entries(input, at, depth + 1)?),
            tag::STRUCT => {
                while !input.eat(tag::END) {
                    let field = at.named(self.name(input)?);
                    self.value(input, &field, depth + 1)?;
                }
                return Ok(());
            }
            tag::UNIT_VARIANT => Leaf::Variant(self.name(input)?.0),
            tag::VARIANT => {
                let name = self.name(input)?;
                (self.visit)(at, Leaf::Variant(name.0));
                return self.value(input, &at.named(name), depth + 1);
            }
            _ => return Err(Fault::damaged("a value is of no known kind")),
        };
        (self.visit)(at, leaf);
        Ok(())
    }

    fn entries(
        &mut self,
        input: &mut Reader<'a>,
        at: &Field,
        depth: usize,
    ) -> Result<usize, Fault> {
        let mut length = 0;
        while !input.eat(tag::END) {
            let start = input.rest();
            let hash = self.key(input, depth)?;
            let value = &start[..start.len() - input.rest().len()];
            let key = Segment::Key(MapKey { value, names: self.name_bytes });
            self.value(input, &at.item(key, hash), depth)?;
            length += 1;
        }
        Ok(length)
    }

    /// Hashes a key. Its bytes would not do, because the numbers of names vary between snapshots.
    fn key(&self, input: &mut Reader<'a>, depth: usize) -> Result<u64, Fault> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let kind = input.byte()?;
        let content = match kind {
            tag::UNSIGNED | tag::NEGATIVE => hash(&input.number()?.to_le_bytes()),
            tag::F32 | tag::CHAR => input.u32()?.into(),
            tag::F64 => input.u64()?,
            tag::TEXT | tag::BYTES => hash(input.bytes()?),
            tag::SOME => self.key(input, depth + 1)?,
            tag::UNIT_VARIANT => self.name(input)?.1,
            tag::VARIANT => mix(self.name(input)?.1, self.key(input, depth + 1)?),
            tag::LIST | tag::MAP | tag::STRUCT => {
                let mut all = 0;
                while !input.eat(tag::END) {
                    if kind == tag::STRUCT {
                        self.name(input)?;
                    }
                    all = mix(all, self.key(input, depth + 1)?);
                }
                all
            }
            _ => 0,
        };
        Ok(mix(content, kind.into()))
    }
}
