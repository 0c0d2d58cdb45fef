//! Keeps the author's folders out of compiled code, where they would stand in each panic's place.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::Command,
};

use cargo_config2::Config;

use super::{Project, ProjectError};

impl Project {
    /// Has a cargo command compile for a platform, or else the usual one, with other names for
    /// those folders.
    pub(crate) fn remap_paths(
        &self,
        command: &mut Command,
        platform: Option<&str>,
    ) -> Result<(), ProjectError> {
        // Cargo takes its flags from one place only, so the author's own have to be repeated.
        let config = Config::load_with_cwd(&self.folder)?;
        let mut flags = match config.build_target_for_config(platform)?.first() {
            Some(platform) => config.rustflags(platform)?.unwrap_or_default(),
            None => Default::default(),
        };
        for (folder, name) in self.aliases(config.cargo_home()) {
            let folder: PathBuf = folder.components().collect();
            flags.push(format!("--remap-path-prefix={}={name}", folder.display()));
        }
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.encode()?);
        Ok(())
    }

    /// A folder comes after those around it, because rustc takes the last that fits.
    ///
    /// Cargo names the workspace's own files by relative paths. So its folder is not among these,
    /// and games that share a target folder have the same flags, and one build of the engine.
    fn aliases(&self, cargo_home: Option<&Path>) -> BTreeMap<PathBuf, String> {
        let mut aliases = self.dependency_folders.clone();
        if let Some(cargo_home) = cargo_home {
            aliases.retain(|folder, _| !folder.starts_with(cargo_home));
            aliases.insert(cargo_home.into(), "cargo".into());
        }
        aliases.insert(self.build_folder.clone(), "target".into());
        aliases.extend(std::env::home_dir().map(|home| (home, "home".into())));
        aliases.retain(|folder, _| folder.parent().is_some());
        aliases
    }
}
