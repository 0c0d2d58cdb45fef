//! What a migration step does to a tree.

use serde::{Serialize, de::DeserializeOwned};

use super::{Value, path::split_last};
use crate::StepError;

type Edited = Result<(), StepError>;

impl Value {
    /// Gives the field at `path` a new name.
    ///
    /// Data without the field is left alone, since it may have been saved before the field was
    /// added. A misspelt path is still caught: the restore refuses the field that was left behind.
    pub fn rename(&mut self, path: &str, new_name: &str) -> Edited {
        self.each_parent(path, |parent, name| {
            let Some(index) = parent.position(name) else { return Ok(()) };
            if parent.position(new_name).is_some() {
                return Err(format!("cannot rename `{path}`: `{new_name}` already exists").into());
            }
            match parent {
                Self::Struct(fields) => fields[index].0 = new_name.into(),
                Self::Map(entries) => entries[index].0 = Self::Text(new_name.into()),
                _ => return Err(format!("cannot rename `{path}`: it is not a field").into()),
            }
            Ok(())
        })
    }

    /// Renames a variant of the enum at `path`. For an internally tagged enum, the path is its tag.
    pub fn rename_variant(&mut self, path: &str, old_name: &str, new_name: &str) -> Edited {
        let mut rename = |value: &mut Self| {
            if let Some(Self::Variant(name, _) | Self::Text(name)) = value.present()
                && name == old_name
            {
                *name = new_name.into();
            }
            Ok(())
        };
        self.walk(path, &mut rename).map(drop)
    }

    /// Drops the field, entry, item or variant's content at `path`, wherever there is one.
    pub fn remove(&mut self, path: &str) -> Edited {
        self.each_parent(path, |parent, name| {
            match (parent.position(name), parent) {
                (Some(index), Self::Struct(fields)) => drop(fields.remove(index)),
                (Some(index), Self::Map(entries)) => drop(entries.remove(index)),
                (Some(index), Self::List(items)) => drop(items.remove(index)),
                (_, Self::Variant(variant, content)) if variant == name => *content = None,
                _ => {}
            }
            Ok(())
        })
    }

    /// Adds the field at `path`, wherever it is missing.
    pub fn add(&mut self, path: &str, value: impl Serialize) -> Edited {
        let value = Self::of(&value)?;
        // A unit variant's first field needs somewhere to go.
        self.each_parent(split_last(path).0, |around, parent| {
            if let Self::Variant(variant, content @ None) = around
                && variant == parent
            {
                *content = Some(Self::Unit.into());
            }
            Ok(())
        })?;
        self.each_parent(path, |parent, name| {
            match parent {
                _ if parent.position(name).is_some() => {}
                Self::Struct(fields) => fields.push((name.into(), value.clone())),
                Self::Map(entries) => entries.push((Self::Text(name.into()), value.clone())),
                Self::Unit => *parent = Self::Struct(vec![(name.into(), value.clone())]),
                _ => return Err(format!("cannot add `{path}`: it is not in a struct").into()),
            }
            Ok(())
        })
    }

    /// Reads what is at `path` as the old type, and replaces it with what `convert` makes of it.
    pub fn convert<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        path: &str,
        mut convert: impl FnMut(Old) -> New,
    ) -> Edited {
        self.each(path, |value| {
            let old = value.to().map_err(|error| format!("cannot convert `{path}`: {error}"))?;
            *value = Self::of(&convert(old))?;
            Ok(())
        })
    }

    /// Reads the one value at `path`.
    pub fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T, StepError> {
        let mut found = Vec::new();
        self.each(path, |value| {
            found.push(value.to().map_err(|error| format!("cannot read `{path}`: {error}"))?);
            Ok(())
        })?;
        match <[T; 1]>::try_from(found) {
            Ok([value]) => Ok(value),
            Err(found) => Err(format!("`{path}` names {} values, not one", found.len()).into()),
        }
    }

    /// Runs `edit` on everything at `path`. A field that none of the data has is an error.
    pub fn each(&mut self, path: &str, mut edit: impl FnMut(&mut Self) -> Edited) -> Edited {
        match self.walk(path, &mut edit)? {
            true => Err(format!("the saved data has no `{path}`").into()),
            false => Ok(()),
        }
    }

    fn each_parent(&mut self, path: &str, edit: impl Fn(&mut Self, &str) -> Edited) -> Edited {
        let (parents, name) = split_last(path);
        let mut visit = |parent: &mut Self| parent.present().map_or(Ok(()), |it| edit(it, name));
        self.walk(parents, &mut visit).map(drop)
    }
}
