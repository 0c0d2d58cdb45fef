//! Assets, as loaders make them and as the game side asks for them.

mod asset;
mod handle;
mod kinds;
mod loader;
mod messages;
mod source;
mod transfer;

pub use asset::{Asset, AssetData, AssetLookup, Bytes};
pub use handle::{AssetRef, Handle, HandleError};
pub use loader::{LoadContext, LoadError, Loader};
pub use messages::{AssetRequest, AssetUpdate, Bundle, Progress, Wanted};
pub use source::{Deliver, DeliverPaths, MAX_FILE_BYTES, OnChange, Source, SourceError};
pub use transfer::{Shared, Transfer};
