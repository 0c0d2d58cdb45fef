use greenroom_abstractions::{AssetUpdate, Request};

/// Loads assets for games that are not running, without touching the one that is.
pub trait Supply {
    /// The requests that follow are another game's, which has nothing yet.
    fn begin_game(&mut self);

    /// Takes the game's requests for assets, and appends the answers. Says whether it could wait for
    /// all of them.
    fn supply(&mut self, requests: &[Request], updates: &mut Vec<AssetUpdate>) -> bool;
}
