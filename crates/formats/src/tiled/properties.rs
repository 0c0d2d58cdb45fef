use greenroom_abstractions::LoadError;
use greenroom_media::{Color, Properties, Property};

use super::xml::{Element, boolean, color};
use crate::problem::Problem;

/// The custom properties of an element.
pub(super) fn properties(owner: Element) -> Result<Properties, LoadError> {
    members(owner, 0)
}

fn members(owner: Element, depth: u64) -> Result<Properties, LoadError> {
    let listed = owner.all("properties").flat_map(|list| list.all("property"));
    let named = listed.map(|property| Ok((property.string("name"), value(property, depth + 1)?)));
    named.collect::<Result<_, _>>().map(Properties)
}

fn value(element: Element, depth: u64) -> Result<Property, LoadError> {
    element.check_depth(depth)?;
    // A value of several lines is the element's text.
    let text = element.attribute("value").map_or_else(|| element.text(), str::to_owned);
    let (kind, word) = (element.attribute("type").unwrap_or("string"), text.trim());
    let value = match kind {
        "string" | "" => return Ok(Property::Text(text)),
        "bool" => boolean(word).map(Property::Bool),
        "int" => word.parse().ok().map(Property::Int),
        "float" => word.parse().ok().map(Property::Float),
        "object" => word.parse().ok().map(Property::Object),
        "color" if word.is_empty() => Some(Property::Color(Color::TRANSPARENT)),
        "color" => color(word).map(Property::Color),
        "file" if word.is_empty() => Some(Property::File(String::new())),
        "file" => Some(Property::File(element.resolve(&text))),
        "class" => Some(Property::Class(members(element, depth)?)),
        "list" => {
            let items = element.all("item").map(|item| value(item, depth + 1));
            Some(Property::List(items.collect::<Result<_, _>>()?))
        }
        _ => {
            let what = format!("a property of type `{kind:.40}`");
            return Err(element.error("type", Problem::unsupported(what, "make it a string")));
        }
    };
    let problem = || Problem::damaged(format!("`{text:.40}` is not a value of type {kind}"));
    value.ok_or_else(|| element.error("value", problem()))
}
