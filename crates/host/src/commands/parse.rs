use super::CommandError;

/// Splits `name(argument)` or `name`. The argument is all that the brackets hold, so a file name
/// needs no quotes, though it may have them.
pub(super) fn parse(line: &str) -> Result<(&str, Option<&str>), CommandError> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (name, argument) = match line.split_once('(') {
        Some((name, rest)) => (name.trim_end(), rest.strip_suffix(')').map(str::trim)),
        None => (line, Some("")),
    };
    match argument {
        Some(argument) if !name.is_empty() && !name.contains([' ', ')']) => {
            let unquoted = ['"', '\'']
                .iter()
                .find_map(|&quote| argument.strip_prefix(quote)?.strip_suffix(quote));
            Ok((name, Some(unquoted.unwrap_or(argument)).filter(|argument| !argument.is_empty())))
        }
        _ => Err(CommandError::Syntax(line.to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        for line in ["quit", "quit()", " quit ( ) \r", "\u{feff}quit"] {
            assert_eq!(parse(line).unwrap(), ("quit", None));
        }
        for line in ["owners(a, b (1).png)", "owners( \"a, b (1).png\" )", "owners('a, b (1).png')"]
        {
            assert_eq!(parse(line).unwrap(), ("owners", Some("a, b (1).png")));
        }
        for line in ["", "wait(3", "wait 3", "(3)", "wait)", "wait(3) now"] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
