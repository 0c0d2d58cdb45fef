use std::sync::Arc;

use greenroom_media::Name;
use miette::Report;

use crate::{Asset, AssetData, HandleError};

/// Makes one kind of [`Asset`] from the bytes of a file. It runs off the main thread.
pub trait Loader: Send + Sync + 'static {
    /// What it makes.
    type Asset: Asset;

    /// The file extensions that it reads, in lower case and without the dot.
    fn extensions(&self) -> &[&str];

    /// Whether a file with one of those extensions is for this loader. Several formats use `.json`.
    fn accepts(&self, _bytes: &[u8]) -> bool {
        true
    }

    /// Whether the contents alone show that a file is for this loader. It is asked only about a
    /// file that no loader takes by its extension.
    fn recognizes(&self, _bytes: &[u8]) -> bool {
        false
    }

    /// Makes the asset.
    ///
    /// A loader never waits. When another file that it needs has not arrived, the context answers
    /// [`LoadError::Waiting`]; the loader returns that, and is called again later. So ask for all
    /// the files first, and use `?` on the answers afterwards.
    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Self::Asset, LoadError>;
}

/// What a [`Loader`] may ask for. Paths are relative to the file that is being loaded, written as
/// that file writes them. A change to anything that was asked for reloads the asset.
pub trait LoadContext {
    /// The path of the file that is being loaded, from the asset root.
    fn path(&self) -> &str;

    /// The bytes of another file.
    fn read(&mut self, path: &str) -> Result<Arc<[u8]>, LoadError>;

    /// The names, in order, of the files with this extension in a folder, which is empty or ends
    /// with `/`. Hidden files are left out, as they are from a package.
    fn list(&mut self, _folder: &str, _extension: &str) -> Result<Vec<String>, LoadError> {
        Ok(Vec::new())
    }

    /// Another asset, which is shared with whoever else uses it. Loaders call
    /// [`dependency`](#method.dependency), which also checks its kind.
    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError>;

    /// Reports something that does not stop the load, such as a feature that is left out.
    fn warn(&mut self, message: String);

    /// Whether nobody wants the asset any more. A slow loader can then return anything.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl dyn LoadContext + '_ {
    /// Another asset, which is shared with whoever else uses it.
    pub fn dependency<T: Asset>(&mut self, path: &str) -> Result<Arc<T>, LoadError> {
        let data = self.dependency_data(path)?;
        data.get().cloned().ok_or_else(|| {
            let name = Name::intern(path);
            HandleError::WrongKind { name, expected: T::KIND, found: data.kind() }.into()
        })
    }
}

/// Why a [`Loader`] has no asset to give.
#[derive(Debug)]
pub enum LoadError {
    /// The loader needs files that have not arrived.
    Waiting,
    /// The file cannot be loaded.
    Failed(Report),
}

impl<E: Into<Report>> From<E> for LoadError {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
