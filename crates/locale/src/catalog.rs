use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use unicode_bidi::{
    BidiClass::{AL, LRE, LRI, LRO, R, RLE, RLI, RLO},
    bidi_class,
};

use crate::{
    CatalogError, Tag,
    error::Problem,
    number,
    survey::{self, Survey},
};

pub(crate) const MAX_BYTES: usize = 16 << 20;

/// The messages of one Fluent file.
pub struct Catalog {
    tag: Tag,
    bundle: FluentBundle<FluentResource>,
    survey: Survey,
}

/// What a game puts into a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// It can choose a plural form.
    Number(f64),
    /// It is shown as it is, and never read as Fluent.
    Text(String),
}

impl Catalog {
    /// Reads a file, whose path [says its language](Tag::of_file). Any mistake refuses all of it.
    pub fn parse(path: &str, text: &str) -> Result<Self, CatalogError> {
        let tag =
            Tag::of_file(path).ok_or_else(|| CatalogError::of_file(path, Problem::NoLanguage))?;
        if text.len() > MAX_BYTES {
            return Err(CatalogError::of_file(path, Problem::TooLarge));
        }
        let locate = |source: &str, (part, problem): (&str, Problem)| {
            CatalogError::at(path, source, part.as_ptr().addr() - source.as_ptr().addr(), problem)
        };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        survey::check_source(&text).map_err(|fault| locate(&text, fault))?;
        let resource = FluentResource::try_new(text).map_err(|(resource, errors)| {
            let problem = Problem::Syntax(errors[0].kind.to_string());
            CatalogError::at(path, resource.source(), errors[0].pos.start, problem)
        })?;
        let survey = Survey::of(&resource).map_err(|fault| locate(resource.source(), fault))?;

        let mut bundle = FluentBundle::new(vec![tag.0.clone()]);
        // In other languages the marks would only get into strings that a game compares.
        bundle.set_use_isolating(tag.is_right_to_left());
        _ = bundle.add_function("NUMBER", number::format);
        bundle.add_resource_overriding(resource);
        Ok(Self { tag, bundle, survey })
    }

    /// Its language.
    pub fn tag(&self) -> &Tag {
        &self.tag
    }

    /// The key of each message, and of each attribute as `key.attribute`, in alphabetical order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.survey.keys.iter().map(String::as_str).filter(|key| !key.starts_with('-'))
    }

    /// Whether that is one of its [`keys`](Self::keys).
    pub fn has(&self, key: &str) -> bool {
        !key.starts_with('-') && self.survey.keys.contains(key)
    }

    /// Every character of its messages' text.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.survey.characters.iter().copied()
    }

    /// A message's text, if the file has it. A value that is not given shows as `{$name}`, and
    /// is logged.
    pub fn format<'a>(
        &self,
        key: &str,
        values: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((id, attribute)) => self.bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(key)?.value()?,
        };
        let values = values.into_iter().map(|(name, value)| (name, self.convert(value)));
        let mut errors = Vec::new();
        let text =
            self.bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut errors);
        if let Some(error) = errors.first() {
            log::warn!("the message `{key}` in `{}`: {error}", self.tag);
        }
        Some(text.into_owned())
    }

    fn convert(&self, value: Value) -> FluentValue<'static> {
        let turns = |it| matches!(bidi_class(it), R | AL | RLO | RLE | RLI | LRO | LRE | LRI);
        match value {
            Value::Number(number) => number::value_of(number),
            // An Arabic name in an English sentence would draw the numbers after it to its left.
            Value::Text(text) if !self.tag.is_right_to_left() && text.chars().any(turns) => {
                format!("\u{2068}{text}\u{2069}").into()
            }
            Value::Text(text) => text.into(),
        }
    }
}
