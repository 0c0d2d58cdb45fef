//! Greenroom's 3D sample: a fennec looks for five gems in a courtyard at dusk.
//!
//! | To | Keyboard and mouse | Gamepad |
//! | --- | --- | --- |
//! | Run | W, A, S and D, or the arrows | The left stick |
//! | Walk | Shift | Less of the stick |
//! | Jump | Space | The south button |
//! | Look | The mouse | The right stick |
//! | Begin again | R | Start |
//!
//! Tab switches renderer, and Escape quits.
//!
//! | File | Shows |
//! | --- | --- |
//! | `courtyard.rs` | A scene with 3D physics and a follow camera. Begin here. |
//! | `hero.rs` | An animated character, its footsteps, and a prop in its hand |
//! | `assets/hero.moves.json` | Its state machine. Edit it while the game runs. |
//! | `things.rs` | Entities from a model's markers: crates to push, and sensors to collect |
//! | `scenery.rs` | Light from a sky, fog, shadows and a placed sound |
//! | `overlay.rs` | Sprites and text over the 3D |
//!
//! `art/make.py` makes the models, the sky, the pictures and the sounds in `assets/`.

mod courtyard;
mod hero;
mod overlay;
mod scenery;
mod things;

use greenroom::{Button, prelude::*};

/// The game, for a host to play.
pub fn game() -> Game {
    Game::new("Atrium")
        .bind("jump", [Button::from(Key::Space), Pad::South.into()])
        .bind("walk", [Key::ShiftLeft, Key::ShiftRight])
        .bind("look_left", [Pad::RightStickLeft])
        .bind("look_right", [Pad::RightStickRight])
        .bind("look_up", [Pad::RightStickUp])
        .bind("look_down", [Pad::RightStickDown])
        .bind("restart", [Button::from(Key::R), Pad::Start.into()])
        .bind("switch_renderer", [Key::Tab])
        .bind("quit", [Key::Escape])
        .physics3d()
        .component::<things::Crate>()
        .component::<things::Gem>()
        .start(courtyard::Courtyard::new())
}

greenroom::export!(game);
