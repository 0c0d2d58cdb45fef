//! The JSON of a `.tiled-project`.

use std::collections::{BTreeMap, HashMap};

use greenroom_abstractions::LoadError;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::unset;
use crate::{
    text::Text,
    tiled::{
        element::NESTING,
        properties::{Members, Value},
    },
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ProjectFile<'a> {
    #[serde(borrow)]
    pub(super) property_types: Vec<PropertyType<'a>>,
    pub(super) object_types_file: String,
}

/// A class or an enum.
#[derive(Deserialize)]
pub(super) struct PropertyType<'a> {
    pub(super) name: String,
    #[serde(default, rename = "type")]
    pub(super) kind: String,
    #[serde(borrow, default)]
    pub(super) members: Vec<Member<'a>>,
    /// Tiled 1.8 has no `useAs`: its classes are only for properties.
    #[serde(default = "for_properties", rename = "useAs")]
    pub(super) use_as: Vec<String>,
}

fn for_properties() -> Vec<String> {
    vec!["property".into()]
}

#[derive(Deserialize)]
pub(super) struct ObjectType<'a> {
    pub(super) name: String,
    #[serde(borrow, default)]
    pub(super) properties: Vec<Member<'a>>,
}

/// A member of a class, or an item of a list.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Member<'a> {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "propertyType", alias = "propertytype")]
    class: String,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
}

/// The members of each class. A value within a class does not state its type, so it is found here.
pub(super) struct Declarations<'a> {
    text: Text<'a>,
    /// The path of the file, from the map's folder.
    source: &'a str,
    members: HashMap<(&'a str, &'a str), &'a Member<'a>>,
}

impl<'a> Declarations<'a> {
    pub(super) fn new(text: Text<'a>, source: &'a str, types: &'a [PropertyType<'a>]) -> Self {
        let classes = types.iter().filter(|it| it.use_as.iter().any(|role| role == "property"));
        let members = classes
            .flat_map(|class| class.members.iter().map(|it| ((&*class.name, &*it.name), it)));
        Self { text, source, members: members.collect() }
    }

    pub(super) fn defaults(&self, members: &[Member<'a>]) -> Result<Members, LoadError> {
        let values = members.iter().map(|it| Ok((it.name.clone(), self.value(it, it.value, 1)?)));
        values.collect::<Result<_, _>>().map(Members)
    }

    fn value(
        &self,
        member: &Member,
        json: Option<&'a RawValue>,
        depth: u64,
    ) -> Result<Value, LoadError> {
        let (text, json) = (self.text, json.map(RawValue::get));
        let fail = |problem| text.error(json.map_or(0..0, |json| text.span_of(json)), problem);
        NESTING.check(depth).map_err(fail)?;
        match &*member.kind {
            "class" => {
                let changes: Option<BTreeMap<String, Option<_>>> =
                    json.map(|it| text.json(it)).transpose()?;
                let mut members = Members::default();
                for (name, json) in changes.unwrap_or_default() {
                    // Tiled keeps the value of a member that has been removed from its class.
                    let inner = self.members.get(&(&*member.class, &*name));
                    if let (Some(inner), Some(_)) = (inner, json) {
                        let value = self.value(inner, json, depth + 1)?;
                        members.0.insert(name.clone(), value);
                    }
                }
                Ok(Value::Class(member.class.clone(), members))
            }
            "list" => {
                let items: Option<Vec<Member>> = json.map(|it| text.json(it)).transpose()?;
                let items = items.iter().flatten().map(|it| self.value(it, it.value, depth + 1));
                items.collect::<Result<_, _>>().map(Value::List)
            }
            kind => {
                let word = match json {
                    Some(quoted) if quoted.starts_with('"') => text.json(quoted)?,
                    _ => json.unwrap_or(unset(kind)).to_owned(),
                };
                // JSON has one kind of number, and a script may give a whole one a point.
                let whole = word.strip_suffix(".0").filter(|_| matches!(kind, "int" | "object"));
                Value::scalar(kind, whole.unwrap_or(&word), self.source).map_err(fail)
            }
        }
    }
}
