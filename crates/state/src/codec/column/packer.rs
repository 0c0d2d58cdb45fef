use std::fmt::Display;

use serde::{Serialize, Serializer, ser};

use super::{
    batch::Batch,
    shape::{Shape, Step, Trace, uneven},
};
use crate::{
    codec::{
        Encoder,
        compound::{Collection, Compound},
        wire::tag,
    },
    fault::Fault,
};

type Done = Result<(), Fault>;
type Name = &'static str;

/// Writes the leaves of each row, and traces the structs and tuples around them.
pub(super) struct Packer<'a> {
    encoder: &'a mut Encoder<'static>,
    batch: Batch,
    shape: Shape,
    trace: Trace,
}

impl<'a> Packer<'a> {
    pub(super) fn new(encoder: &'a mut Encoder<'static>) -> Self {
        Self { encoder, batch: Batch::EMPTY, shape: Shape::default(), trace: Trace::default() }
    }

    /// Fails if the rows differ in shape.
    pub(super) fn pack<T: Serialize>(&mut self, rows: &[T]) -> Done {
        // The brackets that are left out count towards the limit on nesting too.
        self.encoder.reserve_depth(Trace::MAX_STEPS / 2);
        let start = self.encoder.out.len();
        for row in rows {
            self.trace = Trace::default();
            row.serialize(&mut *self)?;
            if self.shape.trace.is_none_or(|first| first != self.trace) {
                self.batch.flush(&mut self.encoder.out);
                self.shape.adopt(self.trace, self.encoder, start)?;
            } else if self.batch.is_half_full() {
                self.batch.flush(&mut self.encoder.out);
            }
        }
        self.batch.flush(&mut self.encoder.out);
        if self.shape.trace.is_none() || self.shape.has_other_names {
            Err(uneven())
        } else {
            Ok(())
        }
    }

    /// Writes a leaf of a few bytes, as the encoder would.
    #[inline]
    fn plain<const N: usize>(&mut self, tag: u8, bytes: [u8; N]) -> Done {
        self.trace.push(Step::Leaf);
        self.batch.put(tag, bytes);
        Ok(())
    }

    /// Kept out of line, so that a struct of small numbers is not.
    #[inline(never)]
    fn large(&mut self, number: i128) -> Done {
        self.leaf().serialize_i128(number)
    }

    /// Begins any other leaf.
    fn leaf(&mut self) -> &mut Encoder<'static> {
        self.trace.push(Step::Leaf);
        self.batch.flush(&mut self.encoder.out);
        self.encoder
    }

    #[inline]
    fn open(&mut self, step: Step) -> Result<&mut Self, Fault> {
        self.trace.push(step);
        Ok(self)
    }
}

/// Writes methods that hand a whole value to the encoder.
macro_rules! leaves {
    ($($method:ident $(<$generic:ident: $bound:ident>)? ($($name:ident: $type:ty),*) -> $out:ty;)*) => {$(
        #[inline]
        fn $method $(<$generic: $bound + ?Sized>)? (self, $($name: $type),*) -> Result<$out, Fault> {
            self.leaf().$method($($name),*)
        }
    )*};
}

/// Writes methods for whole numbers, of which the small ones are plain.
macro_rules! integers {
    ($($method:ident($type:ty))*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Done {
            match u8::try_from(number) {
                Ok(small @ ..tag::SMALL) => self.plain(tag::SMALL + small, []),
                _ => self.large(number.into()),
            }
        }
    )*};
}

impl<'p> Serializer for &'p mut Packer<'_> {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Collection<'p, 'static>;
    type SerializeMap = Collection<'p, 'static>;
    type SerializeTupleVariant = Compound<'p, 'static>;
    type SerializeStructVariant = Compound<'p, 'static>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeStruct = Self;

    integers!(serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64));
    integers!(serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64));

    #[inline]
    fn serialize_bool(self, bool: bool) -> Done {
        self.plain([tag::FALSE, tag::TRUE][usize::from(bool)], [])
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Done {
        self.plain(tag::F32, number.to_le_bytes())
    }

    leaves! {
        serialize_u128(value: u128) -> ();
        serialize_i128(value: i128) -> ();
        serialize_f64(value: f64) -> ();
        serialize_char(value: char) -> ();
        serialize_str(value: &str) -> ();
        serialize_bytes(value: &[u8]) -> ();
        serialize_none() -> ();
        serialize_some<T: Serialize>(value: &T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(name: Name) -> ();
        serialize_unit_variant(name: Name, index: u32, variant: Name) -> ();
        serialize_newtype_variant<T: Serialize>(name: Name, index: u32, variant: Name, value: &T) -> ();
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> Compound<'p, 'static>;
        serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) -> Compound<'p, 'static>;
        serialize_seq(len: Option<usize>) -> Collection<'p, 'static>;
        serialize_map(len: Option<usize>) -> Collection<'p, 'static>;
        collect_str<T: Display>(value: &T) -> ();
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        self.leaf().collect_seq(items)
    }

    fn collect_map<K: Serialize, V: Serialize, I>(self, entries: I) -> Done
    where
        I: IntoIterator<Item = (K, V)>,
    {
        self.leaf().collect_map(entries)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Self, Fault> {
        self.open(Step::Tuple)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Fault> {
        self.open(Step::Tuple)
    }

    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Fault> {
        self.open(Step::Struct)
    }
}

macro_rules! brackets {
    ($($trait:ident::$method:ident($($name:ident)?))*) => {$(
        impl ser::$trait for &mut Packer<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn $method<T>(&mut self, $($name: Name,)? value: &T) -> Done
            where
                T: Serialize + ?Sized,
            {
                $(self.shape.field(self.trace, $name);)?
                value.serialize(&mut **self)
            }

            #[inline]
            fn end(self) -> Done {
                self.trace.push(Step::End);
                Ok(())
            }
        }
    )*};
}

brackets! {
    SerializeTuple::serialize_element()
    SerializeTupleStruct::serialize_field()
    SerializeStruct::serialize_field(name)
}
