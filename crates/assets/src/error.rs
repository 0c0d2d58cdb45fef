use greenroom_media::Name;
use miette::Diagnostic;
use thiserror::Error;

/// How deep bundles may hold bundles, and files depend on files.
pub(crate) const MAX_DEPTH: usize = 64;

/// Why the cache cannot give an asset, where neither its source nor its loader is the reason.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum AssetError {
    /// A path is absolute, is a URL, or climbs above the root.
    #[error("`{0}` is outside the asset root")]
    #[diagnostic(
        code(greenroom::assets::outside_root),
        help(
            "move the file under the asset root and use a relative path, or choose a higher root"
        )
    )]
    OutsideRoot(String),
    /// A path is empty or absurdly long.
    #[error("`{0}` cannot be the path of a file")]
    #[diagnostic(
        code(greenroom::assets::bad_path),
        help("a path has from 1 to {} bytes", crate::path::MAX_BYTES)
    )]
    BadPath(String),
    /// No loader has the file's extension, or none of those that do accepts it.
    #[error("no loader reads `{path}`")]
    #[diagnostic(
        code(greenroom::assets::no_loader),
        help(
            "switch on its format's feature, convert it, or add a loader; there are loaders for: {}",
            known.join(", ")
        )
    )]
    NoLoader { path: Name, known: Vec<String> },
    /// No manifest or request defines the bundle.
    #[error("there is no bundle `{name}`")]
    #[diagnostic(
        code(greenroom::assets::unknown_bundle),
        help("{}", nearest.map_or(
            "define it in code, or add the manifest that has it".to_owned(),
            |nearest| format!("did you mean `{nearest}`?"),
        ))
    )]
    UnknownBundle { name: Name, nearest: Option<Name> },
    /// A bundle holds itself.
    #[error("bundles hold one another in a circle: {}", arrows(.0))]
    #[diagnostic(
        code(greenroom::assets::bundle_cycle),
        help("move what they share into a bundle of its own")
    )]
    BundleCycle(Vec<Name>),
    /// A file depends on itself.
    #[error("files depend on one another in a circle: {}", arrows(.0))]
    #[diagnostic(code(greenroom::assets::file_cycle), help("remove one of the references"))]
    FileCycle(Vec<Name>),
    /// Bundles or files are nested too deeply.
    #[error("the nesting at `{0}` is more than {MAX_DEPTH} deep")]
    #[diagnostic(code(greenroom::assets::too_deep), help("refer to the innermost ones directly"))]
    TooDeep(Name),
    /// A loader would wait for ever.
    #[error("the loader says that it is waiting, but everything that it asked for is there")]
    #[diagnostic(
        code(greenroom::assets::stalled),
        help("return `LoadError::Waiting` only when the context did")
    )]
    Stalled,
    /// An edit made a file load as something else.
    #[error("its kind was {was}, and is now {now}")]
    #[diagnostic(
        code(greenroom::assets::other_kind),
        help("look for a misspelt key, or restart the game")
    )]
    OtherKind { was: &'static str, now: &'static str },
    /// There is nothing to reload.
    #[error("nothing that is held uses `{0}`")]
    #[diagnostic(code(greenroom::assets::not_held), help("a snapshot lists what is held"))]
    NotHeld(String),
}

pub(crate) fn arrows(names: &[Name]) -> String {
    names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" -> ")
}
