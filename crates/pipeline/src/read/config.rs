use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::ModuleFile;
use crate::{
    MAX_FILE_SIZE,
    report::{Problem, ProblemKind, Problems, Source},
};

/// A module file and its shaders, as they were at one moment. Plans are built from this and never
/// from the disk, so a refused edit cannot spoil a later change.
#[derive(Default)]
pub(crate) struct Config {
    pub(crate) path: PathBuf,
    pub(crate) file: Option<ModuleFile>,
    /// What was wrong with the module file itself.
    pub(crate) problems: Problems,
    /// By the path that the module file gives.
    pub(crate) shaders: BTreeMap<String, io::Result<Source>>,
    /// Each file that was looked for, with its stamp from before it was read.
    pub(crate) stamps: Vec<(PathBuf, Stamp)>,
}

impl Config {
    pub(crate) fn embedded(path: &str, text: &str, shaders: &[(String, String)]) -> Self {
        let mut config = Self { path: path.into(), ..Self::default() };
        config.file = ModuleFile::parse(&Source::new(path, text), &mut config.problems);
        for (shader, text) in shaders {
            let path = config.beside(shader).display().to_string();
            config.shaders.insert(shader.clone(), Ok(Source::new(&path, text)));
        }
        config
    }

    pub(crate) fn read(path: &Path) -> Self {
        let mut config = Self { path: path.into(), ..Self::default() };
        match config.load(path) {
            Ok(source) => config.file = ModuleFile::parse(&source, &mut config.problems),
            Err(error) => {
                let (path, cause) = (path.display().to_string(), error.to_string());
                config.problems.push(Problem::new(ProblemKind::Unreadable { path, cause }, None));
            }
        }
        let jobs = config.file.iter().flat_map(|file| file.jobs.values());
        let shaders: Vec<_> =
            jobs.filter_map(|job| Some(job.shader.as_ref()?.text.clone())).collect();
        for shader in shaders {
            if !config.shaders.contains_key(&shader) {
                let source = config.load(&config.beside(&shader));
                config.shaders.insert(shader, source);
            }
        }
        config
    }

    /// The module's name, if the file could be read that far.
    pub(crate) fn name(&self) -> Option<&str> {
        Some(&self.file.as_ref()?.name.text)
    }

    pub(crate) fn beside(&self, path: &str) -> PathBuf {
        self.path.parent().unwrap_or(&self.path).join(path)
    }

    fn load(&mut self, path: &Path) -> io::Result<Source> {
        self.stamps.push((path.into(), Stamp::of(path)));
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_FILE_SIZE {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_SIZE >> 20)));
        }
        Ok(Source::new(&path.display().to_string(), &fs::read_to_string(path)?))
    }
}

/// What changes when a file is saved, created or deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        Self(fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok())
    }
}
