//! The game's words are in `assets/locales`. The Arabic and the Japanese are a model's translations.

use greenroom::{Translations, prelude::*};

/// They hold only the characters that the translations use. `art/fonts.py` makes them.
const FONTS: [Handle<Font>; 2] =
    [Handle::new("fonts/arabic.ttf"), Handle::new("fonts/japanese.otf")];

pub(crate) fn plugin(game: Game) -> Game {
    game.plugin(Translations::new(["locales/en.ftl", "locales/ar.ftl", "locales/ja.ftl"]))
        .fallback_fonts(&FONTS)
}
