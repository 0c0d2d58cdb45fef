//! Fluent allocates for each value, so a message that is drawn every frame is formatted only once.

use std::{
    cell::RefCell,
    collections::HashMap,
    fmt::{self, Write},
    sync::Arc,
};

use greenroom_abstractions::{Bytes, Result};
use greenroom_locale::{Catalog, Value};
use greenroom_media::Name;

use super::{Tr, TrValue};
use crate::FromAsset;

/// Past this many texts of one file, all are forgotten.
const CAPACITY: usize = 1024;

/// One version of a Fluent file, with the texts that have been made from it.
pub(super) struct Memo {
    pub(super) catalog: Catalog,
    /// By the key and the values.
    texts: RefCell<HashMap<String, String>>,
    /// Kept only for their room. A value may be a message, which needs another.
    spare_keys: RefCell<Vec<String>>,
}

impl FromAsset for Memo {
    type Source = Bytes;

    fn from_asset(name: Name, source: &Arc<Bytes>) -> Result<Self> {
        let catalog = Catalog::parse(&name, &String::from_utf8_lossy(&source.0))?;
        Ok(Self { catalog, texts: RefCell::default(), spare_keys: RefCell::default() })
    }
}

impl Memo {
    pub(super) fn write(&self, text: &Tr, f: &mut fmt::Formatter) -> fmt::Result {
        let mut key = self.spare_keys.borrow_mut().pop().unwrap_or_default();
        key.clear();
        key.push_str(text.key);
        for (name, value) in &text.values {
            let (start, is_number) = (key.len(), matches!(value, TrValue::Number(_)));
            write!(key, " {name} {is_number} {value}")?;
            // With its length, no value can pass for the end of one and the start of another.
            let length = key.len() - start;
            write!(key, " {length}")?;
        }
        if !self.texts.borrow().contains_key(&key) {
            let made = self.format(text);
            let mut texts = self.texts.borrow_mut();
            if texts.len() >= CAPACITY {
                texts.clear();
            }
            texts.insert(key.clone(), made);
        }
        let written = f.pad(&self.texts.borrow()[&key]);
        self.spare_keys.borrow_mut().push(key);
        written
    }

    fn format(&self, text: &Tr) -> String {
        let values = text.values.iter().map(|(name, value)| match value {
            TrValue::Number(number) => (*name, Value::Number(*number)),
            other => (*name, Value::Text(other.to_string())),
        });
        self.catalog.format(text.key, values).unwrap_or_default()
    }
}
