//! One `uniform` line of a shader file.

use greenroom_media::{Filter, Sampler, Wrap};

use super::tokens::Token;

pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    pub(super) is_instance: bool,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    /// The default, with as many numbers as the type has.
    Numbers(Vec<f32>),
    Texture {
        sampler: Sampler,
        file: Option<&'a str>,
    },
}

pub(super) const TYPES: [&str; 4] = ["float", "vec2", "vec3", "vec4"];

impl<'a> Declaration<'a> {
    /// From its tokens, without the `;`.
    pub(super) fn read(tokens: &[Token<'a>]) -> Result<Self, String> {
        let is_instance = tokens.first().is_some_and(|first| first.text == "instance");
        let tokens = tokens.iter().skip(1 + usize::from(is_instance));
        let tokens = tokens.filter(|it| !matches!(it.text, "lowp" | "mediump" | "highp"));
        let tokens = Vec::from_iter(tokens);
        let words = Vec::from_iter(tokens.iter().map(|token| token.text));
        let [kind, name, ref rest @ ..] = words[..] else {
            return Err("write a parameter as `uniform float amount = 0.5;`".into());
        };
        if !tokens[1].is_word() {
            return Err(format!("`{name:.40}` cannot be a parameter's name"));
        }
        let equals = rest.iter().position(|&word| word == "=");
        let (hints, default) =
            equals.map_or((rest, None), |at| (&rest[..at], Some(&rest[at + 1..])));

        let content = match TYPES.iter().position(|&known| known == kind) {
            Some(index) if hints.is_empty() => Content::Numbers(numbers(index + 1, default)?),
            Some(_) => {
                return Err(format!("expected `=` or `;` after `{name}`, for one parameter"));
            }
            None if kind != "sampler2D" => {
                let known = "a float, vec2, vec3, vec4 or sampler2D";
                return Err(format!("a parameter is {known}, and `{name}` is `{kind:.40}`"));
            }
            None if is_instance => return Err("a texture cannot be `instance`".into()),
            None => Content::Texture { sampler: sampler(hints)?, file: file(default)? },
        };
        Ok(Self { name, is_instance, content })
    }

    /// How many numbers it has, unless it is a texture.
    pub(super) fn size(&self) -> Option<usize> {
        if let Content::Numbers(default) = &self.content { Some(default.len()) } else { None }
    }
}

fn numbers(size: usize, default: Option<&[&str]>) -> Result<Vec<f32>, String> {
    let Some(default) = default else { return Ok(vec![0.0; size]) };
    let listed = match *default {
        [kind, "(", ref listed @ .., ")"] if kind == TYPES[size - 1] => listed,
        _ if size == 1 => default,
        _ => &[],
    };
    let number = |words: &[&str]| {
        words.concat().trim_end_matches('f').parse().ok().filter(|it: &f32| it.is_finite())
    };
    let numbers: Option<Vec<_>> = listed.split(|&word| word == ",").map(number).collect();
    match numbers {
        Some(numbers) if numbers.len() == 1 => Ok(numbers.repeat(size)),
        Some(numbers) if numbers.len() == size => Ok(numbers),
        _ if size == 1 => Err("expected a number and `;`, as in `= 0.5;`".into()),
        _ => Err(format!("expected plain numbers and `;`, as in `= {}(1.0);`", TYPES[size - 1])),
    }
}

fn sampler(hints: &[&str]) -> Result<Sampler, String> {
    let mut sampler = Sampler { mipmap: None, ..Sampler::default() };
    for &hint in hints {
        match hint {
            ":" | "," => {}
            "nearest" => (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest),
            "linear" => (sampler.magnify, sampler.minify) = (Filter::Linear, Filter::Linear),
            "clamp" => sampler.wrap = [Wrap::Clamp; 2],
            "repeat" => sampler.wrap = [Wrap::Repeat; 2],
            "mipmaps" => sampler.mipmap = Some(Filter::Linear),
            _ => {
                let known = "`;`, or nearest, linear, clamp, repeat or mipmaps";
                return Err(format!("expected {known}, and found `{hint:.40}`"));
            }
        }
    }
    Ok(sampler)
}

fn file<'a>(default: Option<&[&'a str]>) -> Result<Option<&'a str>, String> {
    let path = |words: &[&'a str]| match *words {
        [quoted] => quoted.strip_prefix('"')?.strip_suffix('"'),
        _ => None,
    };
    let expected = || r#"expected a path and `;`, as in `= "noise.png";`"#.to_owned();
    default.map(|words| path(words).ok_or_else(expected)).transpose()
}
