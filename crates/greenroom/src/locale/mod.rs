//! The game's text in the player's language. Without [`Translations`] it is all in English.

#[cfg(feature = "locale")]
mod memo;
mod tr;
#[cfg(feature = "locale")]
mod translations;

use std::fmt;

use greenroom_abstractions::{Result, Scope};
use greenroom_media::Name;
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;
pub use tr::{Tr, TrValue};
#[cfg(feature = "locale")]
pub use translations::Translations;

use crate::{Context, Model};

/// The language that the player has chosen, if they have.
///
/// It is a model, which `Translations` registers. Save it with the player's options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Language {
    chosen: Option<Name>,
}

impl Model for Language {
    const SCOPE: Scope = Scope::Player;
}

#[derive(Debug, Error, Diagnostic)]
#[error("the game has no translation into `{0}`")]
#[diagnostic(
    code(greenroom::locale::unknown_language),
    help("give its file to `Translations`, which needs greenroom's feature `locale`")
)]
struct UnknownLanguage(Name);

/// Keeps Fluent out of a game that has only the ready menus' English.
trait Translate {
    fn languages(&self, ctx: &Context) -> Vec<(Name, String)>;

    /// The language in use, and whether it runs from right to left.
    fn current(&self, ctx: &Context) -> (Name, bool);

    fn write(&self, text: &Tr, f: &mut fmt::Formatter) -> Option<fmt::Result>;
}

/// Translations. Add the plugin `Translations`, of the feature `locale`.
impl Context {
    /// The message of this key in the player's language, or else in the first language. A key that
    /// no file has is shown as it is, and logged.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// fn draw_purse(ctx: &Context, canvas: &mut Canvas, coins: u32) {
    ///     canvas.text(ctx.tr("coins").with("count", coins), vec2(8.0, 8.0));
    /// }
    /// ```
    pub fn tr<'a>(&'a self, key: &'a str) -> Tr<'a> {
        Tr::new(self, key, None)
    }

    /// The same for a plugin, which cannot know that the game translates its text. The English is
    /// plain text, in which `{$name}` stands for a value.
    pub fn tr_or<'a>(&'a self, key: &'a str, english: &'a str) -> Tr<'a> {
        Tr::new(self, key, Some(english))
    }

    /// The tag of each language that the game has, and its name for itself: the message
    /// `language-name`.
    pub fn languages(&self) -> Vec<(Name, String)> {
        self.translator().map(|it| it.languages(self)).unwrap_or_default()
    }

    /// The tag of the language in use: the player's choice, the nearest to the system's, or the first.
    pub fn language(&self) -> Name {
        self.translator().map_or(Name::new("en"), |it| it.current(self).0)
    }

    /// Whether that language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.translator().is_some_and(|it| it.current(self).1)
    }

    /// Changes to one of the [`languages`](Self::languages), at once.
    pub fn set_language(&mut self, tag: impl Into<Name>) -> Result {
        let tag = tag.into();
        if self.languages().iter().all(|&(other, _)| other != tag) {
            return Err(UnknownLanguage(tag).into());
        }
        self.model_mut::<Language>()?.chosen = Some(tag);
        Ok(())
    }

    fn translator(&self) -> Option<&(dyn Translate + 'static)> {
        self.architecture.find()
    }
}
