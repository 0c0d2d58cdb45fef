//! The typed arguments of a game's own palette commands.

use greenroom_abstractions::{Parameter, Signature};
use greenroom_media::Name;

/// A type that a [palette command](crate::Setup::command) can take.
///
/// ```
/// enum Door { Open, Shut }
///
/// impl greenroom::Argument for Door {
///     const KIND: &str = "open or shut";
///     const CHOICES: &[&str] = &["open", "shut"];
///
///     fn parse(text: &str) -> Option<Self> {
///         match text {
///             "open" => Some(Self::Open),
///             "shut" => Some(Self::Shut),
///             _ => None,
///         }
///     }
/// }
/// ```
pub trait Argument: Sized {
    /// What the text has to be, for the usage.
    const KIND: &str;

    /// What the palette completes it with.
    const CHOICES: &[&str] = &[];

    /// Reads it, without the quotes and spaces that were typed round it.
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! from_str {
    ($kind:expr, $choices:expr, $is_valid:expr; $($type:ty),*) => {$(
        impl Argument for $type {
            const KIND: &str = $kind;
            const CHOICES: &[&str] = $choices;

            fn parse(text: &str) -> Option<Self> {
                text.parse::<Self>().ok().filter($is_valid)
            }
        }
    )*};
}

from_str!("a whole number from 0 to 255", &[], |_| true; u8);
from_str!("a whole number, 0 or more", &[], |_| true; u16, u32, u64, usize);
from_str!("a whole number", &[], |_| true; i16, i32, i64);
from_str!("a number", &[], |number| number.is_finite(); f32, f64);
from_str!("true or false", &["true", "false"], |_| true; bool);
from_str!("text", &[], |_| true; String);

impl Argument for Name {
    const KIND: &str = "a name";

    fn parse(text: &str) -> Option<Self> {
        Some(Name::intern(text))
    }
}

/// All that a palette command takes: `()`, one [`Argument`], or a tuple of up to four.
pub trait Arguments: Sized {
    /// Each one's [`KIND`](Argument::KIND) and [`CHOICES`](Argument::CHOICES).
    const KINDS: &[(&str, &[&str])];

    /// Reads one text for each.
    fn parse_all(texts: &[String]) -> Option<Self>;
}

impl<A: Argument> Arguments for A {
    const KINDS: &[(&str, &[&str])] = &[(A::KIND, A::CHOICES)];

    fn parse_all(texts: &[String]) -> Option<Self> {
        let [text] = texts else { return None };
        A::parse(text)
    }
}

macro_rules! tuple {
    ($($type:ident $text:ident),*) => {
        impl<$($type: Argument),*> Arguments for ($($type,)*) {
            const KINDS: &[(&str, &[&str])] = &[$(($type::KIND, $type::CHOICES)),*];

            fn parse_all(texts: &[String]) -> Option<Self> {
                let [$($text),*] = texts else { return None };
                Some(($($type::parse($text)?,)*))
            }
        }
    };
}

tuple!();
tuple!(A a, B b);
tuple!(A a, B b, C c);
tuple!(A a, B b, C c, D d);

/// Reads a usage such as `give(item, count)`, which must name as many arguments as there are kinds.
pub(crate) fn signature(usage: &str, help: &str, kinds: &[(&str, &[&str])]) -> Option<Signature> {
    let (id, names) = match usage.split_once('(') {
        Some((id, rest)) => (id, rest.strip_suffix(')')?),
        None => (usage, ""),
    };
    let names: Vec<_> = names.split_terminator(',').map(str::trim).collect();
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
    };
    let parameters = names.iter().zip(kinds).map(|(&name, &(kind, choices))| Parameter {
        name: name.into(),
        kind: kind.into(),
        choices: choices.iter().map(|&choice| choice.into()).collect(),
    });
    (is_word(id) && names.len() == kinds.len() && names.iter().all(|name| is_word(name)))
        .then(|| Signature { id: id.into(), help: help.into(), parameters: parameters.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usage_must_name_each_argument() {
        let read = |usage| signature(usage, "", <(String, u32)>::KINDS).map(|it| it.to_string());
        assert_eq!(read("shop.give(item,count)").unwrap(), "shop.give(item, count)");
        for usage in ["give", "give(item)", "give(a, b, c)", "give(a, b", "(a, b)", "a b(c, d)"] {
            assert_eq!(read(usage), None, "{usage}");
        }
        assert_eq!(signature("heal()", "", <()>::KINDS).unwrap().to_string(), "heal");
    }

    #[test]
    fn a_number_that_would_poison_the_state_is_refused() {
        assert_eq!(f32::parse("-1.5"), Some(-1.5));
        assert_eq!(["NaN", "inf", "1e99"].map(f32::parse), [None; 3]);
    }
}
