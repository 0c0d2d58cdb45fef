use std::ops::Range;

use greenroom_abstractions::LoadContext;
use greenroom_media::Name;
use greenroom_syntax::json::{self, Dialect, Object, Ranged, Value};
use miette::{Diagnostic, NamedSource, Report};
use thiserror::Error;

use super::{
    ListedAsset, Manifest,
    alternatives::{self, Alternative, MAX_EXPANSION},
};
use crate::{loaders::Loaders, path};

#[derive(Debug, Error, Diagnostic)]
#[error("line {line}: {message}")]
#[diagnostic(
    code(greenroom::assets::manifest),
    help(
        "a manifest is UTF-8 text like {}",
        r#"{"bundles": [{"name": "ui", "assets": [{"alias": "logo", "src": "logo.png"}]}]}"#
    )
)]
struct ManifestError {
    message: String,
    line: usize,
    #[label("here")]
    span: Range<usize>,
    #[source_code]
    text: Option<NamedSource<String>>,
}

/// What is wrong, and where.
type Fault = (String, Range<usize>);

fn fault(message: impl ToString, at: &impl Ranged) -> Fault {
    (message.to_string(), json::span(at))
}

/// Whether a JSON file is meant as a manifest: it lists `bundles`, and one of them has `assets`.
pub fn is_manifest(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(Value::Object(top)) = json::parse(text.trim_start_matches('\u{feff}'), Dialect::Lenient)
    else {
        return false;
    };
    let bundles = top.get_array("bundles").into_iter().flat_map(|list| &list.elements);
    bundles.filter_map(Value::as_object).any(|bundle| bundle.get("assets").is_some())
}

pub(crate) fn parse(
    bytes: &[u8],
    loaders: &Loaders,
    context: &mut dyn LoadContext,
) -> Result<Manifest, Report> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut reader = Reader { manifest: Manifest::default(), loaders, context };
    let read = str::from_utf8(bytes)
        .map_err(|error| ("the text is not UTF-8".into(), error.valid_up_to()..error.valid_up_to()))
        .and_then(|text| reader.read(&json::parse(text, Dialect::Lenient)?));
    let Err((message, span)) = read else { return Ok(reader.manifest) };
    let line = bytes[..span.start].split(|&byte| byte == b'\n').count();
    let text = String::from_utf8_lossy(bytes);
    // A quote from a minified file would fill the screen, and so would the whole of a long value.
    let quotable = text.lines().all(|line| line.len() <= path::MAX_BYTES);
    let text = quotable.then(|| NamedSource::new(reader.context.path(), text.into_owned()));
    let width = bytes[span.clone()].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
    let span = span.start..span.start + width;
    Err(ManifestError { message, line, span, text }.into())
}

struct Reader<'a> {
    manifest: Manifest,
    loaders: &'a Loaders,
    context: &'a mut dyn LoadContext,
}

impl Reader<'_> {
    fn read(&mut self, top: &Value) -> Result<(), Fault> {
        let list = top.as_object().and_then(|top| top.get_array("bundles"));
        let list = list.ok_or_else(|| fault("there is no list of `bundles`", top))?;
        list.elements.iter().try_for_each(|bundle| self.read_bundle(bundle))
    }

    fn read_bundle(&mut self, bundle: &Value) -> Result<(), Fault> {
        let fields =
            bundle.as_object().ok_or_else(|| fault("a bundle must be an object", bundle))?;
        let name =
            field(fields, &["name"]).ok_or_else(|| fault("the bundle has no `name`", bundle))?;
        let name = Name::intern(text(name)?);
        let bundles = field(fields, &["bundles"]);
        let is_optional = flag(field(fields, &["optional"]))?.unwrap_or(false);
        let assets: Result<Vec<_>, _> = match field(fields, &["assets"]) {
            Some(Value::Array(list)) => list
                .elements
                .iter()
                .map(|asset| self.read_asset(None, asset, is_optional))
                .collect(),
            Some(Value::Object(map)) => (map.properties.iter())
                .map(|entry| self.read_asset(Some(entry.name.as_str()), &entry.value, is_optional))
                .collect(),
            Some(other) => Err(fault("`assets` must be a list or an object", other)),
            None if bundles.is_some() => Ok(Vec::new()),
            None => Err(fault(format!("the bundle `{name}` has no `assets`"), bundle)),
        };
        let listed = self.manifest.bundles.entry(name).or_default();
        listed.assets.extend(assets?);
        listed.bundles.extend(names(bundles)?);
        Ok(())
    }

    fn read_asset(
        &mut self,
        key: Option<&str>,
        asset: &Value,
        is_optional: bool,
    ) -> Result<ListedAsset, Fault> {
        // `name` and `srcs` are the spellings of PixiJS 7.
        let (mut aliases, sources) = match asset {
            Value::Object(fields) => (
                names(field(fields, &["alias", "name"]))?,
                field(fields, &["src", "srcs"])
                    .ok_or_else(|| fault("the asset has no `src`", asset))?,
            ),
            sources => (Vec::new(), sources),
        };
        aliases.extend(key.map(Name::intern));
        if let (true, Value::StringLit(written)) = (aliases.is_empty(), sources) {
            aliases.push(Name::intern(&written.value));
        }

        let mut offered = Vec::new();
        for source in one_or_many(sources) {
            offered.extend(read_source(source)?);
        }
        let chosen = alternatives::choose(offered, self.loaders);
        let chosen = chosen.ok_or_else(|| fault("`src` names no file", sources))?;
        let path = path::clean(&chosen.path).map_err(|error| fault(error, sources))?;

        for alias in &aliases {
            let earlier = self.manifest.aliases.insert(alias.as_str(), path);
            if let Some(earlier) = earlier.filter(|&earlier| earlier != path) {
                self.context.warn(format!(
                    "`{alias}` is the alias of both `{earlier}` and `{path}`, so it means \
                     whichever was required last"
                ));
            }
        }
        let own = flag(asset.as_object().and_then(|fields| field(fields, &["optional"])))?;
        Ok(ListedAsset { path, aliases, is_optional: own.unwrap_or(is_optional) })
    }
}

fn read_source(source: &Value) -> Result<Vec<Alternative>, Fault> {
    let fields = source.as_object();
    let resolution = fields.and_then(|fields| fields.get_number("resolution")?.value.parse().ok());
    let written = fields.and_then(|fields| field(fields, &["src"])).unwrap_or(source);
    let pattern = text(written)?;
    if pattern.len() > path::MAX_BYTES {
        return Err(fault(format!("a path may have {} bytes at most", path::MAX_BYTES), written));
    }
    alternatives::expand(pattern, resolution).ok_or_else(|| {
        fault(format!("a pattern may stand for {MAX_EXPANSION} files at most"), written)
    })
}

fn field<'v, 'a>(object: &'v Object<'a>, spellings: &[&str]) -> Option<&'v Value<'a>> {
    spellings.iter().find_map(|name| json::optional(object, name))
}

fn one_or_many<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.as_array().map_or(std::slice::from_ref(value), |list| &list.elements)
}

fn names(value: Option<&Value>) -> Result<Vec<Name>, Fault> {
    value.into_iter().flat_map(one_or_many).map(|name| text(name).map(Name::intern)).collect()
}

fn flag(value: Option<&Value>) -> Result<Option<bool>, Fault> {
    match value {
        None => Ok(None),
        Some(Value::BooleanLit(flag)) => Ok(Some(flag.value)),
        Some(other) => Err(fault("expected `true` or `false`", other)),
    }
}

fn text<'v>(value: &'v Value) -> Result<&'v str, Fault> {
    value.as_string_lit().map(|text| &*text.value).ok_or_else(|| fault("expected a string", value))
}
