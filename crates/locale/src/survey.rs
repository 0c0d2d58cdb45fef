//! Goes through a whole file once, so that its mistakes show when it is loaded and not in play.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
};

use crate::{error::Problem, number::MAX_DIGITS};

/// In one message. The parser recurses for each, with no limit of its own.
pub(crate) const MAX_BRACKETS: usize = 100;

/// The part of the source that is at fault, and why.
type Outcome<'a, T = ()> = Result<T, (&'a str, Problem)>;

/// Refuses what the parser would not survive.
pub(crate) fn check_source(source: &str) -> Outcome<'_> {
    let mut brackets = 0;
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        if begins_an_entry(line) {
            brackets = 0;
        }
        // Before any brace, a parenthesis is only text.
        brackets = line.chars().fold(brackets, |so_far, it| {
            so_far + usize::from(it == '{' || it == '(' && so_far > 0)
        });
        if brackets > MAX_BRACKETS {
            return Err((line, Problem::TooDeep));
        }
        if let Some(escape) = cut_escape(line).filter(|_| brackets > 0) {
            return Err((escape, Problem::Syntax("this escape has too few digits".into())));
        }
    }
    Ok(())
}

/// A quoted `\u` whose digits end too soon, at a wide character. The parser would slice that in two.
fn cut_escape(line: &str) -> Option<&str> {
    let (_, quoted) = line.split_once('"')?;
    quoted.match_indices('\\').map(|(at, _)| &quoted[at..]).find(|escape| {
        let digits = match escape.as_bytes().get(1) {
            Some(b'u') => 4,
            Some(b'U') => 6,
            _ => return false,
        };
        let end = escape[2..].chars().take(digits).find(|it| !it.is_ascii_hexdigit());
        end.is_some_and(|it| !it.is_ascii())
    })
}

fn begins_an_entry(line: &str) -> bool {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "-_".contains(it));
    rest.len() < line.len() && rest.trim_start().starts_with('=')
}

/// What a file defines and shows.
#[derive(Default)]
pub(crate) struct Survey {
    /// Messages, terms with their `-`, and each one's attributes as `key.attribute`.
    pub(crate) keys: BTreeSet<String>,
    pub(crate) characters: BTreeSet<char>,
}

impl Survey {
    pub(crate) fn of(resource: &FluentResource) -> Outcome<'_, Self> {
        let (mut survey, mut ids, mut patterns) = (Self::default(), BTreeSet::new(), Vec::new());
        for entry in resource.entries() {
            let (sign, id, value, attributes) = match entry {
                Entry::Message(it) => ("", &it.id, it.value.as_ref(), &it.attributes),
                Entry::Term(it) => ("-", &it.id, Some(&it.value), &it.attributes),
                _ => continue,
            };
            if !ids.insert(id.name) {
                return Err((id.name, Problem::Duplicate(id.name.into())));
            }
            let attributes = attributes.iter().map(|it| (Some(&it.id), &it.value));
            for (attribute, pattern) in value.map(|it| (None, it)).into_iter().chain(attributes) {
                let key = key_of(sign, id, attribute);
                if !survey.keys.insert(key.clone()) {
                    return Err((attribute.unwrap_or(id).name, Problem::Duplicate(key)));
                }
                patterns.push(pattern);
            }
        }
        patterns.into_iter().try_for_each(|pattern| survey.pattern(pattern))?;
        Ok(survey)
    }

    fn pattern<'a>(&mut self, pattern: &Pattern<&'a str>) -> Outcome<'a> {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.characters.extend(value.chars()),
                PatternElement::Placeable { expression } => self.expression(expression)?,
            }
        }
        Ok(())
    }

    fn expression<'a>(&mut self, expression: &Expression<&'a str>) -> Outcome<'a> {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector)?;
                variants.iter().try_for_each(|variant| self.pattern(&variant.value))
            }
        }
    }

    fn inline<'a>(&mut self, inline: &InlineExpression<&'a str>) -> Outcome<'a> {
        match inline {
            InlineExpression::StringLiteral { value } => {
                let text = fluent_syntax::unicode::unescape_unicode_to_string(value);
                self.characters.extend(text.chars());
            }
            InlineExpression::NumberLiteral { value } => {
                if value.matches(|it: char| it.is_ascii_digit()).count() > MAX_DIGITS {
                    return Err((value, Problem::Number));
                }
            }
            InlineExpression::FunctionReference { id, arguments } => {
                if id.name != "NUMBER" {
                    return Err((id.name, Problem::Function(id.name.into())));
                }
                self.arguments(arguments)?;
            }
            InlineExpression::MessageReference { id, attribute } => {
                self.require("", id, attribute.as_ref())?;
            }
            // A term may lack the attribute that it is asked for: that chooses the default variant.
            InlineExpression::TermReference { id, arguments, .. } => {
                self.require("-", id, None)?;
                arguments.iter().try_for_each(|it| self.arguments(it))?;
            }
            InlineExpression::Placeable { expression } => self.expression(expression)?,
            InlineExpression::VariableReference { .. } => {}
        }
        Ok(())
    }

    fn arguments<'a>(&mut self, arguments: &CallArguments<&'a str>) -> Outcome<'a> {
        let named = arguments.named.iter().map(|it| &it.value);
        arguments.positional.iter().chain(named).try_for_each(|it| self.inline(it))
    }

    fn require<'a>(
        &self,
        sign: &str,
        id: &Identifier<&'a str>,
        attribute: Option<&Identifier<&str>>,
    ) -> Outcome<'a> {
        let key = key_of(sign, id, attribute);
        if self.keys.contains(&key) { Ok(()) } else { Err((id.name, Problem::Undefined(key))) }
    }
}

fn key_of(sign: &str, id: &Identifier<&str>, attribute: Option<&Identifier<&str>>) -> String {
    match attribute {
        Some(attribute) => format!("{sign}{}.{}", id.name, attribute.name),
        None => format!("{sign}{}", id.name),
    }
}
