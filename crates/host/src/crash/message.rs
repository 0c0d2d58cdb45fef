//! Whether two failures are the same one, in other code on another platform.

use greenroom_timeline::Mask;

/// Whether a report's message tells of this failure. Panics are compared by their own words, since
/// an edit moves their lines, and only the desktop says what was being called.
pub(super) fn is_same_failure(reported: &str, failure: &str) -> bool {
    match (panic_words(reported), panic_words(failure)) {
        (Some(reported), Some(failure)) => Mask::matches(reported, failure),
        (None, None) => Mask::matches(reported, failure),
        _ => false,
    }
}

/// What follows `panicked at FILE:LINE:COLUMN:`.
fn panic_words(message: &str) -> Option<&str> {
    let (_, rest) = message.split_once("panicked at ")?;
    let mut colons = rest.match_indices(':').map(|(at, _)| &rest[at + 1..]);
    colons.find_map(|after| after.strip_prefix([' ', '\n']))
}

#[cfg(test)]
mod tests {
    use super::is_same_failure;

    #[test]
    fn a_panic_is_known_by_its_words() {
        let in_browser = "the game panicked at src/lib.rs:60:9:\nno key: `/****/a`";
        let today = r"`hall` failed: panicked at C:\game\src\lib.rs:71:13: no key: `/home/a`";
        assert!(is_same_failure(in_browser, today));
        assert!(!is_same_failure(in_browser, &today.replace("key", "map")));
        assert!(!is_same_failure(in_browser, "no key: `/home/a`"));
        assert!(is_same_failure("`hall` failed: no key", "`hall` failed: no key"));
        assert!(!is_same_failure("`hall` failed: no key", "`hall` failed: no key at all"));
    }
}
