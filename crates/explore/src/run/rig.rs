use std::{cell::RefCell, rc::Rc};

use greenroom_abstractions::{AssetUpdate, Bundle, Owner, Result, View, Wanted};
use greenroom_hotreload::Create;

use super::assets::Library;

/// What only a game's host knows.
pub trait HostSide {
    /// Defines a bundle, or replaces the one of that name.
    fn define(&mut self, bundle: Bundle);

    /// Loads what an owner wants, and gives all that a game with no assets would be told of it.
    /// What has been loaded once stays loaded.
    fn load(&mut self, owner: Owner, wanted: &[Wanted]) -> Vec<AssetUpdate>;

    /// For the name of a save: what all its spellings have in common, and how a new slot spells it.
    fn slot(&self, name: &str) -> Result<(String, String)>;
}

/// What a [`Run`](super::Run) starts from. Its clones share the assets that have been decoded.
#[derive(Clone)]
pub struct Rig {
    pub(super) create: Rc<Create>,
    pub(super) view: View,
    pub(super) library: Rc<RefCell<Library>>,
}

impl Rig {
    /// A rig for this code, which draws for this view.
    pub fn new(create: Rc<Create>, view: View, host: impl HostSide + 'static) -> Self {
        Self { create, view, library: Rc::new(RefCell::new(Library::new(Box::new(host)))) }
    }
}
