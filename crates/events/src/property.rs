use std::any::type_name;

use greenroom_base::{Panic, Result, SharedError};

use crate::{EventBus, EventError, Subscription, Terms, cascade::Link};

/// What a bound property was, and what it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct Change<T> {
    /// The value that the handler last knew.
    pub old: T,
    /// The value now.
    pub new: T,
}

impl<C: AsMut<Self> + 'static> EventBus<C> {
    /// Binds a handler to a property: any value in the context that can be cloned and compared.
    ///
    /// Each dispatch compares it with the value that the handler last knew, so the handler is told of
    /// real changes only, whoever made them and however. The property stays plain data, with no
    /// listeners inside it to save or restore. A value with a NaN in it, before and after, has not
    /// changed.
    pub fn bind<T: Clone + PartialEq + 'static>(
        context: &mut C,
        terms: Terms,
        property: impl Fn(&C) -> Result<&T> + 'static,
        handler: impl FnMut(&mut C, &Change<T>) -> Result + 'static,
    ) -> Result<Subscription> {
        let known = property(context)?.clone();
        let bus = context.as_mut();
        let subscription = bus.next_subscription(None, terms);
        bus.bindings.insert(subscription.rank, terms, Box::new(Bound { known, property, handler }));
        Ok(subscription)
    }

    /// Has each binding take its property's value as known, with no call of its handler. This is
    /// for a context whose state has been replaced, in which nothing has changed yet. If a property
    /// cannot be read, no binding takes any.
    pub fn forget_changes(context: &mut C) -> Result {
        let places = context.as_mut().bindings.sort_in();
        let mut for_each = |call: fn(&mut dyn Binding<C>, &C) -> Result| {
            (0..places).try_for_each(|place| {
                let Some((.., mut binding)) = context.as_mut().bindings.take(place) else {
                    return Ok(());
                };
                let result = Panic::catch(|| call(&mut *binding, context));
                context.as_mut().bindings.put_back(place, binding);
                result
            })
        };
        for_each(|binding, context| binding.has_changed(context).map(drop))?;
        for_each(|binding, context| binding.forget_change(context))
    }

    /// Compares every property once, and says whether any had changed.
    pub(crate) fn report_changes(context: &mut C) -> Result<bool, EventError> {
        let (cause, mut any_changed) = (context.as_mut().cascade.latest(), false);
        for place in 0..context.as_mut().bindings.sort_in() {
            let Some((rank, terms, mut binding)) = context.as_mut().bindings.take(place) else {
                continue;
            };
            let event = binding.name();
            let failed = |cause| EventError::Handler {
                event,
                owner: terms.owner,
                cause: SharedError::new(cause),
            };
            let mut report = || {
                if Panic::catch(|| binding.has_changed(context)).map_err(failed)? {
                    any_changed = true;
                    context.as_mut().cascade.deliver(event, cause, Link::Noticed)?;
                    if terms.once {
                        context.as_mut().unsubscribe(Subscription { event: None, rank });
                    }
                    Panic::catch(|| binding.notify(context)).map_err(failed)?;
                }
                Ok(())
            };
            let result = report();
            context.as_mut().bindings.put_back(place, binding);
            result?;
        }
        Ok(any_changed)
    }
}

/// A [`Bound`] of any type.
pub(crate) trait Binding<C> {
    fn name(&self) -> &'static str;
    fn has_changed(&self, context: &C) -> Result<bool>;
    fn notify(&mut self, context: &mut C) -> Result;
    fn forget_change(&mut self, context: &C) -> Result;
}

struct Bound<T, P, H> {
    known: T,
    property: P,
    handler: H,
}

impl<C, T, P, H> Binding<C> for Bound<T, P, H>
where
    T: Clone + PartialEq,
    P: Fn(&C) -> Result<&T>,
    H: FnMut(&mut C, &Change<T>) -> Result,
{
    fn name(&self) -> &'static str {
        type_name::<Change<T>>()
    }

    #[expect(clippy::eq_op, reason = "only a NaN differs from itself")]
    fn has_changed(&self, context: &C) -> Result<bool> {
        let (old, new) = (&self.known, (self.property)(context)?);
        Ok(old != new && (old == old || new == new))
    }

    fn notify(&mut self, context: &mut C) -> Result {
        let new = (self.property)(context)?.clone();
        let old = std::mem::replace(&mut self.known, new.clone());
        (self.handler)(context, &Change { old, new })
    }

    fn forget_change(&mut self, context: &C) -> Result {
        (self.property)(context).map(|now| self.known.clone_from(now))
    }
}
