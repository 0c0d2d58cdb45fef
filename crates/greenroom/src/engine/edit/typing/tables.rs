//! Changes the components of entities, which a tree holds as the bytes of their tables.

use greenroom_state::{ColumnEdit, RowId, Value};
use miette::Report;

use super::{Built, Place, Typing};
use crate::engine::edit::{Refused, json::Json, tree};

const FIXED: &str = "only a component's value can be set: not which entities there are, which \
    components they have, or their parents";

impl Typing {
    pub(super) fn build_tables(&mut self, wish: &Json, old: &Value, place: &Place) -> Built {
        let shown = old.clone().with_tables_shown();
        let mut changes = Vec::new();
        for (id, row, wish) in wishes(wish, &shown, place)? {
            for (name, _, wish) in wishes(wish, row, &place.inside(&id, ""))? {
                if name.starts_with('@') {
                    return Err(place.inside(&id, "").inside(&name, "").refuse(FIXED));
                }
                changes.push((id.clone(), name, wish));
            }
        }

        let tables = tree::tables(old).ok_or_else(|| place.refuse("its tables are damaged"))?;
        let bytes = tables.rewrite(|table, column| {
            let mut changes = changes.iter().filter(|it| it.1 == column.name).peekable();
            if changes.peek().is_none() {
                return Ok(ColumnEdit::Keep);
            }
            let mut cells = column.values()?;
            for (id, name, wish) in changes {
                let row = table.ids.iter().position(|&it| Some(it) == RowId::parse(id));
                let Some(cell) = row.map(|row| &mut cells[row]) else { continue };
                *cell = self.build(wish, Some(cell), &place.inside(id, "*").inside(name, name))?;
            }
            Ok::<_, Report>(ColumnEdit::Replace(column.version, cells))
        });
        let mut new = old.clone();
        *tree::unwrapped_mut(&mut new) = Value::Bytes(bytes.map_err(|error| {
            error.downcast::<Refused>().unwrap_or_else(|error| place.refuse(error))
        })?);
        Ok(new)
    }
}

/// The keys whose values are to change, with those values and what they become.
fn wishes<'a>(
    wish: &'a Json,
    shown: &'a Value,
    place: &Place,
) -> Result<Vec<(String, &'a Value, &'a Json)>, Refused> {
    let all = match wish {
        Json::Patch(key, wish) => {
            tree::child(shown, key).map(|it| vec![(key.clone(), it, &**wish)])
        }
        Json::Object(wishes) if wishes.len() == shown.children().count() => shown
            .children()
            .map(|(key, it)| Some((key.to_string(), it, wishes.get(&*key)?)))
            .collect(),
        _ => None,
    };
    let mut all = all.ok_or_else(|| place.refuse(FIXED))?;
    all.retain(|(_, old, wish)| !wish.shows(old));
    Ok(all)
}
