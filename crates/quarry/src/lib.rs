//! Greenroom's action sample: a short platformer for one or two players.
//!
//! | File | Shows |
//! | --- | --- |
//! | `level/mod.rs` | A scene with entities, physics and tile edits. Begin here. |
//! | `level/things.rs` | Entities from a map's objects, and a moving platform |
//! | `level/miner.rs` | A character that a player steers |
//! | `level/beetle.rs`, `level/bat.rs` | Enemies with state machines, and ray casts |
//! | `level/pick.rs` | An overlap query, and tiles that break |
//! | `level/meetings.rs` | Contacts, and a checkpoint that saves |
//! | `level/crew.rs` | Players who join and leave, and a split screen |
//! | `level/view.rs` | Drawing between ticks |
//! | `level/effects.rs` | 2D light, particles and a shader |
//! | `level/captions.rs` | Prompts for each device |
//! | `controls.rs` | Two players at one keyboard, and a stick and buttons for touch |
//! | `languages.rs` | English, Arabic and Japanese |
//! | `scenes/`, `tally.rs` | Menus, the ready ones for options and saves, and the best run so far |
//!
//! `art/make.py` makes the pictures and the sounds in `assets/`.

mod controls;
mod languages;
mod level;
mod look;
mod scenes;
mod sounds;
mod tally;

use greenroom::prelude::*;

/// The game, for a host to play.
pub fn game() -> Game {
    Game::new("Quarry")
        .model(tally::Best::default())
        .system(sounds::Sounds)
        .plugin(languages::plugin)
        .plugin(controls::plugin)
        .plugin(level::plugin)
        .plugin(scenes::plugin)
}

greenroom::export!(game);
