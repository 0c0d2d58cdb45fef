//! The folder through which builds reach the game.

use std::{
    env::consts::DLL_SUFFIX,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use greenroom_hotreload::{Build, BuildOutcome};

use crate::project::cargo::Built;

const ENGINE_CHANGED: &str =
    "the engine itself was rebuilt, so no edit can be swapped in: restart `greenroom dev`";

pub(super) struct Builds {
    folder: PathBuf,
    _lock: File,
    stamp: u64,
    last_failed: bool,
    engine_changed: bool,
}

impl Builds {
    /// Takes the first numbered folder that no other `greenroom dev` holds. Ctrl+C leaves no time
    /// to tidy up, so folders are used again rather than left to pile up.
    pub(super) fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let mut number = 1;
        let lock = loop {
            let lock = File::create(parent.join(format!("{number}.lock")))?;
            match lock.try_lock() {
                Ok(()) => break lock,
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        };
        let folder = parent.join(number.to_string());
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder)?;
        Ok(Self { folder, _lock: lock, stamp: 0, last_failed: false, engine_changed: false })
    }

    pub(super) fn announce(&mut self, built: Built) -> io::Result<()> {
        self.engine_changed |= built.rebuilt_engine;
        if built.is_unchanged && !self.last_failed && !self.engine_changed {
            return Ok(());
        }
        // Until it is published, the game has not got this build, whatever cargo says of the next.
        (self.stamp, self.last_failed) = (self.stamp + 1, true);
        let outcome = match built.file {
            Some(_) if self.engine_changed => {
                log::error!("{ENGINE_CHANGED}");
                BuildOutcome::Errors(ENGINE_CHANGED.into())
            }
            Some(library) => {
                // The game may still be opening the one before.
                _ = fs::remove_file(self.library_file(self.stamp.wrapping_sub(2)));
                fs::copy(library, self.library_file(self.stamp))?;
                BuildOutcome::Library(self.library_file(self.stamp))
            }
            None => {
                log::error!("the edit does not build, and the old code plays on");
                BuildOutcome::Errors(built.errors)
            }
        };
        let build = Build { stamp: self.stamp, outcome };
        build.publish(&self.news_file())?;
        self.last_failed = matches!(build.outcome, BuildOutcome::Errors(_));
        Ok(())
    }

    pub(super) fn news_file(&self) -> PathBuf {
        self.folder.join("latest.json")
    }

    fn library_file(&self, stamp: u64) -> PathBuf {
        self.folder.join(format!("build-{stamp}{DLL_SUFFIX}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure() -> Built {
        Built { errors: "a typo".into(), ..Built::default() }
    }

    #[test]
    fn a_game_hears_neither_of_another_run_s_builds_nor_of_an_earlier_one_s() {
        let parent = tempfile::tempdir().unwrap();
        let mut first = Builds::new(parent.path()).unwrap();
        first.announce(failure()).unwrap();
        let second = Builds::new(parent.path()).unwrap();
        assert!(Build::read(&first.news_file()).is_some());
        assert_eq!(Build::read(&second.news_file()), None);

        let used = first.news_file();
        drop(first);
        assert_eq!(Builds::new(parent.path()).unwrap().news_file(), used);
        assert_eq!(Build::read(&used), None);
    }

    #[test]
    fn no_library_is_handed_over_once_the_engine_has_been_rebuilt() {
        let parent = tempfile::tempdir().unwrap();
        let mut builds = Builds::new(parent.path()).unwrap();
        builds.announce(Built { rebuilt_engine: true, ..failure() }).unwrap();
        builds.announce(Built { file: Some("game".into()), ..Built::default() }).unwrap();
        let refusal = Build { stamp: 2, outcome: BuildOutcome::Errors(ENGINE_CHANGED.into()) };
        assert_eq!(Build::read(&builds.news_file()), Some(refusal));
    }
}
