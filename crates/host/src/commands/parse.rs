use super::CommandError;

pub(super) const MAX_LINE: usize = 64 << 10;

/// Splits `name(arguments)` or `name`.
pub(super) fn parse(line: &str) -> Result<(&str, &str), CommandError> {
    if line.len() > MAX_LINE {
        return Err(CommandError::TooLong { found: line.len() });
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    let (name, arguments) = match line.split_once('(') {
        Some((name, rest)) => (name.trim_end(), rest.strip_suffix(')').map(str::trim)),
        None => (line, Some("")),
    };
    match arguments {
        Some(arguments) if !name.is_empty() && !name.contains([' ', ')']) => Ok((name, arguments)),
        _ => Err(CommandError::Syntax(line.to_owned())),
    }
}

/// Splits what the brackets hold into exactly `count` arguments. A lone argument is all of it, so a
/// file name needs no quotes. Among several, one with a comma does.
pub(super) fn arguments(mut text: &str, count: usize) -> Option<Vec<String>> {
    let mut found = Vec::new();
    for left in (0..count).rev() {
        let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''));
        let quoted = quote.and_then(|quote| match count {
            1 => Some((text[1..].strip_suffix(quote)?, "")),
            _ => text[1..].split_once(quote),
        });
        let end = text.find(',').filter(|_| count > 1).unwrap_or(text.len());
        let bare = Some((text[..end].trim_end(), &text[end..])).filter(|it| !it.0.is_empty());
        let (argument, rest) = quoted.or(bare)?;
        found.push(argument.to_owned());
        text = if left > 0 { rest.trim_start().strip_prefix(',')?.trim_start() } else { rest };
    }
    text.is_empty().then_some(found)
}

/// Splits what the brackets hold at the comma after the first argument, which has quotes if it has a
/// comma of its own. The rest is left as it is.
pub(super) fn first_and_rest(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = match text.chars().next()? {
        quote @ ('"' | '\'') => {
            let (first, rest) = text[1..].split_once(quote)?;
            (first, rest.trim_start().strip_prefix(',')?)
        }
        _ => text.split_once(',').map(|(first, rest)| (first.trim_end(), rest))?,
    };
    Some((first, rest.trim_start())).filter(|it| !it.0.is_empty() && !it.1.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        for line in ["quit", "quit()", " quit ( ) \r", "\u{feff}quit"] {
            assert_eq!(parse(line).unwrap(), ("quit", ""));
        }
        for line in ["owners(a, b (1).png)", "owners( \"a, b (1).png\" )", "owners('a, b (1).png')"]
        {
            assert_eq!(arguments(parse(line).unwrap().1, 1).unwrap(), ["a, b (1).png"]);
        }
        for line in ["", "wait(3", "wait 3", "(3)", "wait)", "wait(3) now"] {
            assert!(parse(line).is_err(), "{line}");
        }
        assert!(matches!(parse(&"x".repeat(MAX_LINE + 1)), Err(CommandError::TooLong { .. })));
    }

    #[test]
    fn several_arguments_are_parted_by_the_commas_outside_quotes() {
        assert_eq!(arguments(r#"鍵 ,"a, 'b'" , ''"#, 3).unwrap(), ["鍵", "a, 'b'", ""]);
        assert_eq!(arguments("it's, 'tis", 2).unwrap(), ["it's", "'tis"]);
        for text in ["", "a", "a,", ",b", "a, b, c", "a, b,", "\"a\"b, c", "\""] {
            assert_eq!(arguments(text, 2), None, "{text}");
        }
        assert_eq!(
            (arguments("", 0), arguments("a", 0), arguments("", 1)),
            (Some(vec![]), None, None)
        );
    }
}
