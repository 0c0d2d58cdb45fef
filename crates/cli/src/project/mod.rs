//! The game in the working folder, for the commands that build it.

mod assets;
pub(crate) mod cargo;
pub(crate) mod devices;
mod edition;
mod watch;

use std::{io, path::PathBuf};

use cargo_metadata::{MetadataCommand, Package, PackageId};
use miette::Diagnostic;
use thiserror::Error;

pub(crate) use self::{
    assets::{Assets, is_plain, name_under},
    edition::{Edition, rivals},
    watch::Edits,
};

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum ProjectError {
    #[error("cargo cannot read a project here: {0}")]
    #[diagnostic(
        code(greenroom::cli::project),
        help("run this in a game's folder; `greenroom new DIR` makes one")
    )]
    NoProject(String),
    #[error("the package in this folder is not a game: it has no {0}")]
    #[diagnostic(
        code(greenroom::cli::not_a_game),
        help(
            "a game has a lib.rs that calls `greenroom::export!`, and a main.rs that calls `greenroom_host::run`"
        )
    )]
    NotAGame(&'static str),
    #[error("cannot watch the game's code")]
    #[diagnostic(code(greenroom::cli::watch))]
    Watch(#[from] notify::Error),
    #[error("cannot {0}")]
    #[diagnostic(code(greenroom::cli::io))]
    Io(&'static str, #[source] io::Error),
}

/// The game as cargo sees it.
pub(crate) struct Project {
    pub(crate) id: PackageId,
    pub(crate) folder: PathBuf,
    pub(crate) target: PathBuf,
    pub(crate) program: String,
    pub(crate) main_file: PathBuf,
    pub(crate) has_audio: bool,
    pub(crate) default_features: Vec<String>,
    pub(crate) host_folder: PathBuf,
    /// Its version, on a platform that has it.
    pub(crate) wasm_bindgen: Option<String>,
    /// The manifests and source folders of the game, and of the other local crates that it may use.
    pub(crate) manifests: Vec<PathBuf>,
    pub(crate) sources: Vec<PathBuf>,
    /// The crates that the game and its host must have the same build of.
    pub(crate) engine: Vec<PackageId>,
}

impl Project {
    pub(crate) fn find() -> Result<Self, ProjectError> {
        Self::find_for("host-tuple")
    }

    pub(crate) fn find_for(platform: &str) -> Result<Self, ProjectError> {
        // Unfiltered, cargo would download every other platform's crates.
        let this_platform = ["--filter-platform".into(), platform.into()];
        let metadata = MetadataCommand::new().other_options(this_platform).exec().map_err(
            |error| match error {
                cargo_metadata::Error::CargoMetadata { stderr } => {
                    ProjectError::NoProject(stderr.trim().to_owned())
                }
                other => ProjectError::NoProject(other.to_string()),
            },
        )?;
        let game = metadata.root_package().ok_or(ProjectError::NotAGame("[package]"))?;
        game.targets
            .iter()
            .find(|target| target.is_lib())
            .ok_or(ProjectError::NotAGame("library"))?;
        let mut programs = game.targets.iter().filter(|target| target.is_bin());
        let program = programs
            .find(|target| game.default_run.as_ref().is_none_or(|name| *name == target.name));
        let program = program.ok_or(ProjectError::NotAGame("program"))?;
        let resolved = |name: &str| {
            let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
            nodes.find(|node| *metadata[&node.id].name == name)
        };
        let host = resolved("greenroom-host")
            .filter(|_| game.dependencies.iter().any(|it| it.name == "greenroom-host"))
            .ok_or(ProjectError::NotAGame("dependency on greenroom-host"))?;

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
            has_audio: host.features.iter().any(|it| **it == "audio"),
            default_features: game.features.get("default").cloned().unwrap_or_default(),
            host_folder: metadata[&host.id].manifest_path.with_file_name("").into(),
            wasm_bindgen: resolved("wasm-bindgen").map(|it| metadata[&it.id].version.to_string()),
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

    pub(crate) fn assets(&self) -> Assets {
        Assets { root: self.folder.join("assets") }
    }
}
