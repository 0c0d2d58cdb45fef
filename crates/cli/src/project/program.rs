//! Which of a package's programs plays the game.

use cargo_metadata::{Package, Target};

use super::ProjectError;

/// The one that `default-run` names, else `src/main.rs`, else the package's namesake, else the only one.
pub(super) fn choose(package: &Package) -> Result<&Target, ProjectError> {
    let programs: Vec<_> = package.targets.iter().filter(|target| target.is_bin()).collect();
    let named = |name: &str| programs.iter().find(|program| program.name == name);
    let main_file = package.manifest_path.with_file_name("src/main.rs");
    let chosen = (package.default_run.as_deref().and_then(named))
        .or_else(|| programs.iter().find(|program| program.src_path == main_file))
        .or_else(|| named(&package.name));
    match (chosen, &programs[..]) {
        (Some(program), _) | (None, [program]) => Ok(program),
        (None, []) => Err(ProjectError::NotAGame("program")),
        (None, _) => {
            Err(ProjectError::WhichProgram(programs.iter().map(|it| it.name.clone()).collect()))
        }
    }
}
