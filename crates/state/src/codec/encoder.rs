use std::{mem, ops::Range};

use serde::Serializer;

use super::{
    names::Names,
    output::Output,
    wire::{MAX_DEPTH, tag},
};
use crate::{Value, fault::Fault};

/// Writes values. Its working memory is kept between them, so that captures allocate nothing.
#[derive(Default)]
pub(crate) struct Encoder<'n> {
    pub(crate) out: Output,
    pub(super) names: Names<'n>,
    /// The entries of every open collection that will be sorted, outermost first.
    pub(super) entries: Vec<Range<usize>>,
    /// Where the latest value begins in the output.
    pub(super) body_start: usize,
    sorted: Output,
    depth: usize,
    /// A name was first met inside a hash map or set, so its number depends on their order.
    unsteady_names: bool,
}

impl<'n> Encoder<'n> {
    /// Appends the body that `write` describes. It is called twice if names must be renumbered.
    pub(crate) fn body(
        &mut self,
        write: &dyn Fn(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.out.put([0; 4]);
        let start = self.out.len();
        self.names.clear();
        self.entries.clear();
        (self.body_start, self.depth, self.unsteady_names) = (start, 0, false);
        write(self)?;
        if mem::take(&mut self.unsteady_names) {
            self.names.sort();
            self.out.truncate(start);
            write(self)?;
        }
        self.out.patch_length(start - 4, self.out.len() - start)?;
        self.names.write(&mut self.out)
    }

    #[inline]
    pub(super) fn tag(&mut self, tag: u8) -> Result<(), Fault> {
        self.out.put([tag]);
        Ok(())
    }

    #[inline]
    pub(super) fn name(&mut self, name: &'n str) {
        self.out.number(self.names.number(name) as u128);
    }

    /// Begins something that holds other values.
    #[inline]
    pub(super) fn open(&mut self, tag: u8) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Fault::other(format_args!("it is nested more than {MAX_DEPTH} deep")));
        }
        self.tag(tag)
    }

    #[inline]
    pub(super) fn open_variant(&mut self, variant: &'n str) -> Result<(), Fault> {
        self.open(tag::VARIANT)?;
        self.name(variant);
        Ok(())
    }

    /// Counts this many levels as open, for the rest of the body.
    pub(super) fn reserve_depth(&mut self, levels: usize) {
        self.depth = levels;
    }

    #[inline]
    pub(super) fn close(&mut self, levels: usize) {
        self.depth -= levels;
    }

    /// Puts the entries from `first` on, which end the output, in the order of their bytes.
    #[inline]
    pub(super) fn sort_entries(&mut self, first: usize, names_before: usize) {
        let Self { out, names, entries, sorted, .. } = self;
        self.unsteady_names |= names.len() > names_before;
        // With unsteady names everything is about to be written again.
        if let [Range { start, .. }, _, ..] = entries[first..]
            && !self.unsteady_names
        {
            entries[first..].sort_unstable_by_key(|entry| &out[entry.start..entry.end]);
            sorted.truncate(0);
            for entry in &entries[first..] {
                sorted.extend(&out[entry.start..entry.end]);
            }
            out[start..].copy_from_slice(sorted);
        }
        entries.truncate(first);
    }

    /// Writes a tree exactly, which its `Serialize` does not: that is meant for people.
    pub(crate) fn tree(&mut self, value: &'n Value) -> Result<(), Fault> {
        match value {
            Value::Unit => return self.serialize_unit(),
            Value::Bool(bool) => return self.serialize_bool(*bool),
            Value::Unsigned(number) => return self.serialize_u128(*number),
            Value::Signed(number) => return self.serialize_i128(*number),
            Value::F32(number) => return self.serialize_f32(*number),
            Value::F64(number) => return self.serialize_f64(*number),
            Value::Char(char) => return self.serialize_char(*char),
            Value::Text(text) => return self.serialize_str(text),
            Value::Bytes(bytes) => return self.serialize_bytes(bytes),
            Value::Option(None) => return self.serialize_none(),
            Value::Variant(variant, None) => return self.unit_variant(variant),
            Value::Option(Some(inner)) => {
                self.open(tag::SOME)?;
                self.tree(inner)?;
            }
            Value::Variant(variant, Some(inner)) => {
                self.open_variant(variant)?;
                self.tree(inner)?;
            }
            Value::List(items) => {
                self.open(tag::LIST)?;
                items.iter().try_for_each(|item| self.tree(item))?;
                self.tag(tag::END)?;
            }
            Value::Map(entries) => {
                self.open(tag::MAP)?;
                for (key, value) in entries {
                    self.tree(key)?;
                    self.tree(value)?;
                }
                self.tag(tag::END)?;
            }
            Value::Struct(fields) => {
                self.open(tag::STRUCT)?;
                for (name, value) in fields {
                    self.name(name);
                    self.tree(value)?;
                }
                self.tag(tag::END)?;
            }
        }
        self.close(1);
        Ok(())
    }

    #[inline]
    pub(super) fn unit_variant(&mut self, variant: &'n str) -> Result<(), Fault> {
        self.tag(tag::UNIT_VARIANT)?;
        self.name(variant);
        Ok(())
    }
}
