//! Lending several parts of the context at once.

use std::any::{Any, TypeId};

use greenroom_abstractions::Result;
use greenroom_core::{Clock, CoreError, Key, Loan, Random, Split};
use greenroom_events::EventBus;

use crate::{Assets, Context, Input, Model, engine::Engine};

impl Context {
    /// Lends a tuple of up to eight parts of the game at once. It allocates nothing.
    ///
    /// | Part | Is |
    /// | --- | --- |
    /// | `&mut M` | A model, to change |
    /// | `&T` | A model, another system or a utility |
    /// | `&mut` [`Random`] | The random source |
    /// | `&`[`Input`], `&`[`Clock`], `&`[`Assets`] | The input, game time and its `dt`, the assets |
    /// | [`Events`] | A way to send events |
    ///
    /// To ask for one model twice is an error.
    ///
    /// ```
    /// # use greenroom::{Clock, Random, prelude::*};
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Flock(Vec<Vec2>);
    /// # #[derive(serde::Serialize, serde::Deserialize)] struct Wind(Vec2);
    /// # impl Model for Flock {}
    /// # impl Model for Wind {}
    /// fn drift(ctx: &mut Context) -> Result {
    ///     let (flock, wind, random, clock) =
    ///         ctx.borrow::<(&mut Flock, &Wind, &mut Random, &Clock)>()?;
    ///     for bird in &mut flock.0 {
    ///         *bird += wind.0 * random.unit() * clock.dt();
    ///     }
    ///     Ok(())
    /// }
    /// ```
    pub fn borrow<'a, P: Parts<'a>>(&'a mut self) -> Result<P> {
        Ok(P::borrow(self)?)
    }
}

/// Sends events while other parts of the context are [borrowed](Context::borrow).
pub struct Events<'a>(&'a mut EventBus<Engine>);

impl Events<'_> {
    /// Queues an event, as [`Context::send`] does.
    pub fn send<E: 'static>(&mut self, event: E) {
        self.0.send(event);
    }
}

/// A tuple of what [`Context::borrow`] can lend.
pub trait Parts<'a>: Sized {
    #[doc(hidden)]
    fn borrow(ctx: &'a mut Context) -> Result<Self, CoreError>;
}

mod part {
    use super::*;

    /// One item of such a tuple.
    pub trait Part<'a>: Sized {
        /// The component that it is, if it is one.
        fn key() -> Option<Key> {
            None
        }

        /// Takes it from its loan or from the rest. `None` if it has been taken.
        fn take(loan: Option<Loan<'a>>, rest: &mut Rest<'a>) -> Option<Self>;
    }

    /// What a context lends besides its components.
    pub struct Rest<'a> {
        /// In the order of [`read_only_index`].
        pub(super) read_only: [&'a dyn Any; 3],
        pub(super) random: Option<&'a mut Random>,
        pub(super) events: Option<Events<'a>>,
    }
}
use part::{Part, Rest};

fn read_only_index<T: 'static>() -> Option<usize> {
    let types = [TypeId::of::<Input>(), TypeId::of::<Clock>(), TypeId::of::<Assets>()];
    types.iter().position(|&other| other == TypeId::of::<T>())
}

fn split<const N: usize>(
    ctx: &mut Context,
    keys: [Option<Key>; N],
) -> Result<([Option<Loan<'_>>; N], Rest<'_>), CoreError> {
    let Split { clock, random, loans, .. } = ctx.architecture.split(keys)?;
    let (random, events) = (Some(random), Some(Events(&mut ctx.bus)));
    Ok((loans, Rest { read_only: [&ctx.input, clock, &ctx.assets], random, events }))
}

fn take<'a, P: Part<'a>>(loan: Option<Loan<'a>>, rest: &mut Rest<'a>) -> Result<P, CoreError> {
    P::take(loan, rest).ok_or_else(|| CoreError::BorrowedTwice(std::any::type_name::<P>().into()))
}

impl<'a, M: Model> Part<'a> for &'a mut M {
    fn key() -> Option<Key> {
        Some(Key::of::<M>())
    }

    fn take(loan: Option<Loan<'a>>, _: &mut Rest<'a>) -> Option<Self> {
        loan?.into_mut()
    }
}

impl<'a, T: 'static> Part<'a> for &'a T {
    fn key() -> Option<Key> {
        read_only_index::<T>().is_none().then(Key::of::<T>)
    }

    fn take(loan: Option<Loan<'a>>, rest: &mut Rest<'a>) -> Option<Self> {
        match read_only_index::<T>() {
            Some(index) => rest.read_only[index].downcast_ref(),
            None => Some(loan?.into_mut()?),
        }
    }
}

impl<'a> Part<'a> for &'a mut Random {
    fn take(_: Option<Loan<'a>>, rest: &mut Rest<'a>) -> Option<Self> {
        rest.random.take()
    }
}

impl<'a> Part<'a> for Events<'a> {
    fn take(_: Option<Loan<'a>>, rest: &mut Rest<'a>) -> Option<Self> {
        rest.events.take()
    }
}

macro_rules! tuples {
    ($only:ident) => {};
    ($first:ident $($other:ident)+) => {
        impl<'a, $first: Part<'a>, $($other: Part<'a>),+> Parts<'a> for ($first, $($other),+) {
            fn borrow(ctx: &'a mut Context) -> Result<Self, CoreError> {
                let (loans, mut rest) = split(ctx, [$first::key(), $($other::key()),+])?;
                let mut loans = loans.into_iter();
                Ok((
                    take::<$first>(loans.next().flatten(), &mut rest)?,
                    $(take::<$other>(loans.next().flatten(), &mut rest)?),+
                ))
            }
        }
        tuples!($($other)+);
    };
}
tuples!(A B C D E F G H);
