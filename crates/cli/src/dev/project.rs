use std::path::PathBuf;

use cargo_metadata::{MetadataCommand, Package, PackageId};

use super::DevError;

/// The game in the working folder, as cargo sees it.
pub(super) struct Project {
    pub(super) id: PackageId,
    pub(super) folder: PathBuf,
    pub(super) target: PathBuf,
    pub(super) program: String,
    pub(super) main_file: PathBuf,
    pub(super) has_audio: bool,
    /// The manifests and source folders of the game, and of the other local crates that it may use.
    pub(super) manifests: Vec<PathBuf>,
    pub(super) sources: Vec<PathBuf>,
    /// The crates that the game and its host must have the same build of.
    pub(super) engine: Vec<PackageId>,
}

impl Project {
    pub(super) fn find() -> Result<Self, DevError> {
        // Unfiltered, cargo would download every other platform's crates.
        let this_platform = ["--filter-platform".into(), "host-tuple".into()];
        let metadata = MetadataCommand::new().other_options(this_platform).exec().map_err(
            |error| match error {
                cargo_metadata::Error::CargoMetadata { stderr } => {
                    DevError::NoProject(stderr.trim().to_owned())
                }
                other => DevError::NoProject(other.to_string()),
            },
        )?;
        let game = metadata.root_package().ok_or(DevError::NotAGame("[package]"))?;
        game.targets.iter().find(|target| target.is_lib()).ok_or(DevError::NotAGame("library"))?;
        let mut programs = game.targets.iter().filter(|target| target.is_bin());
        let program = programs
            .find(|target| game.default_run.as_ref().is_none_or(|name| *name == target.name));
        let program = program.ok_or(DevError::NotAGame("program"))?;
        if !game.dependencies.iter().any(|dependency| dependency.name == "greenroom-host") {
            return Err(DevError::NotAGame("dependency on greenroom-host"));
        }
        let mut resolved = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let host = resolved.find(|node| metadata[&node.id].name == "greenroom-host");
        let has_audio = host.is_some_and(|host| host.features.iter().any(|it| **it == "audio"));

        let is_engine = |package: &&Package| {
            package.id != game.id && package.name.split('-').next() == Some("greenroom")
        };
        let local = metadata
            .packages
            .iter()
            .filter(|package| package.source.is_none() && !is_engine(package));
        let libraries = local.clone().flat_map(|package| &package.targets);
        let libraries = libraries.filter(|target| target.is_lib() || target.is_proc_macro());
        Ok(Self {
            id: game.id.clone(),
            folder: game.manifest_path.with_file_name("").into(),
            target: metadata.target_directory.clone().into(),
            program: program.name.clone(),
            main_file: program.src_path.clone().into(),
            has_audio,
            manifests: local.map(|package| package.manifest_path.clone().into()).collect(),
            sources: libraries.map(|library| library.src_path.with_file_name("").into()).collect(),
            engine: metadata
                .packages
                .iter()
                .filter(is_engine)
                .map(|package| package.id.clone())
                .collect(),
        })
    }
}
