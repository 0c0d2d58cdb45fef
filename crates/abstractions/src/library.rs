//! What a game's dynamic library and its host agree on.
//!
//! The library exports two functions. [`FINGERPRINT_SYMBOL`] has the C ABI, so it can be called
//! whoever built it. Only if it gives the host's own [`fingerprint`] is [`CONNECT_SYMBOL`] called,
//! and from then on Rust types cross the line.

use std::{
    alloc::Layout,
    any::TypeId,
    hash::{DefaultHasher, Hash, Hasher},
};

use greenroom_media::{DrawList, Image, Material, Mesh};
use greenroom_state::Snapshot;

use crate::{CallObserver, Inbox, Outbox, Playable, Result};

/// The name of the library's [`FingerprintFn`].
pub const FINGERPRINT_SYMBOL: &str = "greenroom_fingerprint";

/// The name of the library's [`ConnectFn`].
pub const CONNECT_SYMBOL: &str = "greenroom_connect";

/// Gives the library's [`fingerprint`].
pub type FingerprintFn = extern "C" fn() -> u64;

/// Hands the library what it must share with the host, and gives its way to make a game.
pub type ConnectFn = fn(Services) -> CreateFn;

/// Makes a new game. It never unwinds.
pub type CreateFn = fn() -> Result<Box<dyn Playable>>;

/// Each side has its own copy of the standard library and its statics, so the library is given the
/// host's allocator and logger. With one allocator, either side may grow or free what the other made.
#[derive(Clone, Copy)]
pub struct Services {
    /// The host's [`std::alloc::alloc`].
    pub alloc: unsafe fn(Layout) -> *mut u8,
    /// The host's [`std::alloc::dealloc`].
    pub dealloc: unsafe fn(*mut u8, Layout),
    /// The host's [`std::alloc::realloc`].
    pub realloc: unsafe fn(*mut u8, Layout, usize) -> *mut u8,
    /// The host's logger.
    pub logger: &'static dyn log::Log,
    /// The host's log level.
    pub log_level: log::LevelFilter,
    /// The host's observer of calls, if it has one.
    pub observer: Option<&'static dyn CallObserver>,
}

/// Equal on both sides when they come from one compiler and one build of the shared crates.
///
/// A `TypeId` covers the compiler, and the versions, features and profile of a crate and all its
/// dependencies. It does not cover an edit to their source, which the sizes catch in part.
pub fn fingerprint() -> u64 {
    let mut hasher = DefaultHasher::new();
    TypeId::of::<dyn Playable>().hash(&mut hasher);
    [size_of::<Inbox>(), size_of::<Outbox>(), size_of::<Snapshot>(), size_of::<Services>()]
        .hash(&mut hasher);
    [size_of::<DrawList>(), size_of::<Image>(), size_of::<Mesh>(), size_of::<Material>()]
        .hash(&mut hasher);
    hasher.finish()
}
