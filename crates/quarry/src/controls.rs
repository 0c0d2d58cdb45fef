//! A player who is alone has the whole keyboard. One who joins takes its right side.

use greenroom::{Button, Players, menus::TouchControls, prelude::*};

use crate::level::Level;

/// The actions that the options can rebind, each with its label.
pub(crate) const ACTIONS: [(&str, &str); 5] =
    [("left", "Left"), ("right", "Right"), ("down", "Down"), ("jump", "Jump"), ("dig", "Dig")];

pub(crate) fn plugin(game: Game) -> Game {
    let players = Players::new(2)
        .join_with("join")
        .bind(1, "join", [Key::Digit2])
        .bind(1, "left", [Key::Left])
        .bind(1, "right", [Key::Right])
        .bind(1, "down", [Key::Down])
        .bind(1, "jump", [Key::Up])
        .bind(1, "dig", [Key::ShiftRight]);
    let touch = TouchControls::new().stick().button("jump", "Jump").button("dig", "Dig");
    game.bind("jump", either([Key::Space, Key::W, Key::Up], Pad::South))
        .bind("dig", either([Key::F, Key::X, Key::ShiftRight], Pad::West))
        .bind("pause", either([Key::Escape], Pad::Start))
        .bind("join", [Pad::Start])
        .players(players)
        .plugin(touch.corner_button("pause", "Pause").only_in::<Level>())
}

fn either<const N: usize>(keys: [Key; N], pad: Pad) -> impl Iterator<Item = Button> {
    keys.into_iter().map(Button::Key).chain([pad.into()])
}
