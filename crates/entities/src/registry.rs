//! The types of component that a capture and a restore know.
//!
//! serde gives a `Deserialize` no context and lets it return only text. So for the length of one
//! capture or restore, a thread-local lends the registry, and carries typed errors back out.

use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
};

use greenroom_media::Name;
use greenroom_state::{Restored, Schema};
use miette::{Report, Result};

use crate::{Component, RegistryError, Transform, storage::Kind};

/// How deep an `Entities` may lie in the components of others.
const MAX_NESTING: usize = 4;

/// The components that may be captured and restored. A `Game` keeps one, so this is only for a
/// program that uses [`Entities`](crate::Entities) without the engine.
///
/// ```
/// # use greenroom_entities::{Component, Entities, Registry};
/// # use greenroom_state::{Schema, Snapshot};
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Coin;
/// impl Component for Coin {}
///
/// let mut registry = Registry::default();
/// registry.add::<Coin>()?;
/// let mut world = Entities::new();
/// let coin = world.spawn(Coin);
///
/// let (mut snapshot, schema) = (Snapshot::default(), Schema::new("world", 1));
/// registry.scope(|| Ok(snapshot.write("world", &schema, &world)?))?;
/// let copy = registry.scope(|| Ok(snapshot.read::<Entities>("world", &schema)?))?.value;
/// assert!(copy.is_some_and(|copy| copy.value.has::<Coin>(coin)));
/// # Ok::<(), miette::Report>(())
/// ```
#[derive(Clone, Default)]
pub struct Registry(Rc<Listed>);

#[derive(Clone, Default)]
struct Listed {
    kinds: Vec<Kind>,
    removed: Vec<Name>,
}

struct Scope {
    registry: Registry,
    applied: Vec<String>,
    refusal: Option<Report>,
}

thread_local! {
    static SCOPE: RefCell<Option<Scope>> = const { RefCell::new(None) };
    static NESTING: Cell<usize> = const { Cell::new(0) };
}

/// Calls its function when it is dropped, so that a panic leaves the thread-locals as they were.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Registry {
    /// Adds a type of component, unless it is there already.
    pub fn add<C: Component>(&mut self) -> Result<(), RegistryError> {
        self.add_kind(Kind::of::<C>())
    }

    /// Says that the component of this name has left the program, so that a restore may drop it.
    pub fn add_removed(&mut self, name: impl Into<Name>) {
        Rc::make_mut(&mut self.0).removed.push(name.into());
    }

    /// Whether [`add_removed`](Self::add_removed) was given this name.
    pub fn is_removed(&self, name: &str) -> bool {
        self.0.removed.iter().any(|removed| *removed == name)
    }

    /// The schema of the component of this name, if there is one.
    pub fn schema(&self, name: &str) -> Option<Schema> {
        self.find(|kind| kind.name == name).map(|kind| (kind.schema)())
    }

    /// Runs a capture or a restore in which [`Entities`](crate::Entities) knows these components.
    /// Outside one, a capture checks nothing, and a restore knows only [`Transform`].
    ///
    /// It also gives the migration steps that components went through, as `health: 1->2`.
    pub fn scope<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Restored<T>> {
        let scope = Scope { registry: self.clone(), applied: Vec::new(), refusal: None };
        let mut outer = SCOPE.replace(Some(scope));
        let _leave = Finally(|| SCOPE.set(outer.take()));
        let outcome = work();
        let Scope { applied, refusal, .. } = SCOPE.take().expect("inner scopes put it back");
        let value = outcome.map_err(|error| refusal.unwrap_or(error))?;
        Ok(Restored { value, applied })
    }

    fn add_kind(&mut self, new: Kind) -> Result<(), RegistryError> {
        (new.schema)().validate()?;
        match self.find(|kind| kind.name == new.name) {
            None => Rc::make_mut(&mut self.0).kinds.push(new),
            Some(same) if same.type_id == new.type_id => {}
            Some(Kind { name, type_name: first, .. }) => {
                return Err(RegistryError::Duplicate { name, first, second: new.type_name });
            }
        }
        Ok(())
    }

    fn find(&self, matches: impl Fn(&Kind) -> bool) -> Option<Kind> {
        let listed = self.0.kinds.iter().copied().find(&matches);
        listed.or_else(|| Some(Kind::of::<Transform>()).filter(matches))
    }

    /// Refuses a component that a restore would not know.
    pub(crate) fn require(&self, kind: &Kind) -> Result<(), RegistryError> {
        let found = self.find(|other| other.type_id == kind.type_id);
        found.map(drop).ok_or_else(|| RegistryError::Unregistered { type_name: kind.short_name() })
    }

    /// The type of a saved component, or `None` if it may be dropped.
    pub(crate) fn claim(&self, name: &str, version: u32) -> Result<Option<Kind>, RegistryError> {
        match self.find(|kind| kind.name == name) {
            None if !self.is_removed(name) => {
                Err(RegistryError::Unclaimed { name: name.into(), version })
            }
            kind => Ok(kind),
        }
    }

    /// Lends the scope's registry to a `Serialize` or a `Deserialize`, and hands the scope its error.
    pub(crate) fn with_current<T>(
        work: impl FnOnce(Option<Self>) -> Result<T, RegistryError>,
    ) -> Result<T, RegistryError> {
        let nesting = NESTING.replace(NESTING.get() + 1);
        let _leave = Finally(|| NESTING.set(nesting));
        let registry = SCOPE.with_borrow(|scope| Some(scope.as_ref()?.registry.clone()));
        let outcome = match nesting {
            MAX_NESTING.. => Err(RegistryError::TooDeep { limit: MAX_NESTING }),
            _ => work(registry),
        };
        outcome.inspect_err(|error| {
            in_scope(|scope| _ = scope.refusal.get_or_insert_with(|| error.clone().into()))
        })
    }

    /// Tells the scope of the steps that a component went through.
    pub(crate) fn note_steps(name: &str, steps: Vec<String>) {
        in_scope(|scope| {
            for step in steps.iter().map(|step| format!("{name}: {step}")) {
                if !scope.applied.contains(&step) {
                    scope.applied.push(step);
                }
            }
        });
    }
}

fn in_scope(change: impl FnOnce(&mut Scope)) {
    SCOPE.with_borrow_mut(|scope| scope.as_mut().map(change));
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.kinds.iter().map(|kind| kind.name)).finish()
    }
}
