//! The library's half of hot reload. Only [`export!`](crate::export!) uses it.

use std::{
    alloc::{GlobalAlloc, Layout},
    sync::OnceLock,
};

pub use greenroom_abstractions::library::{CreateFn, Services, fingerprint};
use greenroom_abstractions::{Call, IntoPlayable, Panic, Playable, Result};

use crate::Game;

/// Lets a host load this crate as a dynamic library, and swap in later builds while the game runs.
///
/// It takes the function that defines the game. It expands to nothing unless the crate is built with
/// `cargo rustc --lib --crate-type cdylib -- --cfg greenroom_library`, so a release has no trace of
/// it. The library uses its host's allocator: declare a `#[global_allocator]` in `main.rs`, not here.
///
/// ```
/// # use greenroom::prelude::*;
/// pub fn game() -> Game {
///     Game::new("Dungeon")
/// }
/// greenroom::export!(game);
/// ```
#[macro_export]
macro_rules! export {
    ($game:path) => {
        #[allow(unexpected_cfgs, unsafe_code)]
        const _: () = {
            #[cfg(greenroom_library)]
            const _: () = {
                #[global_allocator]
                static ALLOCATOR: $crate::export::HostAllocator = $crate::export::HostAllocator;

                #[unsafe(no_mangle)]
                extern "C" fn greenroom_fingerprint() -> u64 {
                    $crate::export::fingerprint()
                }

                #[unsafe(no_mangle)]
                fn greenroom_connect(
                    services: $crate::export::Services,
                ) -> $crate::export::CreateFn {
                    $crate::export::connect(services);
                    || $crate::export::create($game)
                }
            };
        };
    };
}

static HOST: OnceLock<Services> = OnceLock::new();

/// Makes this copy of the standard library use the host's services.
pub fn connect(services: Services) {
    if HOST.set(services).is_ok() && log::set_logger(services.logger).is_ok() {
        log::set_max_level(services.log_level);
    }
    services.observer.into_iter().for_each(Call::set_observer);
    Panic::record_places();
}

/// Makes a game, without unwinding into the host.
pub fn create(game: fn() -> Game) -> Result<Box<dyn Playable>> {
    let _call = Call::Callback("the function", "game").enter();
    Panic::catch(|| game().into_playable())
}

/// Forwards to the host's allocator. Nothing is allocated before [`connect`].
pub struct HostAllocator;

// SAFETY: Each call goes, with its arguments unchanged, to one allocator that keeps this contract.
// Before there is one, `alloc` reports failure, so there is nothing to free or grow.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for HostAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the contract of `alloc`.
        HOST.get().map_or(std::ptr::null_mut(), |host| unsafe { (host.alloc)(layout) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        if let Some(host) = HOST.get() {
            // SAFETY: The caller keeps the contract of `dealloc`.
            unsafe { (host.dealloc)(memory, layout) }
        }
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The caller keeps the contract of `realloc`.
        HOST.get()
            .map_or(std::ptr::null_mut(), |host| unsafe { (host.realloc)(memory, layout, size) })
    }
}
