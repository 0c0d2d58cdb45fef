use std::fmt::Display;

use serde::{Serialize, Serializer, ser};

use super::shape::{Shape, Step, Trace};
use crate::{
    codec::{
        Encoder,
        compound::{Collection, Compound},
    },
    fault::Fault,
};

type Done = Result<(), Fault>;
type Name = &'static str;

/// Writes the leaves of one row, and traces the structs and tuples around them.
pub(super) struct Packer<'a> {
    pub(super) encoder: &'a mut Encoder<'static>,
    pub(super) shape: &'a mut Shape,
    pub(super) trace: Trace,
}

impl Packer<'_> {
    #[inline]
    fn leaf(&mut self) -> &mut Encoder<'static> {
        self.trace.push(Step::Leaf);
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

    leaves! {
        serialize_bool(value: bool) -> ();
        serialize_u8(value: u8) -> ();
        serialize_u16(value: u16) -> ();
        serialize_u32(value: u32) -> ();
        serialize_u64(value: u64) -> ();
        serialize_u128(value: u128) -> ();
        serialize_i8(value: i8) -> ();
        serialize_i16(value: i16) -> ();
        serialize_i32(value: i32) -> ();
        serialize_i64(value: i64) -> ();
        serialize_i128(value: i128) -> ();
        serialize_f32(value: f32) -> ();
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
                $(
                    self.shape.field(self.trace.fields, $name);
                    self.trace.fields += 1;
                )?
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
