//! Greenroom's 3D sample: a courtyard at dusk, with a pool and 256 fireflies.
//!
//! W, A, S and D or the arrows walk, dragging looks around, Tab switches renderer and Escape quits.
//!
//! | File | Shows |
//! | --- | --- |
//! | `courtyard.rs` | A scene: its state, its tick and its frame |
//! | `walker.rs` | Input through named actions, and smooth motion between ticks |
//! | `scenery.rs` | A utility that keeps meshes and materials; glTF models; the sun |
//! | `fireflies.rs` | Many moving lights |
//! | `overlay.rs` | Sprites over the 3D |
//!
//! `art/make.py` draws the textures, the overlay and the models in `assets/`.

mod courtyard;
mod fireflies;
mod overlay;
mod scenery;
mod walker;

use greenroom::prelude::*;

/// The game, for a host to play.
pub fn game() -> Game {
    Game::new("Atrium")
        .bind("look", [Mouse::Left, Mouse::Right])
        .bind("switch_renderer", [Key::Tab])
        .bind("quit", [Key::Escape])
        .utility(scenery::Scenery::default())
        .utility(fireflies::Fireflies::default())
        .start(courtyard::Courtyard::default())
}

greenroom::export!(game);
