//! Writes the values that serde hands over a piece at a time.

use serde::{Serialize, ser};

use super::{encoder::Encoder, wire::tag};
use crate::fault::Fault;

type Done = Result<(), Fault>;

/// An open struct or tuple, alone or as the content of a variant.
pub(crate) struct Compound<'e, 'n> {
    encoder: &'e mut Encoder<'n>,
    levels: usize,
}

impl<'e, 'n> Compound<'e, 'n> {
    #[inline]
    pub(super) fn open(
        encoder: &'e mut Encoder<'n>,
        tag: u8,
        variant: Option<&'n str>,
    ) -> Result<Self, Fault> {
        if let Some(variant) = variant {
            encoder.open_variant(variant)?;
        }
        encoder.open(tag)?;
        Ok(Self { encoder, levels: 1 + usize::from(variant.is_some()) })
    }

    #[inline]
    fn close(self) -> Done {
        self.encoder.close(self.levels);
        self.encoder.tag(tag::END)
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($name:ident)?))*) => {$(
        impl ser::$trait for Compound<'_, '_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn $method<T>(&mut self, $($name: &'static str,)? value: &T) -> Done
            where
                T: Serialize + ?Sized,
            {
                $(self.encoder.name($name);)?
                value.serialize(&mut *self.encoder)
            }

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeTuple::serialize_element()
    SerializeTupleStruct::serialize_field()
    SerializeTupleVariant::serialize_field()
    SerializeStruct::serialize_field(name)
    SerializeStructVariant::serialize_field(name)
}

/// An open list or map.
pub(crate) struct Collection<'e, 'n> {
    encoder: &'e mut Encoder<'n>,
    sorting: Option<Sorting>,
}

struct Sorting {
    first_entry: usize,
    names_before: usize,
    entry_start: usize,
}

impl<'e, 'n> Collection<'e, 'n> {
    #[inline]
    pub(super) fn open(encoder: &'e mut Encoder<'n>, tag: u8, sort: bool) -> Result<Self, Fault> {
        encoder.open(tag)?;
        let sorting = sort.then(|| Sorting {
            first_entry: encoder.entries.len(),
            names_before: encoder.names.len(),
            entry_start: encoder.out.len(),
        });
        Ok(Self { encoder, sorting })
    }
}

impl ser::SerializeSeq for Collection<'_, '_> {
    type Ok = ();
    type Error = Fault;

    /// Writes an item of a list, or the value that completes an entry of a map.
    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.encoder)?;
        if let Some(sorting) = &mut self.sorting {
            let end = self.encoder.out.len();
            self.encoder.entries.push(sorting.entry_start..end);
            sorting.entry_start = end;
        }
        Ok(())
    }

    #[inline]
    fn end(self) -> Done {
        if let Some(sorting) = self.sorting {
            self.encoder.sort_entries(sorting.first_entry, sorting.names_before);
        }
        Compound { encoder: self.encoder, levels: 1 }.close()
    }
}

impl ser::SerializeMap for Collection<'_, '_> {
    type Ok = ();
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        key.serialize(&mut *self.encoder)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        ser::SerializeSeq::serialize_element(self, value)
    }

    #[inline]
    fn end(self) -> Done {
        ser::SerializeSeq::end(self)
    }
}
