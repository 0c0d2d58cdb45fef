//! Tells which failures are one fault.

use std::error::Error;

use greenroom_abstractions::describe;

type Failure = dyn Error + 'static;

/// A panic is known by its place and its words, whoever called that place. An error is known by the
/// words of all its causes.
pub(super) fn of(error: &Failure) -> String {
    match panic_in(error) {
        Some((place, message)) => format!("panic {place} {}", masked(&message)),
        None => format!("error {}", masked(&describe(error))),
    }
}

/// The same by the last cause alone, for an error that reaches us by several routes.
pub(super) fn of_root(error: &Failure) -> String {
    of(root(error))
}

pub(super) fn is_panic(error: &Failure) -> bool {
    panic_in(error).is_some()
}

fn root(error: &Failure) -> &Failure {
    error.source().map_or(error, root)
}

/// A shared error hides the type of what it holds, so a panic is known by how it reads.
fn panic_in(error: &Failure) -> Option<(String, String)> {
    let text = root(error).to_string();
    let (place, message) = text.strip_prefix("panicked")?.split_once(": ")?;
    Some((place.trim_start_matches(" at ").into(), message.into()))
}

/// The text without the values in it: numbers, and what is in double quotes, brackets or braces.
fn masked(text: &str) -> String {
    let (mut kept, mut depth, mut is_quoted) = (String::new(), 0_usize, false);
    for char in text.chars() {
        match char {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 => kept.push(char),
            _ => {}
        }
    }
    let is_number = |word: &str| {
        word.starts_with(|it: char| it.is_ascii_digit()) || matches!(word, "NaN" | "inf")
    };
    let words = kept.split(|it: char| !it.is_alphanumeric() && it != '_');
    Vec::from_iter(words.filter(|word| !word.is_empty() && !is_number(word))).join(" ")
}
