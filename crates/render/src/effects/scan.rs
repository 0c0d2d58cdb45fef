//! One pass over a shader file, before any compiler sees it.

/// Shader compilers recurse on each of these, and would overflow the stack on far more.
const MAX_NESTING: usize = 32;
const MAX_OPERATORS: usize = 512;
const MAX_ELSES: usize = 128;
/// The largest `#pragma aside`.
const MAX_DIVISOR: u32 = 64;

/// What is found in a shader's text.
#[derive(Debug, Default)]
pub(super) struct Scan {
    /// The number after `#pragma aside`.
    pub(super) aside: Option<u32>,
    /// The line of a bracket or comment that is never closed. A compiler would only notice after
    /// the file's end, in lines that are not the author's.
    pub(super) unclosed: Option<usize>,
}

impl Scan {
    /// The error is a line, which counts from 1, and what is wrong there.
    pub(super) fn of(text: &str) -> Result<Self, (usize, String)> {
        let (mut aside, mut comment, mut brackets) = (None, None, Vec::new());
        let (mut operators, mut elses) = (0, 0);
        for (line, text) in (1..).zip(text.lines()) {
            let code = without_comments(text, line, &mut comment);
            let mut words = code.split_whitespace();
            if words.by_ref().take(2).eq(["#pragma", "aside"]) {
                let divisor = words.next().and_then(|word| word.parse().ok());
                let Some(divisor @ 1..=MAX_DIVISOR) = divisor else {
                    return Err((line, format!("`aside` takes a number from 1 to {MAX_DIVISOR}")));
                };
                aside = Some(divisor);
            }

            elses += code
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .filter(|&word| word == "else")
                .count();
            for character in code.chars() {
                match character {
                    '(' | '[' | '{' => brackets.push(line),
                    ')' | ']' | '}' => _ = brackets.pop(),
                    _ => {}
                }
                match character {
                    ';' => operators = 0,
                    ')' | ']' | '}' | '_' => {}
                    other => operators += usize::from(other.is_ascii_punctuation()),
                }
                let limits = [
                    (brackets.len(), MAX_NESTING, "brackets inside one another"),
                    (operators, MAX_OPERATORS, "signs in one statement"),
                    (elses, MAX_ELSES, "`else` branches"),
                ];
                if let Some((_, limit, what)) =
                    limits.iter().find(|(count, limit, _)| count > limit)
                {
                    return Err((line, format!("an effect may have at most {limit} {what}")));
                }
            }
        }
        Ok(Self { aside, unclosed: comment.or(brackets.pop()) })
    }
}

/// A line's code. `open` is the line on which an unfinished block comment began.
fn without_comments(mut text: &str, line: usize, open: &mut Option<usize>) -> String {
    let mut code = String::new();
    loop {
        if open.is_some() {
            let Some((_, rest)) = text.split_once("*/") else { return code };
            (text, *open) = (rest, None);
        }
        let (before, rest) = text.split_once("/*").map_or((text, None), |(a, b)| (a, Some(b)));
        let (before, ended) = before.split_once("//").map_or((before, false), |(a, _)| (a, true));
        code.extend([before, " "]);
        match rest {
            Some(rest) if !ended => (text, *open) = (rest, Some(line)),
            _ => return code,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_hide_pragmas_and_brackets() {
        let text = "/* {\n#pragma aside 2\n*/ #pragma aside 4 // /* (\n// #pragma aside 8\nf() {\n";
        let Scan { aside, unclosed } = Scan::of(text).unwrap();
        assert_eq!((aside, unclosed), (Some(4), Some(5)));
        assert_eq!(Scan::of("f() {}\n/* ").unwrap().unclosed, Some(2));
    }
}
