//! `greenroom new`: writes the game in `template/`.

use std::{
    env, fmt, fs,
    hash::{BuildHasher, RandomState},
    io,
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

    /// Depend on the Greenroom in this checkout [default: the checkout that this command is run in
    /// or was built from, else the published crates of its own version]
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
    let source = match (path, git) {
        (Some(path), _) => Source::checkout(&path).ok_or(NewError::NoCheckout(path))?,
        (None, Some(url)) => Source::Git(url),
        (None, None) => Source::nearest(),
    };

    let whole_path = std::path::absolute(&dir).unwrap_or_else(|_| dir.clone());
    let title = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let blanks = [
        ("name", json!(package_name(&title)).to_string()),
        ("greenroom", source.of("greenroom")),
        ("host", source.of("host")),
    ];
    let manifest = fill(include_str!("../template/manifest.toml"), &blanks);
    let blanks = [("title", title.escape_debug().to_string()), ("id", new_id(&title))];
    let game = fill(include_str!("../template/src/lib.rs"), &blanks);
    let recording = fill(include_str!("../template/tests/recordings/walk.jsonl"), &blanks);

    let files: [(&str, &[u8]); 7] = [
        ("Cargo.toml", manifest.as_bytes()),
        (".gitignore", b"/dist\n/target\n"),
        ("src/lib.rs", game.as_bytes()),
        ("src/main.rs", include_bytes!("../template/src/main.rs")),
        ("assets/hero.png", include_bytes!("../template/assets/hero.png")),
        ("assets/coin.png", include_bytes!("../template/assets/coin.png")),
        ("tests/recordings/walk.jsonl", recording.as_bytes()),
    ];
    for (name, contents) in
        files.into_iter().chain(source.lock().as_deref().map(|lock| ("Cargo.lock", lock)))
    {
        let file = dir.join(name);
        let written = file
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&file, contents));
        written.map_err(|cause| NewError::Write(file, cause))?;
    }
    eprintln!(
        "Made a game in `{}`, on {source}.\nGo there and run `greenroom dev`, then edit src/lib.rs.",
        dir.display()
    );
    Ok(())
}

/// Where a game gets Greenroom from.
enum Source {
    Checkout(PathBuf),
    Git(String),
    Published,
}

impl Source {
    fn checkout(path: &Path) -> Option<Self> {
        // On Windows a canonical path has a form that cargo mishandles.
        let path = std::path::absolute(path).ok()?;
        path.join("crates/greenroom/Cargo.toml").is_file().then_some(Self::Checkout(path))
    }

    fn nearest() -> Self {
        let working_folder = env::current_dir().unwrap_or_default();
        let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        // A clone in cargo's cache may be cleaned away.
        let built_from = built_from.filter(|folder| !folder.join(".cargo-ok").exists());
        let mut places = working_folder.ancestors().chain(built_from);
        places.find_map(Self::checkout).unwrap_or(Self::Published)
    }

    /// What a manifest says to get the crate in this folder of `crates/`.
    fn of(&self, folder: &str) -> String {
        // A JSON string is a TOML string too.
        match self {
            Self::Checkout(path) => {
                format!("path = {}", json!(path.join("crates").join(folder).to_string_lossy()))
            }
            Self::Git(url) => format!("git = {}", json!(url)),
            Self::Published => format!("version = {}", json!(env!("CARGO_PKG_VERSION"))),
        }
    }

    /// The versions of other crates that this Greenroom was tested with.
    fn lock(&self) -> Option<Vec<u8>> {
        let Self::Checkout(path) = self else { return None };
        fs::read(path.join("Cargo.lock")).ok()
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkout(path) => write!(f, "the Greenroom in `{}`", path.display()),
            Self::Git(url) => write!(f, "the Greenroom at `{url}`"),
            Self::Published => write!(f, "Greenroom {} from crates.io", env!("CARGO_PKG_VERSION")),
        }
    }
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

/// An id of at most 64 characters, which no other game has. A `RandomState` is seeded by the system.
fn new_id(title: &str) -> String {
    format!("{:.47}-{:016x}", package_name(title), RandomState::new().hash_one(title))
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
