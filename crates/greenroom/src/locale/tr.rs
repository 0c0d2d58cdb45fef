use std::{
    borrow::Cow,
    fmt::{self, Display},
};

use smallvec::SmallVec;

use crate::Context;

/// Text in the player's language, from [`Context::tr`]. It is looked up when it is displayed.
#[derive(Clone)]
#[must_use]
pub struct Tr<'a> {
    pub(super) ctx: &'a Context,
    pub(super) key: &'a str,
    pub(super) english: Option<&'a str>,
    pub(super) values: SmallVec<[(&'a str, TrValue<'a>); 8]>,
}

/// What goes into a message: any number, a string, or a reference to whatever can be displayed.
#[derive(Clone)]
#[non_exhaustive]
pub enum TrValue<'a> {
    /// It can choose a plural form.
    Number(f64),
    /// It is shown as it is.
    Text(Cow<'a, str>),
    /// The same, for a button's label or another message.
    Shown(&'a dyn Display),
}

impl<'a> Tr<'a> {
    pub(super) fn new(ctx: &'a Context, key: &'a str, english: Option<&'a str>) -> Self {
        Self { ctx, key, english, values: SmallVec::new() }
    }

    /// Gives the message's `$name` a value.
    pub fn with(mut self, name: &'a str, value: impl Into<TrValue<'a>>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    fn write_english(&self, english: &str, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = english;
        while let Some((before, after)) = rest.split_once('{')
            && let Some((inside, after)) = after.split_once('}')
        {
            let name = inside.trim().strip_prefix('$');
            match self.values.iter().find(|(other, _)| Some(*other) == name) {
                Some((_, value)) => write!(f, "{before}{value}")?,
                None => write!(f, "{before}{{{inside}}}")?,
            }
            rest = after;
        }
        f.write_str(rest)
    }
}

impl Display for Tr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let translated = self.ctx.translator().and_then(|it| it.write(self, f));
        translated.unwrap_or_else(|| self.write_english(self.english.unwrap_or(self.key), f))
    }
}

impl From<Tr<'_>> for String {
    fn from(text: Tr) -> Self {
        text.to_string()
    }
}

impl From<Tr<'_>> for Cow<'_, str> {
    fn from(text: Tr) -> Self {
        Cow::Owned(text.into())
    }
}

impl Display for TrValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Shown(shown) => shown.fmt(f),
        }
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for TrValue<'_> {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f64);

impl From<f32> for TrValue<'_> {
    /// By way of its digits, or 0.1 would show as 0.10000000149011612.
    fn from(number: f32) -> Self {
        use std::io::Write;
        let mut digits = SmallVec::<[u8; 32]>::new();
        _ = write!(digits, "{number:e}");
        let widened = str::from_utf8(&digits).ok().and_then(|it| it.parse().ok());
        Self::Number(widened.unwrap_or(number.into()))
    }
}

impl<'a> From<&'a str> for TrValue<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for TrValue<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a, T: Display> From<&'a T> for TrValue<'a> {
    fn from(shown: &'a T) -> Self {
        Self::Shown(shown)
    }
}
