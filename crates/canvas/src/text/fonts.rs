use std::{convert::Infallible, sync::Arc};

use greenroom_abstractions::{AssetLookup, Handle};
use greenroom_media::{Font, Resident};

use super::typeface::Typeface;

/// One loaded version of a font. A reloaded font gets a new id, so nothing cached goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontId(u32);

/// Hands out ids, without keeping any font alive.
#[derive(Default)]
pub(super) struct FontIds {
    known: Resident<Font, FontId>,
    last: u32,
}

/// The named fonts, which the built-in one follows. Those not loaded are passed over.
#[derive(Clone, Copy)]
pub(super) struct FontStack<'a> {
    pub(super) named: &'a [Handle<Font>],
    pub(super) assets: &'a dyn AssetLookup,
}

impl<'a> FontStack<'a> {
    fn loaded(self) -> impl Iterator<Item = &'a Arc<Font>> {
        self.named.iter().filter_map(|handle| handle.get(self.assets).ok())
    }

    pub(super) fn ids(self, ids: &mut FontIds) -> impl Iterator<Item = FontId> {
        self.loaded().map(|font| ids.of(font)).chain([FontId(0)])
    }

    /// The fonts in the order of their ids.
    pub(super) fn faces(self) -> impl Iterator<Item = Option<Typeface<'a>>> {
        (0..=self.loaded().count()).map(move |index| self.face(index))
    }

    pub(super) fn face(self, index: usize) -> Option<Typeface<'a>> {
        match self.loaded().nth(index) {
            Some(font) => Typeface::parse(&font.file),
            None => Some(Typeface::built_in()),
        }
    }

    /// The height of a line and the depth of its baseline, in ems.
    pub(super) fn line_metrics(self) -> (f32, f32) {
        let sound = self.loaded().find(|font| font.line_height() > 0.0);
        let given = sound.map(|font| (font.line_height(), font.ascent + font.line_gap / 2.0));
        given.unwrap_or_else(|| Typeface::built_in().line_metrics())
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
