//! The rules for paths, which are the same on every platform.

use greenroom_media::Name;
use greenroom_syntax::{is_absolute_path, resolve_path};

use crate::AssetError;

pub(crate) const MAX_BYTES: usize = 1024;

/// The path from the asset root of what the file at `from` calls `written`.
pub(crate) fn join(from: &str, written: &str) -> Result<Name, AssetError> {
    if written.len() > MAX_BYTES {
        return Err(AssetError::BadPath(written.chars().take(40).chain(['…']).collect()));
    }
    let path = resolve_path(from, written);
    let leaves_root = path.split('/').next() == Some("..");
    if leaves_root
        || is_absolute_path(written)
        || written.split(['/', '\\']).any(is_drive_or_scheme)
    {
        return Err(AssetError::OutsideRoot(written.to_owned()));
    }
    if path.is_empty() || written.is_empty() {
        return Err(AssetError::BadPath(written.to_owned()));
    }
    Ok(Name::intern(&path))
}

/// The one spelling of a path that is written from the asset root.
pub(crate) fn clean(written: &str) -> Result<Name, AssetError> {
    join("", written)
}

/// What stays of a path when letter case, and the way that accents are encoded, are ignored.
pub(crate) fn fold(path: &str) -> String {
    cfg_select! {
        // A server takes only the exact name, and Unicode's tables would add 50 KB to the download.
        target_family = "wasm" => path.to_ascii_lowercase(),
        _ => unicode_normalization::UnicodeNormalization::nfc(path).flat_map(char::to_lowercase).collect(),
    }
}

/// Whether the path ends in `.extension`, in any letter case.
pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    (path.len().checked_sub(extension.len()).and_then(|at| path.split_at_checked(at)))
        .is_some_and(|(stem, end)| stem.ends_with('.') && end.eq_ignore_ascii_case(extension))
}

/// A path's folder, with its last `/`, and its file name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// What stands for a file and its neighbours of the same kind: `maps/*.tmx` for `maps/one.tmx`.
pub(crate) fn pattern_of(path: &str) -> Option<String> {
    let (folder, name) = split(path);
    let (_, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
    Some(format!("{folder}*.{extension}"))
}

/// The file names, in order, of the paths that have this pattern.
pub(crate) fn names_like<'a>(pattern: &str, paths: &'a [String]) -> Vec<&'a str> {
    let fits = |path: &&String| pattern_of(path).is_some_and(|it| it.eq_ignore_ascii_case(pattern));
    let mut names: Vec<_> = paths.iter().filter(fits).map(|path| split(path).1).collect();
    names.sort_unstable();
    names
}

fn is_drive_or_scheme(part: &str) -> bool {
    part.split_once(':')
        .is_some_and(|(head, rest)| head.len() == 1 || head == "data" || rest.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_as_tools_write_them_have_one_spelling() {
        for (from, written, expected) in [
            ("", "./ui//a b.png", "ui/a b.png"),
            ("maps/one.tmx", r"..\tiles\草.png", "tiles/草.png"),
            ("maps/one.tmx", "sets/../grass.tsx", "maps/grass.tsx"),
            ("", "level:1.png", "level:1.png"),
        ] {
            assert_eq!(join(from, written).unwrap(), expected);
        }
    }

    #[test]
    fn paths_that_leave_the_root_are_refused() {
        for written in [
            "../../a.png",
            r"x\..\..\..\a.png",
            "/a.png",
            r"\\server\a.png",
            r"C:\art\a.png",
            "../C:a.png",
            "https://example.com/a.png",
        ] {
            let joined = join("maps/one.tmx", written);
            assert!(matches!(joined, Err(AssetError::OutsideRoot(_))), "{written}");
        }
        for written in ["", ".", &"é".repeat(MAX_BYTES)] {
            assert!(matches!(clean(written), Err(AssetError::BadPath(_))), "{written}");
        }
    }

    #[test]
    fn folding_ignores_case_and_how_accents_are_encoded() {
        assert_eq!(fold("CAFE\u{301}/Герой.PNG"), fold("caf\u{e9}/герой.png"));
        assert!(has_extension("HERO.PNG", "png") && has_extension("a.atlas.json", "atlas.json"));
        assert!(!has_extension("hero.apng", "png") && !has_extension("éé", "png"));
    }
}
