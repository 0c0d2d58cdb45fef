use std::{fmt, sync::Arc};

use greenroom_media::Name;

use crate::{Builder, Changes, Instance, Parameter, Update, UpdateError, graph::Graph};

/// The definition of a state machine, whose actions get a `&mut C`. Cloning it is cheap.
pub struct Machine<C: ?Sized = ()>(pub(crate) Arc<Graph<C>>);

impl<C: ?Sized> Machine<C> {
    /// Begins a definition. The name is for error messages.
    pub fn builder<'a>(name: impl Into<Name>) -> Builder<'a, C> {
        Builder::new(name.into())
    }

    /// The name that it was given.
    pub fn name(&self) -> Name {
        self.0.name
    }

    /// The full names of its states, in the order they were defined.
    pub fn states(&self) -> impl Iterator<Item = Name> {
        self.0.paths()
    }

    /// Begins an update, in which several parameters change together.
    pub fn update<'i>(&self, instance: &'i mut Instance) -> Update<'_, 'i, C> {
        Update::new(&self.0, instance)
    }

    /// Lets time pass, and takes the transitions that open.
    pub fn step(
        &self,
        instance: &mut Instance,
        seconds: f32,
    ) -> Result<Changes<'_, C>, UpdateError> {
        self.update(instance).step(seconds)
    }

    /// Sets a number or a flag, and takes the transitions that open.
    pub fn set(
        &self,
        instance: &mut Instance,
        parameter: impl Into<Name>,
        value: impl Into<Parameter>,
    ) -> Result<Changes<'_, C>, UpdateError> {
        self.update(instance).set(parameter, value).step(0.0)
    }

    /// Fires a trigger, and takes the transitions that open.
    pub fn fire(
        &self,
        instance: &mut Instance,
        trigger: impl Into<Name>,
    ) -> Result<Changes<'_, C>, UpdateError> {
        self.update(instance).fire(trigger).step(0.0)
    }
}

impl<C: ?Sized> Clone for Machine<C> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<C: ?Sized> fmt::Debug for Machine<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states: Vec<_> = self.states().collect();
        f.debug_struct("Machine").field("name", &self.name()).field("states", &states).finish()
    }
}
