//! What appendix A of GLSL ES 1.00 lets a device refuse. WebGL 1 does, and desktop drivers do not.

use std::collections::BTreeSet;

use greenroom_abstractions::EffectError;
use greenroom_media::Shader;

use super::tokens::{Token, tokens};

/// Finds the first loop or index that gl1 compiles on a desktop, and not in a browser.
pub fn check_for_webgl(shader: &Shader) -> Result<(), EffectError> {
    let all = tokens(&shader.text);
    let (mut constants, mut counters) = (BTreeSet::new(), BTreeSet::new());
    for (index, token) in all.iter().enumerate() {
        // The code has one line before those of the text.
        let refuse = |why: String| Err(super::error(shader, Some(token.line + 1), &why));
        let rest = &all[index + 1..];
        match token.text {
            "define" if token.is_directive => constants.extend(rest.first().map(|it| it.text)),
            "const" => constants.extend(declared(rest)),
            "while" | "do" => return refuse("WebGL 1 has only `for` loops".into()),
            "for" if !token.is_directive => {
                let header = within_brackets(rest);
                let Some(counter) = declared(header).next().filter(|_| is_typed(header)) else {
                    return refuse(
                        "in WebGL 1 a `for` declares its counter, as `int i = 0`".into(),
                    );
                };
                counters.insert(counter);
                let is_allowed = |name: &str| name == counter || constants.contains(name);
                if let Some(name) = variables(header).find(|name| !is_allowed(name)) {
                    return refuse(format!(
                        "in WebGL 1 a loop's bounds are constant, and `{name}` is not: loop to a \
                         constant, and `break`"
                    ));
                }
            }
            "[" => {
                let is_allowed = |name: &str| counters.contains(name) || constants.contains(name);
                if let Some(name) =
                    variables(within_brackets(&all[index..])).find(|it| !is_allowed(it))
                {
                    return refuse(format!(
                        "in WebGL 1 an index is made of constants and loop counters, and `{name}` \
                         is neither"
                    ));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// What lies between the bracket that comes first, and its partner. A macro's brackets have nothing.
fn within_brackets<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let Some((bracket, rest)) = tokens.split_first() else { return &[] };
    &rest[..rest.iter().take_while(|token| token.depth > bracket.depth).count()]
}

fn is_typed(header: &[Token]) -> bool {
    header.iter().take(2).any(|token| is_type(token.text))
}

fn is_type(word: &str) -> bool {
    matches!(word, "int" | "float" | "lowp" | "mediump" | "highp")
}

/// The names that are given a value before the next `;`.
fn declared<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    let statement =
        tokens.array_windows().take_while(|[first, _]| !matches!(first.text, ";" | "{"));
    statement.filter(|[_, sign]| sign.text == "=").map(|[name, _]| name.text)
}

/// The words that are no type, function or field.
fn variables<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let words = tokens.iter().enumerate().filter(|(_, it)| it.is_word() && !is_type(it.text));
    let words = words.filter(move |(at, _)| text(at.wrapping_sub(1)) != "." && text(at + 1) != "(");
    words.map(|(_, word)| word.text)
}
