//! `greenroom package`: a folder to hand to players.

mod draft;
mod ledger;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use miette::{Diagnostic, Result};
use thiserror::Error;

use self::draft::Draft;
use crate::{
    output,
    project::{Edition, Project, cargo, devices},
    web::{Audience, Build, Builder},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Build for the browser, as a folder for any file server
    #[arg(long)]
    web: bool,

    /// Keep the devtools, and build quickly rather than small
    #[arg(long, requires = "web")]
    dev: bool,

    /// The folder to write [default: dist, beside Cargo.toml]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Debug, Error, Diagnostic)]
enum PackageError {
    #[error("the game does not build")]
    #[diagnostic(code(greenroom::cli::build), help("nothing was changed; the errors are above"))]
    Build,
    #[error("`{}` is in the way, and is not as `greenroom package` made it", .0.display())]
    #[diagnostic(
        code(greenroom::cli::occupied),
        help("nothing was changed; move it, or choose another folder with `--out DIR`")
    )]
    InTheWay(PathBuf),
    #[error("`{}` is among the assets, so the package would contain itself", .0.display())]
    #[diagnostic(code(greenroom::cli::out), help("choose another folder with `--out DIR`"))]
    AmongAssets(PathBuf),
    #[error("cannot write `{}`", .0.display())]
    #[diagnostic(code(greenroom::cli::write))]
    Write(PathBuf, #[source] io::Error),
    #[error("cannot copy `{}`", .0.display())]
    #[diagnostic(code(greenroom::cli::copy))]
    Copy(PathBuf, #[source] io::Error),
}

pub(crate) fn run(Args { web, dev, out }: Args) -> Result<()> {
    greenroom_host::start_logging();
    let folder = match (web, dev) {
        (false, _) => for_the_desktop(out)?,
        (true, false) => for_the_web(out, Audience::Players)?,
        (true, true) => for_the_web(out, Audience::Developer)?,
    };
    output::print(&format!("{}\n", folder.display()))
}

fn for_the_desktop(out: Option<PathBuf>) -> Result<PathBuf> {
    let project = Project::find()?;
    let (folder, assets) = (destination(&project, out)?, project.assets().list()?);
    let devices = devices::for_this_system(project.has_audio);
    let edition = Edition::new(&project, None, &devices, &["hotreload", "devtools"])?;

    let mut command = cargo::compiling("build");
    command.args(["--bin", &project.program]).args(edition.args);
    command.args(["--release", "--config=profile.release.strip=true"]);
    let program = cargo::run(&mut command, &project, true)?.file.ok_or(PackageError::Build)?;

    let mut draft = begin(&folder, &assets)?;
    draft.copy(&program.file_name().unwrap_or_default().to_string_lossy(), &program)?;
    draft.publish()?;
    Ok(folder)
}

fn for_the_web(out: Option<PathBuf>, audience: Audience) -> Result<PathBuf> {
    let builder = Builder::new(audience)?;
    let (folder, assets) = (destination(&builder.project, out)?, builder.project.assets().list()?);
    let build = builder.build(true)?.map_err(|_| PackageError::Build)?;

    let mut draft = begin(&folder, &assets)?;
    build.files.iter().try_for_each(|(name, contents)| draft.write(name, contents))?;
    draft.write("build.json", build.describe(&draft.stamp(), false).as_bytes())?;
    draft.publish()?;

    if audience == Audience::Players {
        for renderer in build.renderers.keys() {
            let kilobytes = gzipped_size(&build, renderer).div_ceil(1000);
            log::info!("with {renderer}, a player downloads {kilobytes} KB of gzipped code");
        }
    }
    Ok(folder)
}

/// A draft with what every package has.
fn begin(folder: &Path, assets: &BTreeMap<String, PathBuf>) -> Result<Draft, PackageError> {
    let mut draft = Draft::new(folder)?;
    draft.write("NOTICE.txt", include_bytes!("NOTICE.txt"))?;
    assets.iter().try_for_each(|(name, file)| draft.copy(&format!("assets/{name}"), file))?;
    Ok(draft)
}

fn destination(project: &Project, out: Option<PathBuf>) -> Result<PathBuf, PackageError> {
    let folder = out.unwrap_or_else(|| project.folder.join("dist"));
    let whole = std::path::absolute(&folder).unwrap_or_else(|_| folder.clone());
    let real = whole.ancestors().find_map(|it| it.canonicalize().ok());
    match real.zip(project.assets().root.canonicalize().ok()) {
        Some((real, assets)) if real.starts_with(&assets) => Err(PackageError::AmongAssets(folder)),
        _ => Ok(folder),
    }
}

/// The page, and one renderer's code.
fn gzipped_size(build: &Build, renderer: &str) -> usize {
    let is_for_another = |name: &str| {
        build.renderers.keys().any(|it| *it != renderer && Path::new(name).starts_with(it))
    };
    let gzipped = |contents: &[u8]| {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(contents).and_then(|()| gzip.finish()).map_or(contents.len(), |it| it.len())
    };
    build.files.iter().filter(|(name, _)| !is_for_another(name)).map(|(_, it)| gzipped(it)).sum()
}
