//! What is the player's own, and stays out of a report.

use std::{
    env,
    path::{Component, Path, PathBuf},
};

use greenroom_timeline::Mask;

/// A shorter user name is more likely to be a word of the message.
const MIN_NAME_BYTES: usize = 3;

/// These folders of the game's, and the others that a path on this machine is likely to begin with.
pub(super) fn folders(of_the_game: &[&Path]) -> Mask {
    let program = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let others = [env::current_dir().ok(), program, dirs::data_dir(), Some(env::temp_dir())];
    let folders = of_the_game.iter().map(PathBuf::from).chain(others.into_iter().flatten());

    let mut mask = Mask::default();
    for (folder, min_depth) in folders.map(|it| (it, 2)).chain(dirs::home_dir().map(|it| (it, 1))) {
        if folder.is_relative() && depth(&folder) > 0 {
            // By itself it could be any word, so it is known by the mark that errors put before it.
            add(&mut mask, format!("`{}", folder.display()));
        }
        // A folder such as `/game` tells nothing, and could be a part of an asset's name.
        let forms = [std::path::absolute(&folder), folder.canonicalize()].into_iter().flatten();
        for form in forms.filter(|form| depth(form) >= min_depth) {
            let text = PathBuf::from_iter(form.components()).display().to_string();
            add(&mut mask, text.trim_start_matches(r"\\?\").to_owned());
        }
    }
    mask
}

/// Adds a text as it is, as JSON writes it, and as `Debug` does.
fn add(mask: &mut Mask, text: String) {
    mask.add(text.replace('\\', r"\\").replace('"', "\\\""));
    mask.add(format!("{text:?}").trim_matches('"').to_owned());
    mask.add(text);
}

fn depth(folder: &Path) -> usize {
    folder.components().filter(|part| matches!(part, Component::Normal(_))).count()
}

/// The message, with the user's name masked wherever it is a whole word.
pub(super) fn without_user(message: String) -> String {
    let home = dirs::home_dir().and_then(|home| Some(home.file_name()?.to_str()?.to_owned()));
    let names = ["USER", "USERNAME", "LOGNAME"].into_iter().filter_map(|name| env::var(name).ok());
    let names = names.chain(home).filter(|name| name.len() >= MIN_NAME_BYTES);
    names.fold(message, |message, name| without_word(&message, &name))
}

fn without_word(text: &str, word: &str) -> String {
    let is_joined = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut masked = text.to_owned();
    for (at, _) in text.match_indices(word) {
        let end = at + word.len();
        if !text[..at].ends_with(is_joined) && !text[end..].starts_with(is_joined) {
            masked.replace_range(at..end, &"*".repeat(word.len()));
        }
    }
    masked
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_masked_only_as_a_word() {
        assert_eq!(super::without_word("ann cannot; `ann`", "ann"), "*** cannot; `***`");
        assert_eq!(super::without_word(r"/media/ann/a, D:\ann", "ann"), r"/media/***/a, D:\***");
    }
}
