//! The part of a load that runs off the main thread.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use greenroom_abstractions::{AssetData, LoadContext, LoadError, Panic, SharedError, SourceError};
use greenroom_media::Name;
use miette::Report;

use super::files::Files;
use crate::{AssetError, loaders::Loaders, manifest, notice::Warning, path};

/// One call of a loader, with the files and assets that have arrived so far.
pub(super) struct Attempt {
    pub(super) path: Name,
    /// Set if the file is a manifest.
    pub(super) parse_manifest: Option<manifest::Parse>,
    pub(super) loaders: Loaders,
    pub(super) needs_exact_names: bool,
    pub(super) files: Arc<Files>,
    pub(super) assets: HashMap<Name, Result<AssetData, SharedError>>,
    pub(super) trace: Trace,
}

/// What an [`Attempt`] did on the way to its result.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) asked: BTreeSet<Name>,
    pub(super) warnings: Vec<Warning>,
    /// The result is another asset's, whose name differs in letter case.
    pub(super) borrowed: bool,
    waited: bool,
}

impl Attempt {
    /// The result, or `None` if the loader must be called again when more has arrived.
    pub(super) fn run(mut self) -> (Option<Result<AssetData, Report>>, Trace) {
        let result = Panic::catch(|| Ok(self.load())).unwrap_or_else(|panic| Err(panic.into()));
        let result = match result {
            // Whatever a loader made of "not yet" would depend on timing.
            _ if self.trace.waited => None,
            Ok(data) => Some(Ok(data)),
            Err(LoadError::Failed(report)) => Some(Err(report)),
            Err(LoadError::Waiting) => Some(Err(AssetError::Stalled.into())),
        };
        (result, self.trace)
    }

    fn load(&mut self) -> Result<AssetData, LoadError> {
        let loaders = self.loaders.clone();
        if let Some(parse) = self.parse_manifest {
            let bytes = self.file_in_any_case(self.path)?;
            return Ok(AssetData::new(parse(&bytes, &loaders, self)?));
        }
        match self.file(self.path)? {
            Ok(bytes) => {
                let data = loaders.choose(self.path, &bytes)?.make(&bytes, self)?;
                Ok(data.with_checksum(self.checksum()))
            }
            Err(SourceError::WrongCase { real, .. }) if !self.needs_exact_names => {
                // Depending on the real name loads the file once, however it is spelled.
                let real = self.note_wrong_case(self.path, &real, None);
                self.trace.borrowed = true;
                self.asset(real)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn file(&mut self, path: Name) -> Result<Result<Arc<[u8]>, SourceError>, LoadError> {
        let contents = if self.is_cancelled() { None } else { self.files.get(path) };
        contents.ok_or_else(|| self.wait())
    }

    fn file_in_any_case(&mut self, path: Name) -> Result<Arc<[u8]>, LoadError> {
        Ok(match self.file(path)? {
            Err(SourceError::WrongCase { real, .. }) if !self.needs_exact_names => {
                let asked_by = (path != self.path).then(|| self.path.to_string());
                let real = self.note_wrong_case(path, &real, asked_by);
                self.file(real)??
            }
            contents => contents?,
        })
    }

    fn asset(&mut self, path: Name) -> Result<AssetData, LoadError> {
        self.trace.asked.insert(path);
        Ok(self.assets.get(&path).cloned().ok_or_else(|| self.wait())??)
    }

    /// The checksum of every file and asset that the loader has been given.
    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let files = self.files.paths().into_iter().filter_map(|path| self.files.get(path)?.ok());
        files.for_each(|bytes| hasher.update(&bytes));
        let assets =
            self.trace.asked.iter().filter_map(|path| self.assets.get(path)?.as_ref().ok());
        assets.for_each(|data| hasher.update(&data.checksum().to_le_bytes()));
        hasher.finalize()
    }

    fn wait(&mut self) -> LoadError {
        self.trace.waited = true;
        LoadError::Waiting
    }

    fn note_wrong_case(&mut self, written: Name, real: &str, asked_by: Option<String>) -> Name {
        let real = Name::intern(real);
        self.trace.warnings.push(Warning::WrongCase { written, real, asked_by });
        real
    }
}

impl LoadContext for Attempt {
    fn path(&self) -> &str {
        &self.path
    }

    fn read(&mut self, path: &str) -> Result<Arc<[u8]>, LoadError> {
        self.file_in_any_case(path::join(&self.path, path)?)
    }

    fn list(&mut self, folder: &str, extension: &str) -> Result<Vec<String>, LoadError> {
        let pattern = path::join(&self.path, &format!("{folder}*.{extension}"))?;
        Ok(self.files.list(pattern).ok_or_else(|| self.wait())??)
    }

    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError> {
        self.asset(path::join(&self.path, path)?)
    }

    fn warn(&mut self, message: String) {
        self.trace.warnings.push(Warning::Loader { path: self.path, message });
    }

    fn is_cancelled(&self) -> bool {
        self.files.are_cancelled()
    }
}
