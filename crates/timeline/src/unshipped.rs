use std::{
    mem::ManuallyDrop,
    ops::{Deref, DerefMut},
};

use crate::timeline::HAS_REPLAY;

/// A box that a player's browser never has. Not even the code that drops its content is downloaded.
pub(crate) struct Unshipped<T>(ManuallyDrop<Option<Box<T>>>);

impl<T> From<T> for Unshipped<T> {
    fn from(content: T) -> Self {
        Self(ManuallyDrop::new(Some(content.into())))
    }
}

impl<T> Deref for Unshipped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only dropping it empties it")
    }
}

impl<T> DerefMut for Unshipped<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("only dropping it empties it")
    }
}

impl<T> Drop for Unshipped<T> {
    fn drop(&mut self) {
        if HAS_REPLAY {
            *self.0 = None;
        }
    }
}
