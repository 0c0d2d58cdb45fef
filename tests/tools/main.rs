//! The overlay and the palette, on a small game.
