//! Finds where two trees part.

use super::Value;
use crate::fault::Fault;

/// The error has the path of the first difference.
pub(crate) fn compare(one: &Value, other: &Value) -> Result<(), Fault> {
    use Value::*;
    let same_if = |is_same| if is_same { Ok(()) } else { Err(Fault::other("it differs")) };
    match (one, other) {
        (Struct(one), Struct(other)) => {
            for ((name, value), (other_name, other)) in one.iter().zip(other) {
                let same = same_if(name == other_name).and_then(|()| compare(value, other));
                same.map_err(|fault| fault.inside(name))?;
            }
            same_if(one.len() == other.len())
        }
        (Map(one), Map(other)) => {
            for ((key, value), (other_key, other)) in one.iter().zip(other) {
                let same = same_if(compare(key, other_key).is_ok());
                same.and_then(|()| compare(value, other)).map_err(|it| it.in_item(key.label()))?;
            }
            same_if(one.len() == other.len())
        }
        (List(one), List(other)) => {
            for (index, (item, other)) in one.iter().zip(other).enumerate() {
                compare(item, other).map_err(|fault| fault.in_item(index))?;
            }
            same_if(one.len() == other.len())
        }
        (Option(Some(one)), Option(Some(other))) => compare(one, other),
        (Variant(name, Some(one)), Variant(same, Some(other))) if name == same => {
            compare(one, other).map_err(|fault| fault.inside(name))
        }
        // A NaN is the same as itself here.
        (F32(one), F32(other)) => same_if(one.to_bits() == other.to_bits()),
        (F64(one), F64(other)) => same_if(one.to_bits() == other.to_bits()),
        _ => same_if(one == other),
    }
}
