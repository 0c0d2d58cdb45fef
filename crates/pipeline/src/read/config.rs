use std::{
    io,
    path::{Path, PathBuf},
};

use indexmap::IndexMap;

use super::{Files, ModuleFile, files::check_size};
use crate::report::{Problem, ProblemKind, Problems, Source};

/// A module file and its shaders, as they were at one moment. Plans are built from this and never
/// from the disk, so a refused edit cannot spoil a later change.
#[derive(Default)]
pub(crate) struct Config {
    pub(crate) path: PathBuf,
    pub(crate) file: Option<ModuleFile>,
    /// What was wrong with the module file itself.
    pub(crate) problems: Problems,
    /// By the path that the module file gives.
    pub(crate) shaders: IndexMap<String, io::Result<Source>>,
    /// Each file that was looked for, with its stamp from before it was read.
    pub(crate) stamps: Vec<(PathBuf, Option<u64>)>,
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

    pub(crate) fn read(path: &Path, files: &dyn Files) -> Self {
        let mut config = Self { path: path.into(), ..Self::default() };
        match config.load(path, files) {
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
                let source = config.load(&config.beside(&shader), files);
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
        self.path.parent().unwrap_or(&self.path).join(path.replace('\\', "/"))
    }

    fn load(&mut self, path: &Path, files: &dyn Files) -> io::Result<Source> {
        self.stamps.push((path.into(), files.stamp(path)));
        let text = files.read(path)?;
        check_size(text.len() as u64)?;
        Ok(Source::new(&path.display().to_string(), &text))
    }
}
