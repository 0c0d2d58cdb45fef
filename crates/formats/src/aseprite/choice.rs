//! An `.aseprite-layers` file, which stands for a sprite with only some of its layers.

use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Atlas;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::document::{Document, Layer};
use crate::{
    problem::{Budget, Problem},
    text::{JsonFile, Text},
};

pub(super) const EXTENSION: &str = "aseprite-layers";
const NAMES: Budget = Budget::new(1024, "names in one list of layers");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(borrow)]
    sprite: &'a RawValue,
    #[serde(borrow)]
    only: Option<Vec<&'a RawValue>>,
    #[serde(borrow, default)]
    except: Vec<&'a RawValue>,
}

/// Which layers are drawn. By default they are those that are visible in the editor.
#[derive(Default)]
pub(super) struct Choice {
    only: Option<Vec<String>>,
    except: Vec<String>,
}

impl Choice {
    /// Whether a layer is drawn, given the layers before it.
    pub(super) fn shows(&self, layer: &Layer, is_visible: bool, layers: &[Layer]) -> bool {
        let names = |names: &[String], layer| names.iter().any(|it| is_called(layer, it, layers));
        let mut outwards =
            std::iter::successors(Some(layer), |it| it.parent.map(|parent| &layers[parent]));
        let inherited = layer.parent.map_or(self.only.is_none(), |parent| layers[parent].shown);
        let is_chosen = self.only.as_ref().is_some_and(|only| names(only, layer));
        (is_chosen || is_visible && inherited) && !outwards.any(|it| names(&self.except, it))
    }
}

/// Whether this is the layer's name, after those of any of its innermost groups.
fn is_called(layer: &Layer, path: &str, layers: &[Layer]) -> bool {
    path.strip_suffix(&layer.name).is_some_and(|groups| {
        let outer = groups.strip_suffix('/').zip(layer.parent);
        groups.is_empty() || outer.is_some_and(|(path, at)| is_called(&layers[at], path, layers))
    })
}

pub(super) fn load(bytes: &[u8], context: &mut dyn LoadContext) -> Result<Atlas, LoadError> {
    let path = context.path().to_owned();
    let json = JsonFile::new(&path, bytes)?;
    let text = json.text();
    let file: File = text.json(text.body)?;
    let only = file.only.as_deref().map(|only| names(text, only)).transpose()?;
    let choice = Choice { only, except: names(text, &file.except)? };

    let sprite: String = text.json(file.sprite.get())?;
    let blame = |error| text.blame(text.span_of(file.sprite.get()), &sprite, error);
    let bytes = context.read(&sprite).map_err(blame)?;
    let (atlas, document) = super::read(&bytes, &sprite, choice, context).map_err(blame)?;
    for json in file.only.iter().flatten().chain(&file.except) {
        let name: String = text.json(json.get())?;
        if !document.layers.iter().any(|layer| is_called(layer, &name, &document.layers)) {
            let help = Some(format!("the layers of `{sprite}` are {}", list(&document)));
            let problem = Problem::Dependency { path: name, help };
            return Err(text.error(text.span_of(json.get()), problem));
        }
    }
    Ok(atlas)
}

fn names<'a>(text: Text<'a>, list: &[&'a RawValue]) -> Result<Vec<String>, LoadError> {
    NAMES.check(list.len() as u64).map_err(|problem| text.error(0..1, problem))?;
    list.iter().map(|&name| text.json(name.get())).collect()
}

/// The paths of the first layers.
fn list(document: &Document) -> String {
    const LISTED: usize = 20;
    let paths = (0..LISTED).map_while(|layer| document.path_of(layer));
    let paths: Vec<_> = paths.map(|path| format!("`{path:.80}`")).collect();
    paths.join(", ") + if document.layers.len() > LISTED { " and more" } else { "" }
}
