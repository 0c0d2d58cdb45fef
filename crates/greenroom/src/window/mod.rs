//! The window, as state that the host follows.
