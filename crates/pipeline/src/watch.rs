//! Tries each saved file as a change.

use std::{path::PathBuf, rc::Rc};

use greenroom_abstractions::RuntimeEvent;

use crate::{
    Problems,
    read::{Config, Files},
};

/// A saved file, and what came of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edit {
    /// The module file or shader that was saved.
    pub file: PathBuf,
    /// `Ok` if the edit now runs. Otherwise the old plan does.
    pub result: Result<(), Problems>,
}

impl Edit {
    /// `pipeline:reloaded` or `pipeline:rejected`.
    pub fn event(&self) -> RuntimeEvent {
        let file = self.file.display().to_string();
        match &self.result {
            Ok(()) => RuntimeEvent::PipelineReloaded { file },
            Err(problems) => {
                RuntimeEvent::PipelineRejected { file, cause: format!("{problems:#}") }
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Watcher {
    watches: Vec<Watch>,
    /// Whether the modules have changed, so that a refused edit may now be sound.
    retry: bool,
}

struct Watch {
    /// The newest reading, which may have been refused.
    newest: Rc<Config>,
    /// The saved file, while `newest` is not what runs.
    waiting: Option<PathBuf>,
    /// Whether `newest` has yet to be reported.
    fresh: bool,
}

impl Watcher {
    /// Watches exactly these files.
    pub(crate) fn follow<'a>(&mut self, files: impl Iterator<Item = &'a Rc<Config>>) {
        let mut old = std::mem::take(&mut self.watches);
        for config in files {
            let known = old.extract_if(.., |watch| watch.newest.path == config.path).next();
            self.watches.push(known.unwrap_or_else(|| Watch::new(config.clone(), None)));
        }
        self.retry = true;
    }

    /// `swap_in` tries some readings as one change.
    pub(crate) fn poll(
        &mut self,
        files: &dyn Files,
        mut swap_in: impl FnMut(&[&Rc<Config>]) -> Result<(), Problems>,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        self.watches.iter_mut().for_each(|watch| watch.look(files));
        if !std::mem::take(&mut self.retry) && !self.watches.iter().any(|watch| watch.fresh) {
            return edits;
        }

        // Two edits may make sense only together, and one bad edit must not hold back a good one.
        let waiting: Vec<_> = self.watches.iter_mut().filter(|w| w.waiting.is_some()).collect();
        let all: Vec<_> = waiting.iter().map(|watch| &watch.newest).collect();
        let together = all.len() > 1 && swap_in(&all).is_ok();
        for watch in waiting {
            let result = if together { Ok(()) } else { swap_in(&[&watch.newest]) };
            let fresh = std::mem::take(&mut watch.fresh);
            self.retry |= result.is_ok();
            let file = match result {
                Ok(()) => watch.waiting.take(),
                Err(_) => watch.waiting.clone().filter(|_| fresh),
            };
            edits.extend(file.map(|file| Edit { file, result }));
        }
        edits
    }
}

impl Watch {
    fn new(newest: Rc<Config>, waiting: Option<PathBuf>) -> Self {
        Self { newest, fresh: waiting.is_some(), waiting }
    }

    fn look(&mut self, files: &dyn Files) {
        let mut stamps = self.newest.stamps.iter();
        if let Some((saved, _)) = stamps.find(|(path, when_read)| files.stamp(path) != *when_read) {
            *self = Self::new(Config::read(&self.newest.path, files).into(), Some(saved.clone()));
        }
    }
}
