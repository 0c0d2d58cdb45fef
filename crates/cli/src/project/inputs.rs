//! The files that a build has read.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use cargo_metadata::diagnostic::Diagnostic;

use super::Project;

/// Files and folders, without the engine's own and those that the build made.
#[derive(Default)]
pub(crate) struct Inputs {
    pub(super) paths: BTreeSet<PathBuf>,
    /// When the build began. It may have missed a later edit.
    pub(super) began: Option<SystemTime>,
}

impl Inputs {
    pub(super) fn from_now() -> Self {
        Self { paths: BTreeSet::new(), began: Some(SystemTime::now()) }
    }

    /// Cargo lists what went into an artifact in a file beside it, build scripts' inputs included.
    pub(super) fn add_dep_info(&mut self, artifact: &Path, project: &Project) {
        let rule = fs::read_to_string(artifact.with_extension("d")).unwrap_or_default();
        prerequisites(&rule).iter().for_each(|path| self.add(path, project));
    }

    /// A build that fails lists nothing, but its errors name the files that would mend it.
    pub(super) fn add_blamed(&mut self, error: &Diagnostic, project: &Project) {
        let missing =
            error.message.strip_prefix("couldn't read `").and_then(|it| it.split_once("`: "));
        let places = error.spans.iter().map(|span| span.file_name.as_str());
        let places = places.filter(|file| project.root.join(file).is_file());
        places.chain(missing.map(|(file, _)| file)).for_each(|path| self.add(path, project));
    }

    fn add(&mut self, path: &str, project: &Project) {
        let path = project.root.join(path);
        let mut left_out = project.engine.values().chain([&project.target, &project.build_folder]);
        if !left_out.any(|folder| path.starts_with(folder)) {
            self.paths.insert(path);
        }
    }
}

/// What follows the colon of a Makefile's rule. Cargo escapes spaces, and nothing else.
fn prerequisites(rule: &str) -> Vec<String> {
    let rule = rule.trim_end().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|word| word.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_s_paths_may_have_spaces_colons_and_backslashes() {
        let rule = "C:\\my\\ game\\game.dll: C:\\my\\ game\\lib.rs /a:\\ b\n";
        assert_eq!(prerequisites(rule), ["C:\\my game\\lib.rs", "/a: b"]);
    }
}
