use std::ops::Deref;

/// Comparing costs the product of two lengths, and nobody misspells a name this long.
const MAX_BYTES: usize = 256;

/// The known name that `name` is most likely meant as.
///
/// That is one with few slips, about one in three letters, or one that `name` is the last part of:
/// people leave off the `scene.` of a command and the folder of an asset.
pub fn nearest<T: Deref<Target = str>>(
    name: &str,
    known: impl IntoIterator<Item = T>,
) -> Option<T> {
    let letters = name.chars().count();
    let allowed = if letters < 4 { 1 } else { (letters / 3).clamp(2, 4) };
    let distance = |other: &str| match other.strip_suffix(name) {
        Some(start) if start.ends_with(['.', '/']) => Some(0),
        _ => edit_distance(name, other, allowed),
    };
    let near = known.into_iter().filter_map(|other| Some((distance(&other)?, other)));
    near.min_by(|a, b| (a.0, &*a.1).cmp(&(b.0, &*b.1))).map(|(_, other)| other)
}

/// How many letters are added, dropped, changed or swapped between two names, in any letter case.
/// `None` if that is more than `limit`.
pub fn edit_distance(one: &str, other: &str, limit: usize) -> Option<usize> {
    let is_short = one.len().max(other.len()) <= MAX_BYTES;
    (is_short && one.chars().count().abs_diff(other.chars().count()) <= limit)
        .then(|| strsim::osa_distance(&lower(one), &lower(other)))
        .filter(|&distance| distance <= limit)
}

/// Unicode's tables are too much for a browser to download for a hint. There, a letter beyond ASCII
/// in its other case counts as one change.
fn lower(name: &str) -> String {
    if cfg!(target_family = "wasm") { name.to_ascii_lowercase() } else { name.to_lowercase() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_or_a_last_part_finds_its_name_and_another_word_does_not() {
        let long = "a".repeat(MAX_BYTES + 1);
        let known = ["run", "runs", "scene.goto", "art/tile.png", "Герой", &long];
        for (name, expected) in [
            ("rnu", Some("run")),
            ("RUNS", Some("runs")),
            ("rune", Some("run")),
            ("goto", Some("scene.goto")),
            ("tile.png", Some("art/tile.png")),
            ("геро", Some("Герой")),
            ("rot", None),
            ("jump", None),
            (&long[1..], None),
        ] {
            assert_eq!(nearest(name, known), expected, "{name}");
        }
    }
}
