//! The files under `assets/` that may be handed to others.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use greenroom_abstractions::SourceError;
use greenroom_assets::FolderSource;
use miette::Diagnostic;
use thiserror::Error;
use walkdir::WalkDir;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum AssetError {
    #[error("`{}` is a link that leads out of the assets", .0.display())]
    #[diagnostic(
        code(greenroom::cli::asset_link),
        help("if players are meant to get that file, put a copy in place of the link")
    )]
    LeadsOut(PathBuf),
    #[error("`{}` has a name that a game cannot ask for", .0.display())]
    #[diagnostic(code(greenroom::cli::asset_name), help("use Unicode, and no backslash"))]
    Name(PathBuf),
    #[error("cannot list the assets")]
    #[diagnostic(code(greenroom::cli::assets))]
    List(#[from] walkdir::Error),
}

/// A game's asset folder, without hidden files and whatever lies outside it.
pub(crate) struct Assets {
    pub(crate) root: PathBuf,
}

impl Assets {
    /// The file of this name, in which `/` parts the folders.
    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        if !is_plain(name) {
            return None;
        }
        let file = self.root.join(name).canonicalize().ok()?;
        (file.starts_with(self.root.canonicalize().ok()?) && file.is_file()).then_some(file)
    }

    /// The mistake, if a file has this name but for its letter case.
    pub(crate) fn misspelling(&self, name: &str) -> Option<SourceError> {
        is_plain(name).then(|| FolderSource::new(&self.root).misspelling(name))?
    }

    /// The text of `assets.txt`, which tells a page what it may download: one name a line.
    pub(crate) fn index(&self) -> String {
        let Ok(real_root) = self.root.canonicalize() else { return String::new() };
        let is_inside =
            |path: &Path| path.canonicalize().is_ok_and(|it| it.starts_with(&real_root));
        let walk = WalkDir::new(&self.root).follow_links(true).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|it| is_inside(it.path())).flatten();
        let names = entries.filter_map(|it| name_under(&self.root, it.path()));
        names.filter(|name| self.find(name).is_some()).map(|name| name + "\n").collect()
    }

    /// Every file, by its name.
    pub(crate) fn list(&self) -> Result<BTreeMap<String, PathBuf>, AssetError> {
        let mut files = BTreeMap::new();
        let Ok(real_root) = self.root.canonicalize() else { return Ok(files) };
        let walk = WalkDir::new(&self.root).min_depth(1).follow_links(true).into_iter();
        for entry in walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry?.into_path();
            if !path.canonicalize().is_ok_and(|real| real.starts_with(&real_root)) {
                return Err(AssetError::LeadsOut(path));
            }
            if path.is_file() {
                let name = name_under(&self.root, &path).filter(|name| is_plain(name));
                files.insert(name.ok_or_else(|| AssetError::Name(path.clone()))?, path);
            }
        }
        Ok(files)
    }
}

/// The path from `root` to `file`, with `/` between its parts.
pub(crate) fn name_under(root: &Path, file: &Path) -> Option<String> {
    let parts = file.strip_prefix(root).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Whether a name only leads down from a folder, and through nothing hidden.
pub(crate) fn is_plain(name: &str) -> bool {
    name.split('/').all(|part| {
        let is_a_name = matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
        is_a_name && !part.starts_with('.') && !part.contains('\\')
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn game() -> (tempfile::TempDir, Assets) {
        let game = tempfile::tempdir().unwrap();
        for name in ["secret", "assets/a b/é.png", "assets/.env", "assets/.git/config"] {
            let file = game.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, name).unwrap();
        }
        let root = game.path().join("assets");
        (game, Assets { root })
    }

    #[test]
    fn hidden_files_and_those_outside_are_neither_listed_nor_found() {
        let (game, assets) = game();
        assert_eq!(Vec::from_iter(assets.list().unwrap().into_keys()), ["a b/é.png"]);
        assert!(assets.find("a b/é.png").is_some());
        assert_eq!(assets.index(), "a b/é.png\n");
        let secret = game.path().join("secret").display().to_string();
        for name in ["", "a b", ".env", ".git/config", "../secret", "..\\secret", &secret] {
            assert_eq!(assets.find(name), None, "{name}");
        }
        assert!(Assets { root: game.path().join("none") }.list().unwrap().is_empty());
    }

    #[test]
    fn a_name_in_the_wrong_case_is_told_the_right_one() {
        let (_game, assets) = game();
        let mistake = assets.misspelling("A b/é.PNG").unwrap();
        assert_eq!(mistake.to_string(), "`A b/é.PNG` is really called `a b/é.png`");
        for name in ["a b/é.png", "absent.png", ".ENV"] {
            assert_eq!(assets.misspelling(name), None, "{name}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_followed_only_within_the_folder() {
        let (game, assets) = game();
        std::os::unix::fs::symlink("a b", assets.root.join("alias")).unwrap();
        assert!(assets.list().unwrap().contains_key("alias/é.png"));
        assert!(assets.find("alias/é.png").is_some());

        std::os::unix::fs::symlink(game.path().join("secret"), assets.root.join("out")).unwrap();
        assert!(matches!(assets.list(), Err(AssetError::LeadsOut(link)) if link.ends_with("out")));
        assert_eq!(assets.find("out"), None);
    }
}
