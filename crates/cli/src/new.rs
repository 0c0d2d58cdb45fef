//! `greenroom new`: writes the game in `template/`.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use heck::ToKebabCase;
use miette::{Diagnostic, Result};
use serde_json::json;
use thiserror::Error;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game's folder, which must be new or empty. Its name is the game's
    dir: PathBuf,

    /// Depend on the Greenroom in this checkout [default: the one that this command was built from]
    #[arg(long, value_name = "CHECKOUT")]
    path: Option<PathBuf>,

    /// Depend on the Greenroom in this git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
}

#[derive(Debug, Error, Diagnostic)]
enum NewError {
    #[error("`{}` is there already, and is not an empty folder", .0.display())]
    #[diagnostic(code(greenroom::cli::occupied), help("nothing was changed; choose another name"))]
    Occupied(PathBuf),
    #[error("`{}` is not a Greenroom checkout", .0.display())]
    #[diagnostic(
        code(greenroom::cli::checkout),
        help("name one with `--path CHECKOUT`, or use `--git URL`")
    )]
    NoCheckout(PathBuf),
    #[error("cannot write `{}`", .0.display())]
    #[diagnostic(code(greenroom::cli::write))]
    Write(PathBuf, #[source] io::Error),
}

pub(crate) fn run(Args { dir, path, git }: Args) -> Result<()> {
    if dir.exists() && !dir.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(NewError::Occupied(dir).into());
    }
    // A JSON string is a TOML string too.
    let (greenroom, host, lock) = match git {
        Some(url) => (format!("git = {}", json!(url)), format!("git = {}", json!(url)), None),
        None => {
            let checkout = find_checkout(path)?;
            let source = |name| {
                format!("path = {}", json!(checkout.join("crates").join(name).to_string_lossy()))
            };
            // The game starts from the versions that this Greenroom was tested with.
            (source("greenroom"), source("host"), fs::read(checkout.join("Cargo.lock")).ok())
        }
    };

    let whole_path = std::path::absolute(&dir).unwrap_or_else(|_| dir.clone());
    let title = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let blanks = [
        ("name", json!(package_name(&title)).to_string()),
        ("greenroom", greenroom),
        ("host", host),
    ];
    let manifest = fill(include_str!("../template/manifest.toml"), &blanks);
    let game = fill(
        include_str!("../template/src/lib.rs"),
        &[("title", title.escape_debug().to_string())],
    );

    let files: [(&str, &[u8]); 6] = [
        ("Cargo.toml", manifest.as_bytes()),
        (".gitignore", b"/dist\n/target\n"),
        ("src/lib.rs", game.as_bytes()),
        ("src/main.rs", include_bytes!("../template/src/main.rs")),
        ("assets/hero.png", include_bytes!("../template/assets/hero.png")),
        ("assets/coin.png", include_bytes!("../template/assets/coin.png")),
    ];
    for (name, contents) in
        files.into_iter().chain(lock.as_deref().map(|lock| ("Cargo.lock", lock)))
    {
        let file = dir.join(name);
        let written = file
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&file, contents));
        written.map_err(|cause| NewError::Write(file, cause))?;
    }
    eprintln!(
        "Made a game in `{}`. Go there and run `greenroom dev`, then edit src/lib.rs.",
        dir.display()
    );
    Ok(())
}

fn find_checkout(named: Option<PathBuf>) -> Result<PathBuf, NewError> {
    let path = named.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let checkout =
        path.canonicalize().ok().filter(|path| path.join("crates/greenroom/Cargo.toml").is_file());
    checkout.ok_or(NewError::NoCheckout(path))
}

/// A name that cargo takes for a package and its program.
fn package_name(title: &str) -> String {
    let name = title.replace(|c: char| !c.is_ascii(), " ").to_kebab_case();
    let is_taken =
        ["build", "deps", "examples", "incremental", "game", "serde"].contains(&name.as_str());
    if name.starts_with(char::is_alphabetic) && !name.starts_with("greenroom") && !is_taken {
        name
    } else {
        format!("my-{}", if name.is_empty() { "game" } else { &name })
    }
}

/// Fills each `{{blank}}` in one pass, so that a value which looks like a blank stays text.
fn fill(template: &str, blanks: &[(&str, String)]) -> String {
    let fill_piece = |piece: &str| {
        let (blank, rest) = piece.split_once("}}")?;
        blanks.iter().find(|(name, _)| *name == blank).map(|(_, value)| format!("{value}{rest}"))
    };
    template
        .split("{{")
        .map(|piece| fill_piece(piece).unwrap_or_else(|| piece.to_owned()))
        .collect()
}
