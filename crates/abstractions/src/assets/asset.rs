use std::{any::Any, collections::BTreeMap, fmt, sync::Arc};

use greenroom_media::{Image, Name};

/// Something that a [`Loader`](crate::Loader) makes from a file.
pub trait Asset: Any + Send + Sync {
    /// What to call it in a message, such as `image`.
    const KIND: &'static str;

    /// About how much memory it takes, without the other assets that it shares.
    fn bytes(&self) -> usize;
}

/// A file's contents, for the game side to parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub Arc<[u8]>);

impl Asset for Bytes {
    const KIND: &'static str = "data file";

    fn bytes(&self) -> usize {
        self.0.len()
    }
}

impl Asset for Image {
    const KIND: &'static str = "image";

    fn bytes(&self) -> usize {
        size_of_val(self.pixels())
    }
}

/// A loaded asset of any kind. Clones share it.
#[derive(Clone)]
pub struct AssetData {
    /// An `Arc<T>`, so that it can be lent as one.
    shared: Arc<dyn Any + Send + Sync>,
    kind: &'static str,
    bytes: usize,
    checksum: u32,
}

impl AssetData {
    /// Wraps an asset.
    pub fn new<T: Asset>(asset: T) -> Self {
        Self { kind: T::KIND, bytes: asset.bytes(), checksum: 0, shared: Arc::new(Arc::new(asset)) }
    }

    /// The same, with the checksum of the files that it was made from.
    #[must_use]
    pub fn with_checksum(self, checksum: u32) -> Self {
        Self { checksum, ..self }
    }

    /// The checksum of its files, which tells one version from another, in any run.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The asset, if it is a `T`.
    pub fn get<T: Asset>(&self) -> Option<&Arc<T>> {
        self.shared.downcast_ref()
    }

    /// Whether both are clones of one loaded version.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// Its [`Asset::KIND`].
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// Its [`Asset::bytes`].
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl fmt::Debug for AssetData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} bytes", self.kind, self.bytes)
    }
}

/// Wherever loaded assets are kept by name.
pub trait AssetLookup {
    /// The asset of this name, if it is loaded.
    fn lookup(&self, name: Name) -> Option<&AssetData>;
}

impl AssetLookup for BTreeMap<Name, AssetData> {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.get(&name)
    }
}
