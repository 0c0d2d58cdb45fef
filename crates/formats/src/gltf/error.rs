use std::{cell::Cell, fmt::Display};

use gltf::json::{Index, validation::Checked};
use greenroom_abstractions::LoadError;
use miette::Diagnostic;
use thiserror::Error;

pub(super) type Result<T, E = GltfError> = std::result::Result<T, E>;

#[derive(Debug, Error, Diagnostic)]
pub(super) enum GltfError {
    #[error("{0}")]
    #[diagnostic(
        code(greenroom::formats::gltf_damaged),
        help("export it again; the Khronos glTF Validator lists everything that is wrong with it")
    )]
    Damaged(String),
    #[error("the file needs {0}, which is not supported")]
    #[diagnostic(code(greenroom::formats::gltf_unsupported), help("export it as plain glTF 2.0"))]
    Unsupported(String),
    #[error("the file uses {extension}, which needs the feature `{feature}`")]
    #[diagnostic(
        code(greenroom::formats::gltf_feature),
        help("add \"{feature}\" to the features of `greenroom-host` in Cargo.toml")
    )]
    Feature { extension: &'static str, feature: &'static str },
    /// The places within which the limit was passed, each with its colon, and the limit.
    #[error("{0}the model has more than {1}")]
    #[diagnostic(code(greenroom::formats::gltf_too_large), help("simplify it, or split it up"))]
    TooLarge(String, String),
}

pub(super) fn too_large<T>(limit: impl Display) -> Result<T> {
    Err(GltfError::TooLarge(String::new(), limit.to_string()))
}

pub(super) fn damaged<T>(what: impl Display) -> Result<T> {
    Err(GltfError::Damaged(what.to_string()))
}

/// Says where in the file a failure is, by a JSON path such as `meshes[2].primitives[0]`.
pub(super) trait Within<T> {
    fn within(self, place: impl Display) -> T;
}

impl<T> Within<Self> for Result<T> {
    fn within(self, place: impl Display) -> Self {
        match self {
            Err(GltfError::Damaged(what)) => damaged(format!("{place}: {what}")),
            Err(GltfError::TooLarge(inner, limit)) => {
                Err(GltfError::TooLarge(format!("{place}: {inner}"), limit))
            }
            other => other,
        }
    }
}

impl<T> Within<Self> for Result<T, LoadError> {
    fn within(self, place: impl Display) -> Self {
        self.map_err(|error| match error {
            LoadError::Failed(report) => LoadError::Failed(report.wrap_err(place.to_string())),
            LoadError::Waiting => LoadError::Waiting,
        })
    }
}

/// The item at `index` of the list that the file calls `name`.
pub(super) fn item<'a, T, I>(list: &'a [T], name: &str, index: Index<I>) -> Result<&'a T> {
    list.get(index.value()).map_or_else(|| damaged(format!("there is no {name}[{index}]")), Ok)
}

pub(super) fn known<T: Copy>(value: &Checked<T>, field: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => damaged(format!("`{field}` has a value that glTF does not define")),
    }
}

/// Memory that may still be taken. A small file can describe a huge model by reusing its data.
pub(super) struct Budget {
    what: &'static str,
    gibibytes: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub(super) fn new(gibibytes: u64, what: &'static str) -> Self {
        Self { what, gibibytes, spent: Cell::new(0) }
    }

    /// In bytes.
    #[cfg(feature = "draco")]
    pub(super) fn left(&self) -> u64 {
        (self.gibibytes << 30).saturating_sub(self.spent.get())
    }

    /// Call this before making `count` values of `T`.
    pub(super) fn spend<T>(&self, count: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() > self.gibibytes << 30 {
            return too_large(format!("{} GiB of {}", self.gibibytes, self.what));
        }
        Ok(())
    }
}
