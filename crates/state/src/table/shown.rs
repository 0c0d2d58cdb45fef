//! Tables for people: each row under its id, with a field for each column.

use std::collections::BTreeMap;

use super::{RowId, SavedTables};
use crate::{Value, codec::MAX_NAME};

/// Tables within tables are shown this deep, and as bytes from there.
const MAX_NESTING: usize = 4;
/// The field that shows a row's parent. No type's name begins so.
const PARENT: &str = "@parent";

/// Replaces each byte string that holds tables with a map of their rows.
pub(crate) fn show_tables(value: &mut Value) {
    show_within(value, 0);
}

/// The same for the row of this id alone, with no more columns than the `path` within it needs.
pub(crate) fn show_row(bytes: &[u8], id: &str, path: &[&str]) -> Option<Value> {
    let (id, mut saved) = (RowId::parse(id)?, SavedTables::parse(bytes).ok()?);
    saved.tables.retain(|table| table.ids.contains(&id));
    for table in &mut saved.tables {
        table.columns.retain(|column| path.first().is_none_or(|it| column.name.starts_with(it)));
    }
    let Value::Map(mut shown) = rows(saved)? else { return None };
    let id = Value::Text(id.to_string());
    shown.retain(|(other, _)| *other == id);
    shown.iter_mut().for_each(|(_, row)| show_within(row, 1));
    Some(Value::Map(shown))
}

impl Value {
    /// The tree for people, as [`Snapshot::value`](crate::Snapshot::value) gives it.
    #[must_use]
    pub fn with_tables_shown(mut self) -> Self {
        show_tables(&mut self);
        self
    }
}

fn show_within(value: &mut Value, nesting: usize) {
    let show = |value: &mut Value| show_within(value, nesting);
    match value {
        Value::Bytes(bytes) if nesting < MAX_NESTING => {
            if let Some(rows) = SavedTables::parse(bytes).ok().and_then(rows) {
                *value = rows;
                show_within(value, nesting + 1);
            }
        }
        Value::Option(Some(inner)) | Value::Variant(_, Some(inner)) => show(inner),
        Value::List(items) => items.iter_mut().for_each(show),
        Value::Map(entries) => entries.iter_mut().map(|(_, value)| value).for_each(show),
        Value::Struct(fields) => fields.iter_mut().map(|(_, value)| value).for_each(show),
        _ => {}
    }
}

fn rows(saved: SavedTables) -> Option<Value> {
    let text = |id: RowId| Value::Text(id.to_string());
    let parents = BTreeMap::from_iter(saved.links.iter().map(|&[parent, child]| (child, parent)));
    let mut shown = Vec::new();
    for table in saved.tables {
        let mut rows = vec![Vec::new(); table.ids.len()];
        for column in table.columns {
            // Each row gets a copy of the name.
            let name = &column.name[..column.name.floor_char_boundary(MAX_NAME)];
            let values = column.trees().ok()?;
            rows.iter_mut().zip(values).for_each(|(row, value)| row.push((name.into(), value)));
        }
        for (id, mut fields) in table.ids.into_iter().zip(rows) {
            fields.extend(parents.get(&id).map(|&parent| (PARENT.into(), text(parent))));
            shown.push((text(id), Value::Struct(fields)));
        }
    }
    Some(Value::Map(shown))
}
