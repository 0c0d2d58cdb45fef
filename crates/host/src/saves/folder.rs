//! Where a game's saves are.
//!
//! The folder is named after the game's id, with `_` for what no file system takes. So two ids can
//! give one name. The first game to save there writes its id into the folder, and any other game
//! gets a name that ends in a checksum of its id.

use std::path::{Path, PathBuf};

use super::{
    SaveError,
    file::{self, SaveFile},
};
use crate::platform::storage;

const OWNER_FILE: &str = "game-id";

/// The longest name that file systems take, in bytes.
const MAX_NAME: usize = 255;

pub(super) enum Folder {
    /// The player or the developer has named it.
    Named(PathBuf),
    /// It is the game's own, in the player's data folder if there is one.
    Own { data: Option<PathBuf>, id: String },
}

impl Folder {
    pub(super) fn new(named: Option<PathBuf>, id: &str) -> Self {
        match named.or_else(storage::named_folder) {
            Some(path) => Self::Named(path),
            None => Self::Own { data: storage::data_folder(), id: id.into() },
        }
    }

    pub(super) fn path(&self) -> Result<PathBuf, SaveError> {
        let (data, id) = match self {
            Self::Named(path) => return Ok(path.clone()),
            Self::Own { data, id } => (data.as_ref().ok_or(SaveError::NoFolder)?, id),
        };
        let is_plain = |c: char| c.is_alphanumeric() || [' ', '-', '_'].contains(&c);
        let name: String = id.chars().map(|c| if is_plain(c) { c } else { '_' }).take(64).collect();
        let (name, checksum) = (name.trim_start(), crc32fast::hash(id.as_bytes()));
        let plain_name = format!("{name} saves");
        let apart = data.join(format!("{name:.48} {checksum:08x} saves"));
        if plain_name.len() > MAX_NAME || owner(&apart)?.is_some() {
            return Ok(apart);
        }
        let plain = data.join(plain_name);
        if owner(&plain)?.is_none_or(|owner| owner == id.as_bytes()) {
            return Ok(plain);
        }
        self.move_out(&plain, &apart).map(|()| apart)
    }

    /// Keeps other processes from writing until the guard is dropped, and makes the folder this game's.
    pub(super) fn lock(&self, path: &Path) -> Result<storage::Lock, SaveError> {
        let lock = lock(path)?;
        self.claim(path).map(|()| lock)
    }

    /// A save with no stamp is from a time when the two games shared, so it may be this one's.
    fn move_out(&self, shared: &Path, own: &Path) -> Result<(), SaveError> {
        let _lock = lock(own)?;
        for name in storage::list(shared).filter(|name| name.starts_with("slot-")) {
            if let Some(save) = SaveFile::open(shared.join(&name))?
                && save.snapshot().is_ok()
                && save.stamped_at().is_none()
            {
                save.copy_to(&own.join(name))?;
            }
        }
        self.claim(own)
    }

    fn claim(&self, path: &Path) -> Result<(), SaveError> {
        match self {
            Self::Own { id, .. } if owner(path)?.is_none() => {
                file::write(&path.join(OWNER_FILE), id.as_bytes(), None)
            }
            _ => Ok(()),
        }
    }
}

fn owner(folder: &Path) -> Result<Option<Vec<u8>>, SaveError> {
    file::read(&folder.join(OWNER_FILE))
}

fn lock(folder: &Path) -> Result<storage::Lock, SaveError> {
    storage::lock(folder).map_err(|cause| SaveError::Write(folder.into(), cause))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use greenroom_state::{Schema, Snapshot};

    use super::{super::Saves, *};

    fn saves(data: &Path, id: &str) -> Saves {
        let folder = Folder::Own { data: Some(data.into()), id: id.into() };
        Saves { folder, ..Saves::new(None, id) }
    }

    fn holding(text: &str) -> Snapshot {
        let mut snapshot = Snapshot::default();
        snapshot.write("text", &Schema::new("text", 1), text).unwrap();
        snapshot
    }

    fn text_in(saves: &Saves, slot: &str) -> Option<String> {
        let found = saves.slot(slot).unwrap().read().unwrap()?;
        let read = found.file.snapshot().unwrap().read("text", &Schema::new("text", 1));
        Some(read.unwrap()?.value)
    }

    #[test]
    fn different_ids_never_share_saves() {
        let data = tempfile::tempdir().unwrap();
        let (long, wide) = ("a".repeat(64), "𞤀".repeat(64));
        let ids = ["Go!", "Go?", "Go_", " Go_", &format!("{long}1"), &format!("{long}2"), &wide];
        for id in ids {
            let mut saves = saves(data.path(), id);
            assert_eq!(text_in(&saves, "game"), None, "{id}");
            saves.write("game", holding(id), &mut |_, _| true).unwrap();
        }
        for id in ids {
            assert_eq!(text_in(&saves(data.path(), id), "game").as_deref(), Some(id));
        }
    }

    #[test]
    fn two_games_that_shared_a_folder_both_find_their_saves() {
        let data = tempfile::tempdir().unwrap();
        let shared = data.path().join("Go_ saves");
        fs::create_dir(&shared).unwrap();
        for slot in ["first", "second"] {
            fs::write(shared.join(format!("slot-{slot}.save")), holding(slot).as_bytes()).unwrap();
        }
        for (id, slot) in [("Go!", "first"), ("Go?", "second")] {
            let mut saves = saves(data.path(), id);
            assert_eq!(text_in(&saves, slot).as_deref(), Some(slot));
            saves.write("new", holding(id), &mut |_, _| true).unwrap();
        }
        assert!(shared.join("slot-new.save").exists());
        assert_eq!(text_in(&saves(data.path(), "Go!"), "new").as_deref(), Some("Go!"));
    }
}
