/// The path that the file at `from` means when it writes `written`, in one spelling: with `/`
/// between its parts, no `.`, and `..` only at the start. An absolute path stays as it is.
pub fn resolve_path(from: &str, written: &str) -> String {
    if is_absolute_path(written) {
        return written.to_owned();
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match (part, parts.last()) {
            ("..", Some(&last)) if last != ".." => _ = parts.pop(),
            ("." | "", _) => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a path starts from a root, a drive or a server, on any system.
pub fn is_absolute_path(path: &str) -> bool {
    path.contains("://")
        || matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}
