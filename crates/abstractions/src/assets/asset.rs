use std::{any::Any, collections::BTreeMap, fmt, sync::Arc};

use greenroom_media::{Image, Name, TileMap};

use super::transfer::{Encoded, Transfer};

/// Something that a [`Loader`](crate::Loader) makes from a file.
///
/// With a [`TRANSFER`](Self::TRANSFER), a game uses it as it does an image: `setup.load(handle)`,
/// then `ctx.asset(handle)`. An edit of its file, or of one that it depends on, reloads it.
///
/// ```
/// # use greenroom_abstractions::{Asset, Handle, LoadContext, LoadError, Loader, Shared, Transfer};
/// # use greenroom_media::Image;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Card { title: String, art: Shared<Image> }
///
/// impl Asset for Card {
///     const KIND: &'static str = "card";
///     const TRANSFER: Transfer<Self> = Transfer::SERDE;
///
///     fn bytes(&self) -> usize {
///         self.title.len()
///     }
/// }
///
/// /// For `Host::loader`.
/// struct CardLoader;
///
/// impl Loader for CardLoader {
///     type Asset = Card;
///
///     fn extensions(&self) -> &[&str] {
///         &["card"]
///     }
///
///     fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Card, LoadError> {
///         let title = String::from_utf8_lossy(bytes).trim().to_owned();
///         Ok(Card { art: Shared(context.dependency(&format!("{title}.png"))?), title })
///     }
/// }
///
/// const ACE: Handle<Card> = Handle::new("cards/ace.card");
/// ```
pub trait Asset: Any + Send + Sync + Sized {
    /// What to call it in a message, such as `image`. No two types of asset may have one kind.
    const KIND: &'static str;

    /// How a game gets it. By default it cannot.
    const TRANSFER: Transfer<Self> = Transfer::HOST_ONLY;

    /// About how much memory it takes, without the other assets that it shares.
    fn bytes(&self) -> usize;
}

/// A file's contents, for the game side to parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub Arc<[u8]>);

/// A loaded asset of any kind. Clones share it.
#[derive(Clone)]
pub struct AssetData {
    /// An `Arc<T>`, so that it can be lent as one.
    shared: Arc<dyn Any + Send + Sync>,
    /// What a game reads its own copy from, if the asset is not lent to it.
    pub(super) encoded: Option<Arc<Encoded>>,
    /// The text of a map that is saved as `.json`, for a game that parses it itself.
    text: Option<Arc<Bytes>>,
    kind: &'static str,
    bytes: usize,
    checksum: u32,
}

impl AssetData {
    /// Wraps an asset.
    pub fn new<T: Asset>(asset: T) -> Self {
        Self::from_arc(Arc::new(asset))
    }

    pub(super) fn from_arc<T: Asset>(asset: Arc<T>) -> Self {
        let encoded = T::TRANSFER.encode(&asset).map(Arc::new);
        let bytes = asset.bytes() + encoded.as_ref().map_or(0, |encoded| encoded.bytes());
        let map = (&*asset as &dyn Any).downcast_ref::<TileMap>();
        let text = map.and_then(|map| map.json.clone()).map(|json| Arc::new(Bytes(json)));
        Self { shared: Arc::new(asset), encoded, text, kind: T::KIND, bytes, checksum: 0 }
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

    /// The asset, if it is a `T`. This is for the host: a game's side uses [`Transfer::receive`].
    ///
    /// An image with an [animation](Image::animation) or an [environment](Image::environment) is
    /// also that, and a map with its [text](TileMap::json) is also those [`Bytes`].
    pub fn get<T: Asset>(&self) -> Option<&Arc<T>> {
        let text = || (self.text.as_ref()? as &dyn Any).downcast_ref();
        let image = || self.shared.downcast_ref::<Arc<Image>>();
        let animation = || (image()?.animation()? as &dyn Any).downcast_ref();
        let environment = || (image()?.environment()? as &dyn Any).downcast_ref();
        self.shared.downcast_ref().or_else(text).or_else(animation).or_else(environment)
    }

    /// Whether both are clones of one loaded version.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// The asset's [`Asset::KIND`].
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The asset's [`Asset::bytes`].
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
