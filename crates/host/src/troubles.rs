use std::path::PathBuf;

use greenroom_media::Name;
use indexmap::IndexMap;
use miette::Diagnostic;

use crate::report;

/// What a trouble is about. A later success with the same subject ends it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Subject {
    /// The latest build, which did not compile or was refused.
    Build,
    /// The running code, which failed in a tick.
    Tick,
    /// The running code, which failed to draw.
    Draw,
    /// The graphics device, which refused something or is gone.
    Device,
    /// The data of this name, which the game shares with a job.
    Shared(&'static str),
    Asset(Name),
    Pipeline(PathBuf),
}

/// What is wrong now, and has not stopped the game.
#[derive(Default)]
pub(crate) struct Troubles(IndexMap<Subject, String>);

impl Troubles {
    /// Notes a trouble, and reports it unless it is the same as before.
    pub(crate) fn raise(&mut self, subject: Subject, problem: &dyn Diagnostic) {
        if self.note(subject, report::plain(problem)) {
            report::show_trouble(problem);
        }
    }

    /// Notes a trouble that someone else has reported, and says whether it is new.
    pub(crate) fn note(&mut self, subject: Subject, text: String) -> bool {
        self.0.insert(subject, text.clone()) != Some(text)
    }

    pub(crate) fn clear(&mut self, subject: &Subject) {
        self.0.shift_remove(subject);
    }

    pub(crate) fn has(&self, subject: &Subject) -> bool {
        self.0.contains_key(subject)
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn get(&self, subject: &Subject) -> Option<String> {
        self.0.get(subject).cloned()
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn all(&self) -> impl Iterator<Item = greenroom_devtools::Trouble<'_>> {
        let mut gravest_first = Vec::from_iter(&self.0);
        gravest_first.sort_unstable();
        gravest_first.into_iter().map(|(subject, report)| {
            let title = match subject {
                Subject::Build => "New code refused",
                Subject::Tick => "Paused at the last good tick",
                Subject::Draw => "Drawing failed",
                Subject::Device => "The graphics device refused",
                Subject::Shared(_) => "Shared data refused",
                Subject::Asset(_) => "Asset refused",
                Subject::Pipeline(_) => "Pipeline refused",
            };
            greenroom_devtools::Trouble { title, report }
        })
    }
}
