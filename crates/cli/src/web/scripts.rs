//! The page's scripts, as a browser gets them.

/// Drops the comments and the indentation, which are a third of the download, and keeps each line's
/// number. This is no parser: the page's scripts have no `/**` in a string, and no string of two lines.
pub(super) fn compact(script: &str) -> String {
    let (mut code, mut rest) = (String::new(), script);
    while let Some((before, after)) = rest.split_once("/**")
        && let Some((comment, after)) = after.split_once("*/")
    {
        code.push_str(before);
        code.extend(comment.matches('\n'));
        rest = after;
    }
    code.push_str(rest);
    let lines = code.lines().map(str::trim);
    lines.flat_map(|line| [if line.starts_with("//") { "" } else { line }, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_stays_on_its_line_without_the_comments() {
        let script = "// @ts-check\r\n/**\n * Doc.\n */\nf(/** @type {A} */ (a), () => {\n  \
            // Why.\n  g(\"https://host\");\n});";
        assert_eq!(
            super::compact(script),
            "\n\n\n\nf( (a), () => {\n\ng(\"https://host\");\n});\n"
        );
    }
}
