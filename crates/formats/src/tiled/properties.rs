//! Custom properties as a file sets them, before the defaults of their classes are filled in.

use std::collections::BTreeMap;

use greenroom_abstractions::LoadError;
use greenroom_media::{Color, Property};
use greenroom_syntax::resolve_path;

use super::{
    element::{Element, boolean, color},
    project::Project,
};
use crate::problem::Problem;

/// The attribute that holds what type a value in JSON looks like. No name in XML has a space.
pub(super) const GUESS: &str = "guessed type";

#[derive(Clone, Default)]
pub(super) struct Members(pub(super) BTreeMap<String, Value>);

#[derive(Clone)]
pub(super) enum Value {
    Scalar(Property),
    /// The name of a class, and those of its members that were changed.
    Class(String, Members),
    List(Vec<Value>),
}

impl Members {
    /// The custom properties of an element.
    pub(super) fn of(owner: Element, project: &Project) -> Result<Self, LoadError> {
        Self::read(owner, None, project, 0)
    }

    fn read(
        owner: Element,
        class: Option<&Self>,
        project: &Project,
        depth: u64,
    ) -> Result<Self, LoadError> {
        let listed = owner.all("properties").flat_map(|list| list.all("property"));
        let named = listed.map(|element| {
            let name = element.string("name");
            let declared = class.and_then(|class| class.0.get(&name));
            Ok((name, Value::read(element, declared, project, depth + 1)?))
        });
        named.collect::<Result<_, _>>().map(Self)
    }

    /// Takes whatever it lacks from `base`, member by member within a class.
    pub(super) fn inherit(&mut self, base: &Self) {
        for (name, inherited) in &base.0 {
            match (self.0.get_mut(name), inherited) {
                (Some(Value::Class(class, own)), Value::Class(other, base)) if class == other => {
                    own.inherit(base);
                }
                (Some(_), _) => {}
                (None, _) => _ = self.0.insert(name.clone(), inherited.clone()),
            }
        }
    }

    /// About how much memory a copy takes.
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| size_of_val(name) + name.len() + value.bytes()).sum()
    }
}

impl Value {
    /// In JSON a member of a class does not state its type, so it has that of the `declared` value.
    fn read(
        element: Element,
        declared: Option<&Self>,
        project: &Project,
        depth: u64,
    ) -> Result<Self, LoadError> {
        element.check_depth(depth)?;
        let (stated, guess) = (element.attribute("type"), element.attribute(GUESS));
        let declared = declared.filter(|_| stated.is_none() && guess.is_some());
        match stated.or(guess).unwrap_or_default() {
            "class" => {
                let name = match declared {
                    Some(Self::Class(name, _)) => name.clone(),
                    _ => element.string("propertytype"),
                };
                let class = project.defaults(&name, "property");
                Ok(Self::Class(name, Members::read(element, class, project, depth)?))
            }
            "list" => {
                let items = element.all("item").map(|it| Self::read(it, None, project, depth + 1));
                items.collect::<Result<_, _>>().map(Self::List)
            }
            kind => {
                // A value of several lines is the element's text.
                let text = element.attribute("value").map_or_else(|| element.text(), str::to_owned);
                let read = |kind| Self::scalar(kind, &text, element.source());
                // A value from before its member's type was changed keeps the type that it looks like.
                let fitted = declared.and_then(Self::scalar_kind).and_then(|kind| read(kind).ok());
                fitted.map_or_else(|| read(kind), Ok).map_err(|problem| {
                    let is_of_type = matches!(problem, Problem::Unsupported { .. });
                    element.error(if is_of_type { "type" } else { "value" }, problem)
                })
            }
        }
    }

    /// A value that was written in the file at `source`. An enum is a string or a number.
    pub(super) fn scalar(kind: &str, text: &str, source: &str) -> Result<Self, Problem> {
        let word = text.trim();
        let value = match kind {
            "string" | "" => Some(Property::Text(text.to_owned())),
            "bool" => boolean(word).map(Property::Bool),
            "int" => word.parse().ok().map(Property::Int),
            "float" => word.parse().ok().map(Property::Float),
            "object" => word.parse().ok().map(Property::Object),
            "color" if word.is_empty() => Some(Property::Color(Color::TRANSPARENT)),
            "color" => color(word).map(Property::Color),
            "file" if word.is_empty() => Some(Property::File(String::new())),
            "file" => Some(Property::File(resolve_path(source, text))),
            _ => {
                let what = format!("a property of type `{kind:.40}`");
                return Err(Problem::unsupported(what, "make it a string"));
            }
        };
        let problem = || Problem::damaged(format!("`{text:.40}` is not a value of type {kind}"));
        value.map(Self::Scalar).ok_or_else(problem)
    }

    fn scalar_kind(&self) -> Option<&'static str> {
        let Self::Scalar(property) = self else { return None };
        Some(match property {
            Property::Bool(_) => "bool",
            Property::Int(_) => "int",
            Property::Float(_) => "float",
            Property::Object(_) => "object",
            Property::Color(_) => "color",
            Property::File(_) => "file",
            _ => "string",
        })
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Scalar(Property::Text(text) | Property::File(text)) => text.len(),
                Self::Scalar(_) => 0,
                Self::Class(name, members) => name.len() + members.bytes(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
            }
    }
}
