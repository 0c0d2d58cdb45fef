use std::any::{Any, type_name};

use greenroom_base::{Panic, SharedError};

use crate::{
    EventBus, EventError, Flow, Subscription,
    cascade::{Cause, Link},
};

impl<C: AsMut<Self> + 'static> EventBus<C> {
    /// Delivers events and reports changed properties until there are none left, in the
    /// [order](crate#order) that the crate describes.
    ///
    /// Inside a handler it does nothing, because the dispatch under way will get to everything.
    pub fn dispatch(context: &mut C) -> Result<(), EventError> {
        if std::mem::replace(&mut context.as_mut().is_dispatching, true) {
            return Ok(());
        }
        let result = Self::drain(context);

        let bus = context.as_mut();
        if let Err(EventError::Cascade { .. }) = result {
            bus.discard_queued();
        }
        // What a failed handler left in the queue starts a new family tree.
        bus.queue.iter_mut().for_each(|queued| queued.cause = None);
        bus.cascade.clear();
        bus.is_dispatching = false;
        result
    }

    fn drain(context: &mut C) -> Result<(), EventError> {
        loop {
            while let Some(queued) = context.as_mut().queue.pop_front() {
                (queued.deliver)(context, queued.cause)?;
            }
            if !Self::report_changes(context)? {
                return Ok(());
            }
        }
    }

    pub(crate) fn deliver<E: 'static>(context: &mut C, cause: Cause) -> Result<(), EventError> {
        let bus = context.as_mut();
        bus.cascade.deliver(type_name::<E>(), cause, Link::Sent)?;
        let Some(event) = bus.payloads::<E>().pop_front() else { return Ok(()) };
        Self::call_handlers(context, &event, type_name::<E>())
    }

    fn call_handlers(
        context: &mut C,
        event: &dyn Any,
        name: &'static str,
    ) -> Result<(), EventError> {
        let id = event.type_id();
        let mut handlers = context.as_mut().handlers(id);
        for place in 0..handlers.sort_in() {
            let Some((rank, terms, mut handler)) = handlers.take(place) else { continue };
            if terms.once {
                context.as_mut().unsubscribe(Subscription { event: Some(id), rank });
            }
            let flow = Panic::catch(|| handler(context, event));
            handlers = context.as_mut().handlers(id);
            handlers.put_back(place, handler);

            let flow = flow.map_err(|cause| EventError::Handler {
                event: name,
                owner: terms.owner,
                cause: SharedError::new(cause),
            })?;
            if flow == Flow::Stop {
                break;
            }
        }
        Ok(())
    }
}
