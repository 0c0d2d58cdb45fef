use std::{
    any::type_name,
    fmt::{Display, Write},
};

use serde::{
    Serialize, Serializer,
    ser::{SerializeMap, SerializeSeq},
};

use super::{
    compound::{Collection, Compound},
    encoder::Encoder,
    wire::tag,
};
use crate::fault::Fault;

type Done = Result<(), Fault>;
type Opened<'e, 'n> = Result<Compound<'e, 'n>, Fault>;
type Name = &'static str;

// serde's data model does not say whether a collection's order means anything, but the type that
// is handed to `collect_seq` or `collect_map` does. Tests pin these names.

#[inline]
fn is_hash_set<T>() -> bool {
    let name = type_name::<T>();
    name.starts_with("&std::collections::hash::set::") || name.starts_with("&hashbrown::set::")
}

#[inline]
fn is_ordered_map<T>() -> bool {
    let name = type_name::<T>();
    name.starts_with("&alloc::collections::btree::") || name.starts_with("&indexmap::")
}

macro_rules! widen {
    ($wide:ident: $($method:ident($type:ty))*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Done {
            self.$wide(number.into())
        }
    )*};
}

impl<'e, 'n> Serializer for &'e mut Encoder<'n> {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Collection<'e, 'n>;
    type SerializeMap = Collection<'e, 'n>;
    type SerializeTuple = Compound<'e, 'n>;
    type SerializeTupleStruct = Compound<'e, 'n>;
    type SerializeTupleVariant = Compound<'e, 'n>;
    type SerializeStruct = Compound<'e, 'n>;
    type SerializeStructVariant = Compound<'e, 'n>;

    widen!(serialize_u128: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64));
    widen!(serialize_i128: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64));

    #[inline]
    fn serialize_u128(self, number: u128) -> Done {
        if number < tag::SMALL.into() {
            return self.tag(tag::SMALL + number as u8);
        }
        self.tag(tag::UNSIGNED).map(|()| self.out.number(number))
    }

    #[inline]
    fn serialize_i128(self, number: i128) -> Done {
        if number >= 0 {
            return self.serialize_u128(number as u128);
        }
        self.tag(tag::NEGATIVE).map(|()| self.out.number(!number as u128))
    }

    #[inline]
    fn serialize_bool(self, bool: bool) -> Done {
        self.tag(if bool { tag::TRUE } else { tag::FALSE })
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Done {
        let [a, b, c, d] = number.to_le_bytes();
        self.out.put([tag::F32, a, b, c, d]);
        Ok(())
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Done {
        self.tag(tag::F64).map(|()| self.out.put(number.to_le_bytes()))
    }

    #[inline]
    fn serialize_char(self, char: char) -> Done {
        self.tag(tag::CHAR).map(|()| self.out.put(u32::from(char).to_le_bytes()))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Done {
        self.tag(tag::TEXT).map(|()| self.out.counted(text.as_bytes()))
    }

    /// Formats in place, where the default would allocate a `String`.
    fn collect_str<T: Display + ?Sized>(self, text: &T) -> Done {
        self.tag(tag::TEXT)?;
        let start = self.out.len();
        write!(self.out, "{text}").map_err(Fault::other)?;
        let length = self.out.len() - start;
        self.out.number(length as u128);
        self.out[start..].rotate_left(length);
        Ok(())
    }

    #[inline]
    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.tag(tag::BYTES).map(|()| self.out.counted(bytes))
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.tag(tag::NONE)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.open(tag::SOME)?;
        value.serialize(&mut *self).map(|()| self.close(1))
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        self.tag(tag::UNIT)
    }

    #[inline]
    fn serialize_unit_struct(self, _: Name) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Done {
        self.unit_variant(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        self.open_variant(variant)?;
        value.serialize(&mut *self).map(|()| self.close(1))
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Fault> {
        Collection::open(self, tag::LIST, false)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        let mut list = Collection::open(self, tag::LIST, is_hash_set::<I>())?;
        for item in items {
            list.serialize_element(&item)?;
        }
        SerializeSeq::end(list)
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Fault> {
        Collection::open(self, tag::MAP, true)
    }

    fn collect_map<K: Serialize, V: Serialize, I>(self, entries: I) -> Done
    where
        I: IntoIterator<Item = (K, V)>,
    {
        let mut map = Collection::open(self, tag::MAP, !is_ordered_map::<I>())?;
        for (key, value) in entries {
            map.serialize_entry(&key, &value)?;
        }
        SerializeMap::end(map)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Opened<'e, 'n> {
        Compound::open(self, tag::LIST, None)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Opened<'e, 'n> {
        Compound::open(self, tag::LIST, None)
    }

    #[inline]
    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Opened<'e, 'n> {
        Compound::open(self, tag::LIST, Some(variant))
    }

    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Opened<'e, 'n> {
        Compound::open(self, tag::STRUCT, None)
    }

    #[inline]
    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Opened<'e, 'n> {
        Compound::open(self, tag::STRUCT, Some(variant))
    }
}
