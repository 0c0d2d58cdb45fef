//! Cuts GLSL into words, numbers, quoted texts and signs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// From 1.
    pub(super) line: usize,
    /// Whether a space or a comment comes before it.
    pub(super) is_spaced: bool,
    /// Whether its line begins with `#`.
    pub(super) is_directive: bool,
    /// How many brackets of any kind are open around it.
    pub(super) depth: usize,
}

impl Token<'_> {
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub(super) fn is_global(&self) -> bool {
        self.depth == 0 && !self.is_directive
    }
}

pub(super) fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::<Token>::new();
    let (mut line, mut is_spaced, mut depth) = (1, false, 0_usize);
    while let Some(first) = rest.chars().next() {
        let text;
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            length_of_token(first, rest)
        };
        (text, rest) = rest.split_at(length);
        let is_blank = first.is_whitespace() || first == '/' && length > 1;
        if is_blank {
            (line, is_spaced) = (line + text.matches('\n').count(), true);
            continue;
        }
        let on_this_line = tokens.last().filter(|last| last.line == line);
        let is_directive = on_this_line.map_or(first == '#', |last| last.is_directive);
        depth = depth.saturating_sub((!is_directive && ")]}".contains(first)).into());
        tokens.push(Token { text, line, is_spaced, is_directive, depth });
        depth += usize::from(!is_directive && "([{".contains(first));
        is_spaced = false;
    }
    tokens
}

fn length_of_token(first: char, text: &str) -> usize {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let digits = text.strip_prefix('.').unwrap_or(text);
    let end = if digits.starts_with(|it: char| it.is_ascii_digit()) {
        let mut last = first;
        text.find(|it: char| {
            let is_exponent = "+-".contains(it) && "eE".contains(last);
            last = it;
            !(is_in_word(it) || it == '.' || is_exponent)
        })
    } else if is_in_word(first) {
        text.find(|it| !is_in_word(it))
    } else if first == '"' {
        text[1..].find(['"', '\n']).map(|at| at + 1 + usize::from(text[1 + at..].starts_with('"')))
    } else {
        Some(first.len_utf8())
    };
    end.unwrap_or(text.len())
}
