//! The window, as a game wants it.
