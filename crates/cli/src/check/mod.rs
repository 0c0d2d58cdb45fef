//! `greenroom check`: loads files as a game would, and reports all that is wrong with them.
//!
//! It starts no logger, because the asset cache logs the warnings that are reported here.

mod assets;
mod bundles;
mod error;
mod findings;
mod inventory;
mod kind;
mod manifests;
mod tiled_parts;

use std::{path::PathBuf, process::ExitCode};

use miette::Result;

use self::{assets::Assets, findings::Findings, inventory::Inventory};
use crate::{asset_file, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The asset root. Without it a folder is its own root, and a file's root is its folder
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

pub(crate) fn run(Args { paths, assets: given_root }: &Args) -> Result<ExitCode> {
    let given_root = given_root.as_deref().map(asset_file::real_path).transpose()?;
    if let Some(root) = given_root.as_ref().filter(|root| !root.is_dir()) {
        return Err(greenroom_host::HostError::AssetRoot(root.clone()).into());
    }
    let mut findings = Findings::default();
    let inventory = Inventory::take(paths, given_root.as_deref(), &mut findings);

    for (root, files) in &inventory.roots {
        findings.enter(root, inventory.roots.len() > 1);
        let mut assets = Assets::new(root, files, &mut findings);
        assets.check_all(&files.assets);
        manifests::check(&files.manifests, given_root.is_some(), &mut assets);
    }
    let built_in = greenroom_host::built_in_modules();
    findings.add_pipelines(&greenroom_pipeline::check(built_in, &inventory.pipelines));

    let checked = counted(inventory.checked, "file");
    let (errors, warnings) =
        (counted(findings.errors, "error"), counted(findings.warnings, "warning"));
    output::print(&format!(
        "{checked} checked, {} skipped: {errors}, {warnings}\n",
        inventory.skipped
    ))?;
    Ok(if findings.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
