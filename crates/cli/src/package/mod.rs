//! `greenroom package`: a folder to hand to players.

mod draft;
mod ledger;
mod private;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use miette::{Diagnostic, Result};
use thiserror::Error;

use self::{draft::Draft, private::PrivatePaths};
use crate::{
    check, output,
    project::{Profile, Project, Turn, WASM, cargo, devices},
    web::{Audience, Build, Builder},
};

/// The host reads this as it is compiled, for the game's crash reports.
pub(crate) const VERSION: &str = "GREENROOM_GAME_VERSION";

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
    #[error("`greenroom check` finds errors in the assets")]
    #[diagnostic(code(greenroom::cli::check), help("nothing was changed; the errors are above"))]
    Check,
    #[error("`{file}` has `{path}` in it, which would show players your folders")]
    #[diagnostic(
        code(greenroom::cli::private_path),
        help(
            "nothing was changed; in an asset, make the path relative, and in code look for an `env!` \
             such as that of `CARGO_MANIFEST_DIR`, or for C that needs `-ffile-prefix-map` in CFLAGS"
        )
    )]
    PrivatePath { file: String, path: String },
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
    let private = PrivatePaths::of(&project);
    let (folder, assets) = (destination(&project, out)?, checked_assets(&project, &private)?);
    project.require_features_for_assets(None)?;
    let devices = devices::for_this_system(project.has_audio);
    let edition = project.edition_args(None, &devices, &["hotreload", "devtools"])?;

    let mut command = cargo::compiling("build");
    command.args(["--bin", &project.program]).args(edition).env(VERSION, &project.version);
    project.remap_paths(command.arg("--config=profile.release.strip=true"), None)?;
    let turn = Turn::take(&project, Profile::Release)?;
    let program = turn.build(&mut command, true)?.file.ok_or(PackageError::Build)?.path;
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    private.check_file(&name, &program)?;

    let mut draft = begin(&folder, &assets)?;
    draft.copy(&name, &program)?;
    draft.publish()?;
    Ok(folder)
}

fn for_the_web(out: Option<PathBuf>, audience: Audience) -> Result<PathBuf> {
    let project = Project::find_for(WASM)?;
    let private = PrivatePaths::of(&project);
    let (folder, assets) = (destination(&project, out)?, checked_assets(&project, &private)?);
    project.require_features_for_assets(Some(WASM))?;
    let index = project.assets().index();
    let build = Builder::new(project, audience)?.build(true, |_| {})?;
    let build = build.map_err(|_| PackageError::Build)?;
    build.files.iter().try_for_each(|(name, contents)| private.check(name, contents))?;

    let mut draft = begin(&folder, &assets)?;
    build.files.iter().try_for_each(|(name, contents)| draft.write(name, contents))?;
    draft.write("assets.txt", index.as_bytes())?;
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

/// The assets by their names, if they are fit to hand to players.
fn checked_assets(project: &Project, private: &PrivatePaths) -> Result<BTreeMap<String, PathBuf>> {
    let assets = project.assets().list()?;
    if !assets.is_empty() && !check::passes_for_a_package(project) {
        return Err(PackageError::Check.into());
    }
    assets
        .iter()
        .try_for_each(|(name, file)| private.check_file(&format!("assets/{name}"), file))?;
    Ok(assets)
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
