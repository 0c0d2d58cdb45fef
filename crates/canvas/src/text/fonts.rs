use std::{convert::Infallible, sync::Arc};

use greenroom_abstractions::{AssetLookup, Handle};
use greenroom_media::{Font, Resident};

use super::built_in;

/// One loaded version of a font. A reloaded font gets a new id, so nothing cached goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontId(u32);

/// The fonts of the text in hand. Between texts it keeps none alive.
#[derive(Default)]
pub(super) struct Fonts {
    /// Beside the ids of the order.
    pub(super) held: Vec<Arc<Font>>,
    known: Resident<Font, FontId>,
    last: u32,
}

impl Fonts {
    /// Adds those that are loaded, and their ids.
    pub(super) fn add(
        &mut self,
        handles: &[Handle<Font>],
        assets: &dyn AssetLookup,
        ids: &mut Vec<FontId>,
    ) {
        for font in handles.iter().filter_map(|handle| handle.get(assets).ok()) {
            ids.push(self.id_of(font));
            self.held.push(font.clone());
        }
    }

    pub(super) fn add_built_in(&mut self, ids: &mut Vec<FontId>) {
        ids.push(FontId(0));
        self.held.push(built_in::font().clone());
    }

    fn id_of(&mut self, font: &Arc<Font>) -> FontId {
        if let Some(&id) = self.known.get(font) {
            return id;
        }
        self.known.sweep(drop);
        self.last += 1;
        let Ok(id) = self.known.get_or_upload(font, |_| Ok::<_, Infallible>(FontId(self.last)));
        *id
    }
}
