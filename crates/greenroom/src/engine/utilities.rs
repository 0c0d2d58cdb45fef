//! Utilities may hold things outside the game, so only one game at a time has started ones.

use std::any::Any;

use greenroom_abstractions::{Owner, Result, describe};
use greenroom_core::{Component, Lifecycle};
use greenroom_media::Name;

use super::{ComponentAdapter, Engine};
use crate::{Context, Utility};

#[derive(Clone, Copy)]
pub(crate) struct UtilityType {
    name: Name,
    swap: fn(&mut Context, &mut Context),
    stop: fn(&mut dyn Any, &mut Engine) -> Result<bool>,
}

impl UtilityType {
    pub(crate) fn of<U: Utility>() -> Self {
        Self {
            name: Name::of::<U>(),
            swap: |one, other| {
                let [one, other] =
                    [one, other].map(|it| it.architecture.get_mut::<ComponentAdapter<U>>());
                if let (Ok(one), Ok(other)) = (one, other) {
                    one.swap(other);
                }
            },
            stop: |lent, engine| match lent.downcast_mut::<ComponentAdapter<U>>() {
                Some(utility) if utility.has_started => utility.destroy(engine).map(|()| true),
                _ => Ok(false),
            },
        }
    }
}

impl Engine {
    /// Exchanges two games' utilities. A restored game does not start those that it gets again.
    pub(super) fn swap_utilities(&mut self, other: &mut Self) {
        for utility in self.context.catalog.utilities.clone() {
            (utility.swap)(&mut self.context, &mut other.context);
            let starting = [&mut self.restored, &mut other.restored].into_iter().flatten();
            starting.for_each(|restored| restored.push(utility.name));
        }
    }

    /// Destroys the utilities that have started, in reverse, and says whether there were any.
    pub(super) fn stop_utilities(&mut self) -> bool {
        let mut any = false;
        for utility in self.context.catalog.utilities.clone().into_iter().rev() {
            any |= match self.lend_component(Owner::named(utility.name), utility.stop) {
                Some(Err(error)) => {
                    log::error!("`{}` failed to shut down: {}", utility.name, describe(&*error));
                    true
                }
                stopped => matches!(stopped, Some(Ok(true))),
            };
        }
        any
    }
}
