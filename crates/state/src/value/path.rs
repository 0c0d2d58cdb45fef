//! Finds the places that a path names.

use super::Value;
use crate::StepError;

pub(super) type Visit<'a> = dyn FnMut(&mut Value) -> Result<(), StepError> + 'a;

/// Splits `a.b.c` into `a.b` and `c`.
pub(super) fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

impl Value {
    /// Visits every place at `path`. Returns whether the path looks misspelt: it led nowhere, and
    /// not only because of empty lists, `None` or other variants.
    pub(super) fn walk(&mut self, path: &str, visit: &mut Visit<'_>) -> Result<bool, StepError> {
        let segments: Vec<_> = path.split('.').filter(|segment| !segment.is_empty()).collect();
        let (mut found, mut missed) = (false, false);
        self.descend(&segments, &mut missed, &mut |value| {
            found = true;
            visit(value)
        })?;
        Ok(missed && !found)
    }

    fn descend(
        &mut self,
        segments: &[&str],
        missed: &mut bool,
        visit: &mut Visit<'_>,
    ) -> Result<(), StepError> {
        let [segment, rest @ ..] = segments else { return visit(self) };
        let Some(value) = self.present() else { return Ok(()) };
        let mut onward = |child: &mut Self| child.descend(rest, missed, visit);
        match (value, *segment) {
            (Self::List(items), "*") => items.iter_mut().try_for_each(onward),
            (Self::Map(entries), "*") => {
                entries.iter_mut().try_for_each(|(_, value)| onward(value))
            }
            (Self::Map(entries), "#") => entries.iter_mut().try_for_each(|(key, _)| onward(key)),
            (Self::Variant(name, Some(content)), _) if name == segment => onward(content),
            (Self::Variant(..), _) => Ok(()),
            (value, _) => match (value.position(segment), value) {
                (Some(index), Self::Struct(fields)) => onward(&mut fields[index].1),
                (Some(index), Self::Map(entries)) => onward(&mut entries[index].1),
                (Some(index), Self::List(items)) => onward(&mut items[index]),
                _ => {
                    *missed = true;
                    Ok(())
                }
            },
        }
    }

    /// What is inside any number of `Some`s.
    pub(super) fn present(&mut self) -> Option<&mut Self> {
        match self {
            Self::Option(inner) => inner.as_mut()?.present(),
            other => Some(other),
        }
    }

    pub(super) fn position(&self, segment: &str) -> Option<usize> {
        match self {
            Self::Struct(fields) => fields.iter().position(|(name, _)| name == segment),
            Self::Map(entries) => entries.iter().position(|(key, _)| key.label() == segment),
            Self::List(items) => segment.parse().ok().filter(|&index| index < items.len()),
            _ => None,
        }
    }
}
