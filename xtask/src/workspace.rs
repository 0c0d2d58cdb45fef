//! What `cargo metadata` says of the workspace.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{
    Result,
    process::{Run, cargo},
};

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target: PathBuf,
    pub(crate) packages: Vec<Package>,
}

pub(crate) struct Package {
    pub(crate) name: String,
    /// From the workspace's root.
    pub(crate) folder: PathBuf,
    pub(crate) binaries: Vec<String>,
    /// What it depends on, for any platform and feature, leaving out what only its tests use.
    pub(crate) dependencies: Vec<String>,
}

impl Workspace {
    pub(crate) fn load() -> Result<Self> {
        let text = cargo("metadata --format-version 1 --no-deps").read()?;
        let workspace = serde_json::from_str(&text).ok().and_then(|json| Self::parse(&json));
        Ok(workspace.ok_or("cannot understand `cargo metadata`".to_owned())?)
    }

    pub(crate) fn parse(metadata: &Value) -> Option<Self> {
        let root = Path::new(metadata["workspace_root"].as_str()?);
        let package = |package: &Value| {
            let manifest = Path::new(package["manifest_path"].as_str()?);
            Some(Package {
                name: package["name"].as_str()?.into(),
                folder: manifest.parent()?.strip_prefix(root).ok()?.into(),
                binaries: names(&package["targets"], |target| target["kind"][0] == "bin")?,
                dependencies: names(&package["dependencies"], |edge| edge["kind"] != "dev")?,
            })
        };
        Some(Self {
            root: root.into(),
            target: metadata["target_directory"].as_str()?.into(),
            packages: metadata["packages"]
                .as_array()?
                .iter()
                .map(package)
                .collect::<Option<_>>()?,
        })
    }
}

fn names(list: &Value, keep: fn(&Value) -> bool) -> Option<Vec<String>> {
    let kept = list.as_array()?.iter().filter(|item| keep(item));
    kept.map(|item| Some(item["name"].as_str()?.into())).collect()
}

/// `core` for the package `greenroom-core`.
pub(crate) fn short_name(package: &str) -> &str {
    package.strip_prefix("greenroom-").unwrap_or(package)
}
