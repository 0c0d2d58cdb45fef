//! Lending several components at once.

use std::any::{Any, TypeId, type_name};

use crate::{Architecture, Clock, CoreError, Random, container::cast};

/// Names a component by the type under which it is found.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(crate) type_id: TypeId,
    pub(crate) type_name: &'static str,
}

impl Key {
    /// The component of this type, or the one that was [exposed](Architecture::expose) as it.
    pub fn of<T: ?Sized + 'static>() -> Self {
        Self { type_id: TypeId::of::<T>(), type_name: type_name::<T>() }
    }
}

/// A component that is lent beside others.
pub struct Loan<'a> {
    pub(crate) component: &'a mut dyn Any,
    pub(crate) cast: &'a dyn Any,
}

impl<'a> Loan<'a> {
    /// The component, if `T` is the type of its [`Key`].
    pub fn into_mut<T: ?Sized + 'static>(self) -> Option<&'a mut T> {
        cast::<T>(self.cast)?.exclusive(self.component)
    }
}

/// Parts of an [`Architecture`] that can be used side by side.
#[non_exhaustive]
pub struct Split<'a, const N: usize> {
    /// Game time.
    pub clock: &'a Clock,
    /// The seeded random source.
    pub random: &'a mut Random,
    /// A component for each key that was given.
    pub loans: [Option<Loan<'a>>; N],
}

impl<C: 'static> Architecture<C> {
    /// Lends several components, the clock and the random source. Two keys for one component are an
    /// error.
    ///
    /// ```
    /// # use greenroom_core::{App, Component, Key};
    /// # struct Purse(u32); impl Component for Purse {}
    /// # struct Bank(u32); impl Component for Bank {}
    /// # let mut app = App::default();
    /// # app.add_model(Purse(5))?;
    /// # app.add_model(Bank(1))?;
    /// let [purse, bank] = app.split([Some(Key::of::<Purse>()), Some(Key::of::<Bank>())])?.loans;
    /// if let Some(purse) = purse.and_then(|it| it.into_mut::<Purse>())
    ///     && let Some(bank) = bank.and_then(|it| it.into_mut::<Bank>())
    /// {
    ///     bank.0 += std::mem::take(&mut purse.0);
    /// }
    /// assert_eq!(app.get::<Bank>()?.0, 6);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn split<const N: usize>(
        &mut self,
        keys: [Option<Key>; N],
    ) -> Result<Split<'_, N>, CoreError> {
        let loans = self.container.lend_each(keys)?;
        Ok(Split { clock: &self.clock, random: &mut self.random, loans })
    }
}
