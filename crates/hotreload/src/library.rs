#![expect(unsafe_code, reason = "calling into a dynamic library cannot be checked by the compiler")]

use std::{env::consts::DLL_SUFFIX, fs::File, path::Path};

use greenroom_abstractions::{
    Call, describe,
    library::{
        CONNECT_SYMBOL, ConnectFn, CreateFn, FINGERPRINT_SYMBOL, FingerprintFn, Services,
        fingerprint,
    },
};
use libloading::Library;
use object::{Object, ObjectSegment, ReadCache};

use crate::ReloadError;

/// Loads a build of a game, and gives the function that makes one.
///
/// Loading a library runs its code, so load only what you would run. It is never unloaded: errors,
/// names and thread-locals may point into it for as long as the process lives.
pub fn load(path: &Path) -> Result<CreateFn, ReloadError> {
    let cannot_load = |cause: &(dyn std::error::Error + 'static)| ReloadError::Load {
        path: path.into(),
        cause: describe(cause),
    };

    // The system hands back the old library for a name that it knows, and the next build would
    // overwrite code that is running. So what is loaded is a copy with a new name, made
    // beside it because a temporary folder may forbid running code.
    let folder = std::path::absolute(path).map_err(|error| cannot_load(&error))?.with_file_name("");
    let mut copy = tempfile::Builder::new();
    let copy = copy.prefix("greenroom-").suffix(DLL_SUFFIX).rand_bytes(16).tempfile_in(folder);
    let copy = copy.map_err(|error| cannot_load(&error))?.into_temp_path();
    std::fs::copy(path, &copy).map_err(|error| cannot_load(&error))?;

    check_whole(&copy).map_err(|cause| ReloadError::Load { path: path.into(), cause })?;

    // SAFETY: This runs the library's initialisers, which the caller trusts as they do their game.
    let library = unsafe { Library::new(copy.as_os_str()) }.map_err(|error| cannot_load(&error))?;
    let library = Box::leak(Box::new(library));

    let no_game = |_| ReloadError::NoGame(path.into());
    // SAFETY: `export!` gives this symbol this type, whose C ABI is the same for every compiler.
    let theirs = unsafe { library.get::<FingerprintFn>(FINGERPRINT_SYMBOL) }.map_err(no_game)?;
    if theirs() != fingerprint() {
        return Err(ReloadError::Mismatch(path.into()));
    }
    // SAFETY: `export!` gives this symbol this type, and the fingerprints say that both sides lay
    // it out alike.
    let connect = unsafe { library.get::<ConnectFn>(CONNECT_SYMBOL) }.map_err(no_game)?;
    Ok(connect(Services {
        alloc: std::alloc::alloc,
        dealloc: std::alloc::dealloc,
        realloc: std::alloc::realloc,
        logger: log::logger(),
        log_level: log::max_level(),
        observer: Call::observer(),
    }))
}

/// The system maps a file that was cut short without a word, and kills the process when it is read.
fn check_whole(path: &Path) -> Result<(), String> {
    const BROKEN: &str = "it is cut short, or is not a library";
    let file = File::open(path).map_err(|error| error.to_string())?;
    let length = file.metadata().map_err(|error| error.to_string())?.len();
    let contents = ReadCache::new(file);
    let library = object::File::parse(&contents).map_err(|error| format!("{BROKEN} ({error})"))?;
    let mut ranges = library.segments().map(|segment| segment.file_range());
    if ranges.any(|(start, size)| start.saturating_add(size) > length) {
        Err(BROKEN.into())
    } else {
        Ok(())
    }
}
