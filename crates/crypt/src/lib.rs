//! The crypt.
