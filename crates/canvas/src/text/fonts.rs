use std::{convert::Infallible, sync::Arc};

use greenroom_abstractions::{AssetLookup, Handle, Panic};
use greenroom_media::{Font, Resident};
use ttf_parser::Face;

const BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/built_in.ttf"));

/// One loaded version of a font. A reloaded font gets a new id, so nothing cached goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontId(u32);

/// Hands out ids, without keeping any font alive.
#[derive(Default)]
pub(super) struct FontIds {
    known: Resident<Font, FontId>,
    last: u32,
}

/// The fonts that a style names, which the built-in one follows. Those not loaded are passed over.
#[derive(Clone, Copy)]
pub(super) struct FontStack<'a> {
    pub(super) handles: &'a [Handle<Font>],
    pub(super) assets: &'a dyn AssetLookup,
}

impl<'a> FontStack<'a> {
    fn loaded(self) -> impl Iterator<Item = &'a Arc<Font>> {
        self.handles.iter().filter_map(|handle| handle.get(self.assets).ok())
    }

    pub(super) fn ids(self, ids: &mut FontIds) -> impl Iterator<Item = FontId> {
        self.loaded().map(|font| ids.of(font)).chain([FontId(0)])
    }

    /// The fonts in the order of their ids. One that was made in code may not parse.
    pub(super) fn faces(self) -> impl Iterator<Item = Option<Face<'a>>> {
        self.files().map(parse)
    }

    pub(super) fn face(self, index: usize) -> Option<Face<'a>> {
        parse(self.files().nth(index)?)
    }

    fn files(self) -> impl Iterator<Item = &'a [u8]> {
        self.loaded().map(|font| &*font.file).chain([BUILT_IN])
    }

    /// The height of a line and the depth of its baseline, in ems.
    pub(super) fn line_metrics(self) -> (f32, f32) {
        let sound = self.loaded().find(|font| font.line_height() > 0.0);
        let given = sound.map(|font| (font.line_height(), font.ascent + font.line_gap / 2.0));
        given.unwrap_or_else(|| {
            let face = Face::parse(BUILT_IN, 0).expect("the build script wrote a font");
            let ems = |units: i16| f32::from(units) / f32::from(face.units_per_em());
            (ems(face.height()), ems(face.ascender()))
        })
    }
}

fn parse(file: &[u8]) -> Option<Face<'_>> {
    carefully(|| Face::parse(file, 0).ok())
}

/// Reads part of a font. In a debug build the parser asserts on some damage, which is as good as
/// finding nothing.
pub(super) fn carefully<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    Panic::catch(|| Ok(read())).ok()?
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_font_carries_its_notices() {
        let names = Face::parse(BUILT_IN, 0).unwrap().names();
        let all: String = names.into_iter().filter_map(|name| name.to_string()).collect();
        for notice in ["Copyright 2012 Google Inc.", "Apache License", "Modified from Noto Sans"] {
            assert!(all.contains(notice), "`{notice}` is not in: {all}");
        }
    }
}
