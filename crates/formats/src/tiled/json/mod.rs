//! Turns Tiled's JSON into the elements that its XML would have, so that one reader serves both.
//!
//! The forms of older versions are told by their shape, because `version` was 1 for all of them.

mod layers;
mod node;
mod properties;
mod tilesets;

use std::collections::BTreeMap;

use greenroom_abstractions::LoadError;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

pub(super) use self::node::{Content, Node};
use crate::{
    problem::{Budget, Problem},
    text::{JsonFile, Text},
};

/// An element takes far more memory than the `{}` that is enough to make one.
const ELEMENTS: Budget = Budget::new(1 << 22, "layers, objects, tiles and properties in a file");

/// A value that is still text, and so knows its place in the file.
type Raw<'a> = &'a RawValue;
type Fields<'a> = BTreeMap<String, Raw<'a>>;

/// A JSON object, less the fields that have been taken from it.
struct Object<'a> {
    json: Raw<'a>,
    fields: Fields<'a>,
}

impl<'a> Object<'a> {
    fn take(&mut self, name: &str) -> Option<Raw<'a>> {
        self.fields.remove(name)
    }
}

struct Converter<'a> {
    text: Text<'a>,
    elements: Budget,
}

/// Whether this is well-formed JSON, but not a map.
pub(super) fn is_other_data(bytes: &[u8]) -> bool {
    if bytes.trim_ascii_start().starts_with(b"<") {
        return false;
    }
    let Ok(file) = JsonFile::new("", bytes) else { return false };
    let body = file.text().body;
    let Ok(fields) = serde_json::from_str::<Fields>(body) else {
        return serde_json::from_str::<IgnoredAny>(body).is_ok();
    };
    // No one field is in every map, and any one may be in a game's own data.
    let marks = ["orientation", "tilesets", "tilewidth", "tileheight", "tiledversion"];
    let says_so = fields.get("type").is_some_and(|kind| kind.get() == "\"map\"");
    let count = marks.iter().filter(|&&mark| fields.contains_key(mark)).count();
    !(fields.contains_key("layers") && count + usize::from(says_so) >= 4)
}

/// The outermost element of a file that must hold a `root`: a map, a tileset or a template.
pub(super) fn convert(text: Text, root: &str) -> Result<Node, LoadError> {
    // Passing over the whole file first reports bad syntax just as it is for any other data.
    text.json::<IgnoredAny>(text.body)?;
    let mut converter = Converter { text, elements: ELEMENTS };
    let mut file = converter.object(text.json(text.body)?)?;
    let has = |name| file.fields.contains_key(name);
    let found = match file.fields.get("type") {
        Some(kind) => converter.word(kind)?,
        None if has("layers") => "map".to_owned(),
        None if has("object") => "template".to_owned(),
        None if has("image") || has("tiles") || has("tilewidth") => "tileset".to_owned(),
        None => "other data".to_owned(),
    };
    match root {
        "map" if found == root => converter.map(file),
        "tileset" if found == root => converter.tileset(file),
        "template" if found == root => {
            let tileset = file.take("tileset").map(|it| converter.tileset(converter.object(it)?));
            let object = file.take("object").map(|it| converter.map_object(it));
            let children = tileset.into_iter().chain(object).collect::<Result<_, _>>()?;
            file.take("type");
            converter.node("template", file, children)
        }
        _ => {
            let problem = Problem::damaged(format!("expected a {root}, found {found:.40}"));
            Err(converter.error(file.take("type").unwrap_or(file.json), problem))
        }
    }
}

impl<'a> Converter<'a> {
    fn map(&mut self, mut map: Object<'a>) -> Result<Node, LoadError> {
        map.take("type");
        let mut children = self.properties_of(&mut map)?;
        for tileset in self.list(map.take("tilesets"))? {
            children.push(self.tileset(self.object(tileset)?)?);
        }
        for layer in self.list(map.take("layers"))? {
            children.push(self.layer(layer, 0)?);
        }
        self.node("map", map, children)
    }

    /// A field that is `null` counts as left out.
    fn object(&self, json: Raw<'a>) -> Result<Object<'a>, LoadError> {
        self.expect(json, '{', "an object")?;
        let mut fields: Fields = self.text.json(json.get())?;
        fields.retain(|_, value| value.get() != "null");
        Ok(Object { json, fields })
    }

    fn list(&self, json: Option<Raw<'a>>) -> Result<Vec<Raw<'a>>, LoadError> {
        let Some(json) = json else { return Ok(Vec::new()) };
        self.expect(json, '[', "a list")?;
        // This takes no memory, since the items have no size.
        let count = self.text.json::<Vec<IgnoredAny>>(json.get())?.len();
        self.elements.check(count as u64).map_err(|problem| self.error(json, problem))?;
        self.text.json(json.get())
    }

    /// A value as an attribute would give it.
    fn word(&self, json: Raw<'a>) -> Result<String, LoadError> {
        let typed = json.get();
        Ok(match typed.as_bytes().first() {
            Some(b'"') => self.text.json(typed)?,
            // Nothing reads these as words, except to quote them in an error.
            Some(b'[' | b'{') => {
                typed.lines().next().unwrap_or_default().chars().take(40).collect()
            }
            // JSON has one kind of number, and a script may give a whole one a point.
            _ => typed.strip_suffix(".0").unwrap_or(typed).to_owned(),
        })
    }

    fn expect(&self, json: Raw, opening: char, what: &str) -> Result<(), LoadError> {
        if json.get().starts_with(opening) {
            return Ok(());
        }
        let found = json.get().lines().next().unwrap_or_default();
        Err(self.error(json, Problem::damaged(format!("expected {what}, found `{found:.40}`"))))
    }

    fn error(&self, json: Raw, problem: Problem) -> LoadError {
        self.text.error(self.text.span_of(json.get()), problem)
    }
}
