use std::{
    any::{Any, TypeId, type_name},
    collections::{BTreeMap, VecDeque},
};

use greenroom_abstractions::{LendsOwners, Owner, Result};

use crate::{
    EventError, Flow, Subscription, Terms,
    cascade::{Cascade, Cause},
    handlers::Handlers,
    property::Binding,
};

/// Queues events of any type, and delivers each to the handlers of its type, with the context `C`.
pub struct EventBus<C> {
    channels: BTreeMap<TypeId, Box<dyn AnyChannel>>,
    pub(crate) queue: VecDeque<Queued<C>>,
    pub(crate) bindings: Handlers<Box<dyn Binding<C>>>,
    pub(crate) next_serial: u64,
    pub(crate) cascade: Cascade,
    pub(crate) is_dispatching: bool,
}

/// An event's place in the queue. Its payload waits in its channel, so that it needs no box.
pub(crate) struct Queued<C> {
    pub(crate) deliver: fn(&mut C, Cause) -> Result<(), EventError>,
    pub(crate) cause: Cause,
}

type Handler<C, E> = Box<dyn FnMut(&mut C, &E) -> Result<Flow>>;

/// Everything that concerns one type of event.
pub(crate) struct Channel<C, E> {
    pub(crate) payloads: VecDeque<E>,
    pub(crate) handlers: Handlers<Handler<C, E>>,
}

impl<C: AsMut<Self> + 'static> EventBus<C> {
    /// Queues an event for the next [`dispatch`](Self::dispatch), or for the one under way.
    pub fn send<E: 'static>(&mut self, event: E) {
        self.channel().payloads.push_back(event);
        self.queue.push_back(Queued { deliver: Self::deliver::<E>, cause: self.cascade.send() });
    }

    /// Subscribes a handler on the default [`Terms`].
    pub fn on<E: 'static, R: Into<Flow>>(
        &mut self,
        handler: impl FnMut(&mut C, &E) -> Result<R> + 'static,
    ) -> Subscription {
        self.subscribe(Terms::default(), handler)
    }

    /// Subscribes a handler. It returns `Ok(())`, or `Ok(Flow::Stop)` to keep the event from the rest.
    pub fn subscribe<E: 'static, R: Into<Flow>>(
        &mut self,
        terms: Terms,
        mut handler: impl FnMut(&mut C, &E) -> Result<R> + 'static,
    ) -> Subscription {
        let subscription = self.next_subscription();
        let handler: Handler<C, E> =
            Box::new(move |context, event| handler(context, event).map(Into::into));
        self.channel().handlers.insert(subscription.serial, terms, handler);
        subscription
    }

    /// Subscribes a handler that is given its owner too, so it can be one of the owner's methods.
    pub fn subscribe_as<O: 'static, E: 'static, R: Into<Flow>>(
        &mut self,
        owner: Owner,
        terms: Terms,
        mut handler: impl FnMut(&mut O, &mut C, &E) -> Result<R> + 'static,
    ) -> Subscription
    where
        C: LendsOwners,
    {
        let absent = move || Err(EventError::Owner { owner, expected: type_name::<O>() }.into());
        self.subscribe(terms.owner(owner), move |context: &mut C, event: &E| {
            let lent = context.lend(owner, |lent, context| {
                lent.downcast_mut().map_or_else(absent, |owner| handler(owner, context, event))
            });
            lent.unwrap_or_else(absent)
        })
    }

    /// Ends a subscription or a binding, and says whether it was still on.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> bool {
        self.remove_if(&|serial, _| serial == subscription.serial) > 0
    }

    /// Ends every subscription and binding of an owner.
    pub fn release(&mut self, owner: Owner) {
        self.remove_if(&|_, terms| terms.owner == Some(owner));
    }

    /// How many subscriptions and bindings there are.
    pub fn subscriptions(&self) -> usize {
        self.bindings.len() + self.channels.values().map(|channel| channel.len()).sum::<usize>()
    }

    /// Drops the events that are waiting.
    pub fn discard_queued(&mut self) {
        self.queue.clear();
        self.channels.values_mut().for_each(|channel| channel.discard_queued());
    }

    pub(crate) fn next_subscription(&mut self) -> Subscription {
        self.next_serial += 1;
        Subscription { serial: self.next_serial - 1 }
    }

    pub(crate) fn channel<E: 'static>(&mut self) -> &mut Channel<C, E> {
        let channel = self.channels.entry(TypeId::of::<E>()).or_insert_with(|| {
            Box::new(Channel::<C, E> { payloads: VecDeque::new(), handlers: Handlers::default() })
        });
        (channel.as_mut() as &mut dyn Any)
            .downcast_mut()
            .expect("a channel is filed under its type")
    }

    fn remove_if(&mut self, matches: &dyn Fn(u64, Terms) -> bool) -> usize {
        let handlers: usize =
            self.channels.values_mut().map(|channel| channel.remove_if(matches)).sum();
        handlers + self.bindings.remove_if(matches)
    }
}

impl<C> Default for EventBus<C> {
    fn default() -> Self {
        Self {
            channels: BTreeMap::new(),
            queue: VecDeque::new(),
            bindings: Handlers::default(),
            next_serial: 0,
            cascade: Cascade::default(),
            is_dispatching: false,
        }
    }
}

/// What can be done to a channel without knowing its type.
trait AnyChannel: Any {
    fn remove_if(&mut self, matches: &dyn Fn(u64, Terms) -> bool) -> usize;
    fn discard_queued(&mut self);
    fn len(&self) -> usize;
}

impl<C: 'static, E: 'static> AnyChannel for Channel<C, E> {
    fn remove_if(&mut self, matches: &dyn Fn(u64, Terms) -> bool) -> usize {
        self.handlers.remove_if(matches)
    }

    fn discard_queued(&mut self) {
        self.payloads.clear();
    }

    fn len(&self) -> usize {
        self.handlers.len()
    }
}
