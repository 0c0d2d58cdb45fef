//! Decodes only what lies along one path, which for one field of a large section is much quicker.

use super::{
    Body,
    decoder::{Decoder, Token},
    wire::tag,
};
use crate::{Snapshot, StateError, Value, fault::Fault, table};

impl Snapshot {
    /// Like [`value`](Self::value), for looking up the path of these segments. Fields, entries and
    /// rows that it does not lead through may be left out, and such items of a list may be `()`.
    pub fn value_along(&self, key: &str, path: &[&str]) -> Result<Option<Value>, StateError> {
        let along = |body: Body| body.decoder()?.along(path);
        self.body_of(key).map(along).transpose().map_err(StateError::damaged)
    }
}

impl Decoder<'_> {
    fn along(&mut self, path: &[&str]) -> Result<Value, Fault> {
        let [segment, rest @ ..] = path else { return self.shown() };
        let start = self.input;
        Ok(match self.token()? {
            Token::Some => Value::Option(Some(self.nested(|it| it.along(path))?.into())),
            Token::Variant(name) if name == *segment => {
                Value::Variant(name.into(), Some(self.nested(|it| it.along(rest))?.into()))
            }
            Token::Struct => Value::Struct(self.kept(|this, _| {
                let name = this.name()?;
                Ok(this.child(name, segment, rest)?.map(|value| (name.into(), value)))
            })?),
            Token::Map => Value::Map(self.kept(|this, _| {
                let key = this.tree()?;
                let value = this.child(&key.label(), segment, rest)?;
                Ok(value.map(|value| (key, value)))
            })?),
            Token::List if let Ok(wanted) = segment.parse::<usize>() => {
                Value::List(self.kept(|this, index| match index == wanted {
                    true => this.along(rest).map(Some),
                    false => this.pass().map(|()| Some(Value::Unit)),
                })?)
            }
            Token::Bytes(bytes) if let Some(row) = table::show_row(bytes, segment, rest) => row,
            _ => {
                self.input = start;
                self.shown()?
            }
        })
    }

    fn child(&mut self, name: &str, segment: &str, rest: &[&str]) -> Result<Option<Value>, Fault> {
        match name.strip_prefix(segment) {
            Some("") => self.along(rest).map(Some),
            // A name with a dot in it takes up more than one segment.
            Some(more) if more.starts_with('.') => self.shown().map(Some),
            _ => self.pass().map(|()| None),
        }
    }

    fn shown(&mut self) -> Result<Value, Fault> {
        let mut value = self.tree()?;
        table::show_tables(&mut value);
        Ok(value)
    }

    /// Reads up to the end of a list, a map or a struct. `read` is told how many it has kept.
    fn kept<T>(
        &mut self,
        mut read: impl FnMut(&mut Self, usize) -> Result<Option<T>, Fault>,
    ) -> Result<Vec<T>, Fault> {
        self.nested(|this| {
            let mut kept = Vec::new();
            while !this.input.eat(tag::END) {
                kept.extend(read(this, kept.len())?);
            }
            Ok(kept)
        })
    }
}
