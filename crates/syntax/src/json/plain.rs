use std::{borrow::Cow, ops::Range};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};

/// Turns the comments and trailing commas of hand-written JSON into spaces, for a strict parser.
///
/// Every character keeps its line and column. Any mistake is left for that parser to report.
///
/// ```
/// # use greenroom_syntax::json::plain_json;
/// assert_eq!(plain_json("[1, /* é */ 2,]"), "[1,         2 ]");
/// ```
pub fn plain_json(text: &str) -> Cow<'_, str> {
    let extras = extras(text);
    if extras.is_empty() {
        return text.into();
    }
    let (mut plain, mut done) = (String::with_capacity(text.len()), 0);
    for Range { start, end } in extras {
        let blank = |it: char| if matches!(it, '\t' | '\r' | '\n') { it } else { ' ' };
        plain.push_str(&text[done..start]);
        plain.extend(text[start..end].chars().map(blank));
        done = end;
    }
    (plain + &text[done..]).into()
}

/// Where the comments and trailing commas are, in order.
fn extras(text: &str) -> Vec<Range<usize>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut extras, mut follows_value) = (Vec::<Range<usize>>::new(), false);
    let mut comma = None::<Range<usize>>;
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        (follows_value, comma) = match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                extras.push(span);
                continue;
            }
            Token::CloseBrace | Token::CloseBracket => {
                if let Some(comma) = comma {
                    // Comments may lie between it and the bracket.
                    extras.insert(extras.partition_point(|it| it.start < comma.start), comma);
                }
                (true, None)
            }
            Token::Comma => (false, follows_value.then_some(span)),
            Token::OpenBrace | Token::OpenBracket | Token::Colon => (false, None),
            _ => (true, None),
        };
    }
    extras
}
