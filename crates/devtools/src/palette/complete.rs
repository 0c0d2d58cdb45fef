use std::cmp::Reverse;

use greenroom_abstractions::Signature;

use super::fuzzy;

/// What can follow on a line.
#[derive(Default)]
pub(super) struct Completion {
    /// The command whose arguments are being typed, and which of them.
    pub(super) inside: Option<(Signature, usize)>,
    /// From the best.
    pub(super) suggestions: Vec<Suggestion>,
}

pub(super) struct Suggestion {
    /// A command's usage, or an argument's value.
    pub(super) label: String,
    /// Which of the label's characters were typed.
    pub(super) matched: Vec<usize>,
    pub(super) help: String,
    /// The whole line, once this is taken.
    pub(super) line: String,
}

pub(super) fn complete(line: &str, commands: Vec<Signature>) -> Completion {
    let Some((id, arguments)) = line.split_once('(') else {
        let suggestions = ranked(line.trim(), &commands, |it| &it.id).map(|(command, matched)| {
            let bracket = if command.parameters.is_empty() { "" } else { "(" };
            let (label, line) = (command.to_string(), format!("{}{bracket}", command.id));
            Suggestion { label, matched, help: command.help.clone(), line }
        });
        return Completion { inside: None, suggestions: suggestions.collect() };
    };
    let Some(command) = commands.into_iter().find(|command| command.id == id.trim()) else {
        return Completion::default();
    };

    // A lone argument is all that the brackets hold, commas too.
    let count = command.parameters.len();
    let commas = if count > 1 { commas(arguments) } else { Vec::new() };
    let typed = arguments[commas.last().map_or(0, |comma| comma + 1)..].trim_start();
    let (before, after) = (&line[..line.len() - typed.len()], commas.len() + 1 < count);
    let choices = command.parameters.get(commas.len()).map_or(&[][..], |it| &it.choices);
    let suggestions = ranked(typed, choices, String::as_str).map(|(choice, matched)| {
        let quote = if count > 1 && choice.contains(',') { "\"" } else { "" };
        let line = format!("{before}{quote}{choice}{quote}{}", if after { ", " } else { ")" });
        Suggestion { label: choice.clone(), matched, help: String::new(), line }
    });
    Completion { suggestions: suggestions.collect(), inside: Some((command, commas.len())) }
}

/// The places of the commas that are not between double quotes.
fn commas(text: &str) -> Vec<usize> {
    let mut is_quoted = false;
    let is_divider = |&(_, c): &(usize, char)| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    };
    text.char_indices().filter(is_divider).map(|(at, _)| at).collect()
}

/// Of two equal matches the shorter comes first. With nothing typed, the order is kept.
fn ranked<'a, T>(
    query: &str,
    items: &'a [T],
    text: impl Fn(&T) -> &str,
) -> impl Iterator<Item = (&'a T, Vec<usize>)> {
    let scored = items.iter().filter_map(|item| Some((fuzzy::score(query, text(item))?, item)));
    let mut scored: Vec<_> = scored.collect();
    if !query.is_empty() {
        scored.sort_by_key(|((score, _), item)| (Reverse(*score), text(item).len()));
    }
    scored.into_iter().map(|((_, matched), item)| (item, matched))
}
