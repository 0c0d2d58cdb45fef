//! Notices saved files.
//!
//! There are only a handful, so their stamps are compared ten times a second. That needs no thread,
//! and sees a save by rename or through a link like any other.

use std::{path::PathBuf, rc::Rc, time::Duration};

use greenroom_abstractions::RuntimeEvent;
use web_time::Instant;

use crate::{
    Problems,
    read::{Config, Files},
};

/// A file is read once it has looked the same twice, this far apart.
const INTERVAL: Duration = Duration::from_millis(100);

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
    last_look: Option<Instant>,
    /// Whether the modules have changed, so that a refused edit may now be sound.
    retry: bool,
}

struct Watch {
    /// The newest reading, which may have been refused.
    newest: Rc<Config>,
    /// The stamps of its files at the last look.
    stamps: Vec<Option<u64>>,
    /// The saved file, while `newest` is not what runs.
    waiting: Option<PathBuf>,
    /// Whether the user has yet to hear of `newest`.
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
        now: Instant,
        files: &dyn Files,
        mut swap_in: impl FnMut(&[&Rc<Config>]) -> Result<(), Problems>,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        if self.last_look.is_some_and(|last| now - last < INTERVAL) {
            return edits;
        }
        self.last_look = Some(now);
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
        let stamps = newest.stamps.iter().map(|&(_, stamp)| stamp).collect();
        Self { newest, stamps, fresh: waiting.is_some(), waiting }
    }

    fn look(&mut self, files: &dyn Files) {
        let (mut saved, mut settled) = (None, true);
        for ((path, when_read), last) in self.newest.stamps.iter().zip(&mut self.stamps) {
            let now = files.stamp(path);
            settled &= std::mem::replace(last, now) == now;
            saved = saved.or((now != *when_read).then_some(path));
        }
        if let Some(saved) = saved.filter(|_| settled) {
            *self = Self::new(Config::read(&self.newest.path, files).into(), Some(saved.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::read::Disk;

    #[test]
    fn a_save_in_several_writes_is_read_once_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("module.json");
        fs::write(&path, "{}").unwrap();
        let mut watcher = Watcher::default();
        watcher.follow([&Rc::new(Config::read(&path, &Disk))].into_iter());

        let (mut now, mut read) = (Instant::now(), Vec::new());
        let mut look = || {
            now += INTERVAL;
            let edits = watcher.poll(now, &Disk, |configs| {
                read.push(configs[0].name().map(String::from));
                Ok(())
            });
            edits.len()
        };
        let text = r#"{ "pipelineName": "glow", "allPipelineData": [] }"#;
        fs::remove_file(&path).unwrap();
        assert_eq!(look(), 0);
        for end in [0, 10, 30, text.len()] {
            fs::write(&path, &text[..end]).unwrap();
            assert_eq!(look(), 0);
        }
        assert_eq!([look(), look()], [1, 0]);
        assert_eq!(read, [Some("glow".into())]);
    }
}
