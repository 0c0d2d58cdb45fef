use std::{cell::RefCell, collections::BTreeSet, fmt};

use greenroom_abstractions::{Handle, Result};
use greenroom_locale::Tag;
use greenroom_media::Name;
use miette::ensure;

use super::{Language, Tr, Translate, memo::Memo};
use crate::{Context, Derived, Game, Plugin, Setup, Utility};

/// The plugin that gives a game its languages, from [Fluent](https://projectfluent.org) files.
///
/// ```
/// # use greenroom::{Translations, prelude::*};
/// Game::new("Crypt").plugin(Translations::new(["locales/en.ftl", "locales/ar.ftl"]));
/// ```
pub struct Translations(Vec<Name>);

impl Translations {
    /// Each file, or its folder, is named after its language. The first one's language stands in
    /// for whatever another lacks.
    pub fn new(files: impl IntoIterator<Item: Into<Name>>) -> Self {
        Self(files.into_iter().map(Into::into).collect())
    }
}

impl Plugin for Translations {
    fn install(self, game: Game) -> Game {
        game.model(Language::default())
            .utility(Translator::new(self.0))
            .expose::<Translator, dyn Translate>(|it| it, |it| it)
    }
}

struct Translator {
    files: Vec<Name>,
    languages: Vec<Offered>,
    /// The system's languages when they were last looked at, and the index that they led to.
    negotiated: RefCell<(Vec<Name>, usize)>,
    reported: RefCell<BTreeSet<String>>,
}

struct Offered {
    tag: Tag,
    name: Name,
    is_right_to_left: bool,
    /// Where a message is looked for: its own files, those of `en` for `en-GB`, then the first language's.
    files: Vec<Handle<Derived<Memo>>>,
}

impl Translator {
    fn new(files: Vec<Name>) -> Self {
        // A file whose name says no language is refused when it is loaded.
        let tagged: Vec<_> = files.iter().filter_map(|it| Some((Tag::of_file(it)?, *it))).collect();
        let mut languages = Vec::<Offered>::new();
        for (tag, _) in &tagged {
            if languages.iter().all(|it| it.tag != *tag) {
                languages.push(Offered::new(tag, &tagged));
            }
        }
        Self { files, languages, negotiated: RefCell::default(), reported: RefCell::default() }
    }

    fn in_use(&self, ctx: &Context) -> Option<&Offered> {
        let chosen = ctx.architecture.find::<Language>().and_then(|it| it.chosen);
        let chosen = self.languages.iter().find(|it| Some(it.name) == chosen);
        chosen.or_else(|| self.languages.get(self.nearest_to_the_system(ctx)))
    }

    fn nearest_to_the_system(&self, ctx: &Context) -> usize {
        let preferred = || ctx.input().languages();
        let (seen, index) = &mut *self.negotiated.borrow_mut();
        if !preferred().eq(seen.iter().copied()) {
            let tags: Vec<_> = preferred().filter_map(|it| Tag::parse(&it)).collect();
            let offered: Vec<_> = self.languages.iter().map(|it| it.tag.clone()).collect();
            let nearest = Tag::choose(&tags, &offered);
            *index = offered.iter().position(|it| Some(it) == nearest).unwrap_or(0);
            *seen = preferred().collect();
        }
        *index
    }
}

impl Offered {
    fn new(tag: &Tag, all: &[(Tag, Name)]) -> Self {
        let own = all.iter().filter(|(other, _)| other == tag);
        let broader = all.iter().filter(|(other, _)| tag.refines(other));
        let first = all.iter().filter(|(other, _)| *other == all[0].0 && other != tag);
        Self {
            tag: tag.clone(),
            name: Name::intern(&tag.to_string()),
            is_right_to_left: tag.is_right_to_left(),
            files: own.chain(broader).chain(first).map(|&(_, file)| Handle::named(file)).collect(),
        }
    }

    fn loaded<'a>(&'a self, ctx: &'a Context) -> impl Iterator<Item = &'a Memo> {
        self.files.iter().filter_map(|&file| ctx.asset(file).ok())
    }
}

impl Utility for Translator {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        ensure!(!self.files.is_empty(), "`Translations` needs at least one file");
        self.files.iter().for_each(|&file| setup.load(Handle::<Derived<Memo>>::named(file)));
        Ok(())
    }
}

impl Translate for Translator {
    fn languages(&self, ctx: &Context) -> Vec<(Name, String)> {
        let named = |language: &Offered| {
            let mut own = language.loaded(ctx).filter(|it| *it.catalog.tag() == language.tag);
            let name = own.find_map(|it| it.catalog.format("language-name", []));
            (language.name, name.unwrap_or_else(|| language.name.to_string()))
        };
        self.languages.iter().map(named).collect()
    }

    fn current(&self, ctx: &Context) -> (Name, bool) {
        self.in_use(ctx).map_or((Name::new("en"), false), |it| (it.name, it.is_right_to_left))
    }

    fn write(&self, text: &Tr, f: &mut fmt::Formatter) -> Option<fmt::Result> {
        let language = self.in_use(text.ctx)?;
        // For a reader of English, a plugin's own words come before those of another language.
        let has_own = text.english.is_some() && language.tag.is_english();
        let suits = |tag: &Tag| !has_own || *tag == language.tag || language.tag.refines(tag);
        let mut files = language.loaded(text.ctx);
        let file = files.find(|it| it.catalog.has(text.key) && suits(it.catalog.tag()));
        if file.is_none() && text.english.is_none() && !self.reported.borrow().contains(text.key) {
            log::warn!("no translation has the message `{}`", text.key);
            self.reported.borrow_mut().insert(text.key.into());
        }
        Some(file?.write(text, f))
    }
}
