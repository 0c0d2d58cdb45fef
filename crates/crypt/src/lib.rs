//! Greenroom's 2D sample: a turn-based puzzle about a sword that is too long.
//!
//! | File | Shows |
//! | --- | --- |
//! | `rules/` | The puzzle, as plain functions that a test or a solver can call |
//! | `level.rs` | A game's own asset type, made from a Tiled map, with errors that say where |
//! | `attempt.rs` | A model with commands and a query, and undo |
//! | `progress.rs` | Saving, and merging the saves of two windows |
//! | `controls.rs` | Actions for keys and gamepads, as a plugin |
//! | `scenes/` | Scenes, fades, an overlay, menus and the ready options. Begin with `playing.rs`. |
//! | `view/` | A camera, tweens, y-sorting, and animation with a state machine |
//! | `sounds.rs`, `notice.rs` | Systems that listen to events |
//! | `look.rs` | A pixel-art screen and a theme |
//!
//! `art/make.py` makes the pictures, the font and the sounds in `assets/`.

mod attempt;
mod controls;
mod level;
mod look;
mod notice;
mod progress;
pub mod rules;
mod scenes;
mod sounds;
mod view;

use greenroom::prelude::*;
pub use level::{Level, LevelFile};
pub use progress::ROOMS;
use rules::Rules;

/// The game, for a host to play.
pub fn game() -> Game {
    game_with(Rules::default())
}

/// The same game under other rules.
pub fn game_with(rules: Rules) -> Game {
    Game::new("Crypt")
        .utility(rules)
        .utility(look::Shared)
        .model(attempt::Attempt::default())
        .model(progress::Progress::default())
        .system(progress::Merge::default())
        .system(sounds::Sounds)
        .system(notice::Notice::default())
        .plugin(controls::plugin)
        .plugin(scenes::plugin)
}

greenroom::export!(game);
