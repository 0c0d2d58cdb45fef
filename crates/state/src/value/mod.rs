mod difference;
mod dump;
mod edit;
mod path;
mod verify;

use serde::{Serialize, de::DeserializeOwned};

pub(crate) use difference::compare;
pub(crate) use verify::{verify, verify_tree};

use crate::{
    StepError,
    codec::{Body, Encoder, Output},
    fault::Fault,
};

/// Saved data as a tree, for a migration to edit or a person to read.
///
/// # Paths
///
/// The editing methods take a path: segments joined by dots, or `""` for the value itself.
///
/// | Segment | Leads to |
/// | --- | --- |
/// | `health` | That field, or the entry of a map with that key. |
/// | `Flying` | The content of that variant. Values of other variants are left alone. |
/// | `0` | That position of a tuple or a list. |
/// | `*` | Every item of a list, or every value of a map. |
/// | `#` | Every key of a map. |
///
/// A path goes straight through `Some` and newtype structs, and stops at `None`.
///
/// # As JSON
///
/// Its `Serialize` is meant for people and never fails: keys, non-finite floats and integers past
/// 64 bits become text. The exact form is a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `()`, or a unit struct.
    Unit,
    /// A boolean.
    Bool(bool),
    /// An integer of any type that is not negative.
    Unsigned(u128),
    /// A negative integer.
    Signed(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A `char`.
    Char(char),
    /// A string.
    Text(String),
    /// A byte string.
    Bytes(Vec<u8>),
    /// An option.
    Option(Option<Box<Value>>),
    /// A sequence, a set, an array, a tuple or a tuple struct.
    List(Vec<Value>),
    /// A map, or a struct with flattened fields.
    Map(Vec<(Value, Value)>),
    /// A struct's fields.
    Struct(Vec<(String, Value)>),
    /// A variant of an enum, with its content if it has any.
    Variant(String, Option<Box<Value>>),
}

impl Value {
    /// The tree of any serde value.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, StepError> {
        let tree = encoded(value).and_then(|bytes| Body(&bytes).tree());
        tree.map_err(|fault| fault.to_string().into())
    }

    /// Reads the tree as a type, by the same rules as a restore.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T, StepError> {
        let decoded = self.encode().and_then(|bytes| Body(&bytes).decode());
        Ok(decoded.map_err(|fault| fault.to_string())?.value)
    }

    pub(crate) fn encode(&self) -> Result<Output, Fault> {
        let mut encoder = Encoder::default();
        encoder.body(&|encoder| encoder.tree(self))?;
        Ok(encoder.out)
    }
}

fn encoded<T: Serialize + ?Sized>(value: &T) -> Result<Output, Fault> {
    let mut encoder = Encoder::default();
    encoder.body(&|encoder| value.serialize(encoder))?;
    Ok(encoder.out)
}

/// The `f32` for an `f64`, if it has the same value or the same digits.
pub(crate) fn narrow(number: f64) -> Option<f32> {
    let narrow = number as f32;
    (f64::from(narrow) == number || number.is_nan() || narrow.to_string() == number.to_string())
        .then_some(narrow)
}
