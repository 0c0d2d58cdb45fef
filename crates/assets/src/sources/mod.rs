mod embedded;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod memory;

use greenroom_abstractions::SourceError;
use greenroom_syntax::nearest;

pub use embedded::EmbeddedSource;
#[cfg(not(target_family = "wasm"))]
pub use folder::FolderSource;
pub use memory::MemorySource;

use crate::path::fold;

/// Why `path` is not among the `known` paths of a source, which is at `place`.
fn explain_absence<'a>(
    path: &str,
    place: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> SourceError {
    let (folded, path) = (fold(path), path.to_owned());
    let mut candidates: Vec<_> =
        known.clone().filter(|known| fold(known) == folded).map(String::from).collect();
    match candidates.len() {
        0 => {
            let nearest = nearest(&path, known).map(String::from);
            SourceError::NotFound { path, place: place.to_owned(), nearest }
        }
        1 => SourceError::WrongCase { path, real: candidates.remove(0) },
        _ => SourceError::Ambiguous { path, candidates },
    }
}
