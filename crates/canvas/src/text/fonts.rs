use std::{convert::Infallible, sync::Arc};

use greenroom_abstractions::{AssetLookup, Handle};
use greenroom_media::{Font, Resident};

use super::{
    built_in::BuiltIn,
    typeface::{self, Typeface},
};

/// One loaded version of a font. A reloaded font gets a new id, so nothing cached goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontId(u32);

/// Hands out ids, without keeping any font alive.
#[derive(Default)]
pub(super) struct FontIds {
    known: Resident<Font, FontId>,
    last: u32,
}

/// The fonts that a style names. Their parser comes with them, so a game with none is built without it.
#[derive(Clone, Copy, Debug)]
pub(super) struct NamedFonts<'a> {
    pub(super) handles: &'a [Handle<Font>],
    parse: fn(&[u8]) -> Option<Box<dyn Typeface + '_>>,
}

impl<'a> NamedFonts<'a> {
    pub(super) const NONE: Self = Self { handles: &[], parse: |_| None };

    pub(super) const fn new(handles: &'a [Handle<Font>]) -> Self {
        Self { handles, parse: typeface::parse }
    }
}

impl PartialEq for NamedFonts<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.handles == other.handles
    }
}

/// The named fonts, which the built-in one follows. Those not loaded are passed over.
#[derive(Clone, Copy)]
pub(super) struct FontStack<'a> {
    pub(super) named: NamedFonts<'a>,
    pub(super) assets: &'a dyn AssetLookup,
}

impl<'a> FontStack<'a> {
    fn loaded(self) -> impl Iterator<Item = &'a Arc<Font>> {
        self.named.handles.iter().filter_map(|handle| handle.get(self.assets).ok())
    }

    pub(super) fn ids(self, ids: &mut FontIds) -> impl Iterator<Item = FontId> {
        self.loaded().map(|font| ids.of(font)).chain([FontId(0)])
    }

    /// The fonts in the order of their ids.
    pub(super) fn faces(self) -> impl Iterator<Item = Option<Box<dyn Typeface + 'a>>> {
        (0..=self.loaded().count()).map(move |index| self.face(index))
    }

    pub(super) fn face(self, index: usize) -> Option<Box<dyn Typeface + 'a>> {
        match self.loaded().nth(index) {
            Some(font) => (self.named.parse)(&font.file),
            None => Some(Box::new(BuiltIn::new())),
        }
    }

    /// The height of a line and the depth of its baseline, in ems.
    pub(super) fn line_metrics(self) -> (f32, f32) {
        let sound = self.loaded().find(|font| font.line_height() > 0.0);
        let given = sound.map(|font| (font.line_height(), font.ascent + font.line_gap / 2.0));
        given.unwrap_or_else(|| BuiltIn::new().line_metrics())
    }
}

impl FontIds {
    fn of(&mut self, font: &Arc<Font>) -> FontId {
        if let Some(&id) = self.known.get(font) {
            return id;
        }
        self.known.sweep(drop);
        self.last += 1;
        let Ok(id) = self.known.get_or_upload(font, |_| Ok::<_, Infallible>(FontId(self.last)));
        *id
    }
}
