use std::path::PathBuf;

use greenroom::media::Name;
use miette::Diagnostic;
use thiserror::Error;

/// The problems that only `check` has.
#[derive(Debug, Error, Diagnostic)]
pub(super) enum CheckError {
    #[error("`{}` is not a kind of file that can be checked", .0.display())]
    #[diagnostic(
        code(greenroom::cli::unknown_kind),
        help(
            "name an image, sprite sheet, Aseprite file, Tiled file, glTF model, font, JSON file, \
             manifest or pipeline file; a shader is read through its pipeline file"
        )
    )]
    UnknownKind(PathBuf),
    #[error("`{manifest}` needs the bundle `{bundle}`, which is in no manifest")]
    #[diagnostic(
        code(greenroom::cli::bundle_in_code),
        severity(Warning),
        help("the game's code has to define it")
    )]
    BundleInCode { manifest: Name, bundle: Name },
    #[error("{0}")]
    #[diagnostic(
        code(greenroom::assets::wrong_case),
        help("write the name exactly as the file has it, or a web server will not find it")
    )]
    WrongCase(String),
    #[error("`{manifest}` lists `{file}`, which no built-in loader reads")]
    #[diagnostic(
        code(greenroom::cli::no_loader),
        severity(Warning),
        help("the game needs a loader of its own for it")
    )]
    NoLoader { manifest: Name, file: Name },
    #[error("the paths in `{manifest}` start from `{folder}`, so they are checked from there")]
    #[diagnostic(
        code(greenroom::cli::inner_root),
        severity(Warning),
        help(
            "a manifest's paths start from the asset root, so its game needs that folder as root"
        )
    )]
    InnerRoot { manifest: Name, folder: Name },
    #[error("the paths in `{manifest}` start from `{}`, which is not the asset root", folder.display())]
    #[diagnostic(
        code(greenroom::cli::other_root),
        help("give `--assets` that folder, or write the paths from `{}`", root.display())
    )]
    OtherRoot { manifest: Name, folder: PathBuf, root: PathBuf },
}
