use std::{
    collections::HashSet,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::LazyLock,
};

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name of an asset, a scene or an action: `Copy`, quick to look up, and stored as its text.
///
/// Names compare by their text, so one means the same in every build of a game. A name made at
/// run time keeps one copy of its text for the life of the process.
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct Name {
    text: &'static str,
    /// Follows from the text, so it never decides the order.
    hash: u64,
}

impl Name {
    /// A name from a literal.
    pub const fn new(text: &'static str) -> Self {
        // FNV-1a, because it runs in a `const`.
        let (mut hash, mut index) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while index < text.len() {
            hash = (hash ^ text.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        Self { text, hash }
    }

    /// A name from text that is only known at run time.
    pub fn intern(text: &str) -> Self {
        static TEXTS: LazyLock<Mutex<HashSet<&'static str>>> = LazyLock::new(Mutex::default);
        let mut texts = TEXTS.lock();
        let kept = texts.get(text).copied().unwrap_or_else(|| {
            let kept: &'static str = Box::leak(text.into());
            texts.insert(kept);
            kept
        });
        Self::new(kept)
    }

    /// A type's name in snake case, without module paths: `room_select` for `game::RoomSelect`.
    pub fn of<T: ?Sized>() -> Self {
        Self::of_type(std::any::type_name::<T>())
    }

    fn of_type(type_name: &str) -> Self {
        let paths =
            type_name.split(|c: char| c.is_ascii_punctuation() && !"_:".contains(c) || c == ' ');
        let last_segments = paths.filter_map(|path| path.rsplit(':').next());
        let parts =
            last_segments.flat_map(|segment| segment.split('_')).filter(|it| !it.is_empty());
        Self::intern(&Vec::from_iter(parts.map(snake_case)).join("_"))
    }

    /// The text.
    pub const fn as_str(self) -> &'static str {
        self.text
    }
}

/// Only ASCII changes case, so a name in a save does not depend on the version of Unicode.
fn snake_case(camel: &str) -> String {
    let (mut snake, mut last_letter_was_upper) = (String::new(), None);
    for (at, c) in camel.char_indices() {
        let starts_word = c.is_ascii_uppercase()
            && last_letter_was_upper.is_some_and(|was_upper: bool| {
                !was_upper || camel[at + 1..].starts_with(|next: char| next.is_ascii_lowercase())
            });
        snake.extend(starts_word.then_some('_').into_iter().chain([c.to_ascii_lowercase()]));
        if !c.is_ascii_digit() {
            last_letter_was_upper = Some(c.is_ascii_uppercase());
        }
    }
    snake
}

impl From<&'static str> for Name {
    fn from(text: &'static str) -> Self {
        Self::new(text)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && (std::ptr::eq(self.text, other.text) || self.text == other.text)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.text, f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.text, f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::intern(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct RoomSelect;

    #[test]
    fn an_interned_name_equals_its_literal_and_is_kept_once() {
        let (first, second) = (Name::intern("hero.png"), Name::intern("hero.png"));
        assert_eq!(first, Name::new("hero.png"));
        assert_ne!(first, Name::new("Hero.png"));
        assert!(std::ptr::eq(first.as_str(), second.as_str()));
    }

    #[test]
    fn a_type_name_keeps_its_parameters_and_loses_its_paths() {
        assert_eq!(Name::of::<RoomSelect>(), "room_select");
        assert_eq!(Name::of::<Vec<RoomSelect>>(), "vec_room_select");
        assert_eq!(Name::of::<(&str, [u8; 2])>(), "str_u8_2");
        for (written, name) in [
            ("HTTPServer", "http_server"),
            ("Level2Boss", "level2_boss"),
            ("Camera2D", "camera2_d"),
            ("old_Style", "old_style"),
            ("ÉtéRoom", "Été_room"),
        ] {
            assert_eq!(Name::of_type(written), name);
        }
    }
}
