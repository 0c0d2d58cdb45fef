use std::fmt;

use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use intl_pluralrules::{PluralRuleType, PluralRules};
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// A language tag, such as `en` or `pt-BR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(pub(crate) LanguageIdentifier);

impl Tag {
    /// Reads a tag as systems write it: `pt-BR`, `pt_BR.UTF-8` or `de-DE-u-co-phonebk`.
    pub fn parse(text: &str) -> Option<Self> {
        let parts = text.split(['.', '@']).next()?.split(['-', '_']);
        // A single letter begins an extension.
        let parts: Vec<_> = parts.take_while(|part| part.len() > 1).collect();
        let is_language = parts.first()?.len() <= 3;
        parts.join("-").parse().ok().filter(|_| is_language).map(Self)
    }

    /// The language of a file, which is named after it or lies in a folder that is: `en.ftl`, or
    /// `en/menus.ftl`. If the two name different languages, there is no telling.
    pub fn of_file(path: &str) -> Option<Self> {
        let mut names = path.rsplit('/').map(Self::parse);
        let (file, folder) = (names.next().flatten(), names.next().flatten());
        // `ui` and `hud` look like tags too.
        let mut known = [&file, &folder].into_iter().flatten().filter(|tag| tag.has_plural_rules());
        match (known.next(), known.next()) {
            (Some(file), Some(folder)) if file.0.language != folder.0.language => None,
            (first, _) => first.or(folder.as_ref()).or(file.as_ref()).cloned(),
        }
    }

    /// Whether the language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.0.character_direction() == CharacterDirection::RTL
    }

    /// Whether it is English, of any region.
    pub fn is_english(&self) -> bool {
        self.0.language == "en"
    }

    /// Whether this is a regional form of the other, as `en-GB` is of `en`.
    pub fn refines(&self, other: &Self) -> bool {
        self != other && other.0.matches(&self.0, true, false) && self.script() == other.script()
    }

    /// The offered language that best suits someone who prefers these, in this order.
    pub fn choose<'a>(preferred: &[Self], offered: &'a [Self]) -> Option<&'a Self> {
        negotiate_languages(preferred, offered, None, NegotiationStrategy::Matching)
            .first()
            .copied()
    }

    fn script(&self) -> Option<unic_langid::subtags::Script> {
        let mut whole = self.0.clone();
        whole.maximize();
        whole.script
    }

    fn has_plural_rules(&self) -> bool {
        let known = PluralRules::get_locales(PluralRuleType::CARDINAL);
        known.iter().any(|it| it.language == self.0.language)
    }
}

impl AsRef<LanguageIdentifier> for Tag {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.0
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
